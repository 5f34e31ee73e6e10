/** What a search finds among runs and cited figures, and its answer in words. */
import { exposureNote } from '../../machine/exposure-words.ts';
import { coresNamed, nearestCore } from '../../machine/products.ts';
import { counted, formatCost, type TimeUnit } from '../../text/units.ts';
import { listed } from '../../text/words.ts';
import { isOff, setsOf } from '../crowd.ts';
import { narrowed } from '../typical.ts';
import { UNKNOWN } from './dimensions.ts';
import type { Entry } from './entries.ts';
import { costOn, rankAll, type Rank } from './ranking.ts';
import { namedExactly, QUALIFIER, searchFor, termsOf } from './search.ts';

export interface Finding {
  text: string;
  found: Entry[];
  /** The rows that the text quotes: those of `found`, or else that of the nearest generation. */
  ranks: Rank[];
  /** Whether we have no run of what was asked for. */
  isWanted: boolean;
}

const MOST_NAMED = 3;

/** Where we have the very model or instance type, it stands for its core, and the others do not. */
function ofCores(entries: Entry[], cores: string[], name: string): Entry[] {
  const isExact = namedExactly(name);
  const related = entries.filter((entry) => cores.includes(entry.core) || isExact(entry));
  return setsOf(related, ({ source, core }) => source + core).flatMap((same) =>
    narrowed(same, [isExact])
  );
}

function described({ cost, entry }: Rank, unit: TimeUnit): string {
  const { instance, core, cpu, kernel, citation } = entry;
  const facts = [
    cpu !== UNKNOWN && (instance ?? cpu),
    /^\d/.test(kernel) && `Linux ${kernel}`,
    (isOff(entry) || citation?.mitigated === false) && 'without mitigations'
  ].filter(Boolean);
  const remark = [facts.join(', '), exposureNote(entry)].filter(Boolean).join('; ');
  return `${formatCost(cost, unit)} on ${core}${remark && ` (${remark})`}`;
}

function quoted(ranks: Rank[], unit: TimeUnit): string {
  if (ranks.length > MOST_NAMED) {
    const [fastest, slowest] = [ranks[0], ranks.at(-1)] as [Rank, Rank];
    const cpus = counted(new Set(ranks.map(({ entry }) => entry.core)).size, 'CPU');
    return `We have ${cpus}, from ${costOn(fastest, unit)} to ${costOn(slowest, unit)}.`;
  }
  const sentence = (start: string, source: Entry['source']) => {
    const own = ranks.filter(({ entry }) => entry.source === source);
    return own.length > 0 ? `${start} ${listed(own.map((rank) => described(rank, unit)))}.` : '';
  };
  const measured = sentence('We measured', 'measured') || 'We have no run of it.';
  return `${measured} ${sentence('Others published', 'published')}`.trim();
}

/** The text may name a core, a product or an instance type, and add a kernel or a setting. */
export function findCpus(text: string, entries: Entry[], unit: TimeUnit): Finding {
  const terms = termsOf(text);
  const name = terms.filter((term) => !QUALIFIER.test(term)).join(' ');
  const qualifiers = terms.filter((term) => QUALIFIER.test(term)).join(' ');
  const cores = coresNamed(name);
  const qualified = entries.filter(searchFor(qualifiers));
  const found =
    cores.length > 0 ? ofCores(qualified, cores, name) : qualified.filter(searchFor(name));

  const isProduct = cores.length > 0 && !cores.join().toLowerCase().includes(name);
  const meaning =
    isProduct && cores.length <= MOST_NAMED ? `“${text}” is ${cores.join(' or ')}. ` : '';
  const isWanted = found.every(({ citation }) => citation);
  const answer = (rest: string, ranks: Rank[] = []) => ({
    text: meaning + rest,
    found,
    ranks,
    isWanted
  });

  const ranks = rankAll(found, unit);
  if (ranks.length > 0) return answer(quoted(ranks, unit), ranks);
  if (found.length > 0) return answer(`What matches is not ranked, but is in the gallery’s table.`);
  if (qualifiers) return answer(`No run and no cited figure matches “${text}”.`);
  if (cores.length === 0)
    return answer(`We know no CPU called “${text}”. Try its full name, or its core’s.`);

  const all = rankAll(entries, unit);
  const core = nearestCore(
    cores,
    all.map(({ entry }) => entry.core)
  );
  const neighbours = all.filter(({ entry }) => entry.core === core);
  const [nearest] = narrowed(neighbours, [({ entry }) => !entry.citation]);
  if (!nearest) return answer('We have no figure for it, nor for any CPU of its line.');
  const cost = formatCost(nearest.cost, unit) + (nearest.entry.citation ? ' (cited)' : '');
  return answer(
    `We have no run of it. The nearest generation that we have is ${core}, at ${cost}; other mitigations may run on yours.`,
    [nearest]
  );
}
