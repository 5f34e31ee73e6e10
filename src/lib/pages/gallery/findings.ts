/** What the gallery says in words: its title, its answer to a search, and what it lacks. */
import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
import { isRanked, rankCpus, type Rank } from '$lib/domain/crowd/listing/ranking.ts';
import { searchFor } from '$lib/domain/crowd/listing/search.ts';
import { HEADLINE } from '$lib/domain/result/headline.ts';
import { probeLabel } from '$lib/domain/result/probes.ts';
import { listed } from '$lib/domain/text/words.ts';
import { counted, formatCost, type TimeUnit } from '$lib/domain/text/units.ts';

const costOn = ({ cost, entry }: Rank, unit: TimeUnit) =>
  `${formatCost(cost, unit)} on ${entry.core}`;

export function rankingTitle(ranks: Rank[], probe: string, unit: TimeUnit): string {
  const subject = probe === HEADLINE ? 'A system call' : `“${probeLabel(probe)}”`;
  const [fastest, slowest] = [ranks[0], ranks.at(-1)];
  if (!fastest || !slowest) return `${subject} has not been measured here in ${unit} yet`;
  if (fastest === slowest) return `${subject} takes ${costOn(fastest, unit)}`;
  return `${subject} takes from ${costOn(fastest, unit)} to ${costOn(slowest, unit)}`;
}

export interface SearchAnswer {
  text: string;
  cores: string[];
  /** Where none of those is measured. */
  nearest?: string;
  /** Whether the reader's CPU would be a new row. */
  isWanted: boolean;
}

const MOST_NAMED = 3;

/** `ranks` are the measured rows. */
export function answerSearch(
  text: string,
  entries: Entry[],
  ranks: Rank[],
  unit: TimeUnit,
  { coresNamed, findCores }: typeof import('$lib/domain/machine/products.ts')
): SearchAnswer {
  const named = coresNamed(text);
  const found = named.length > 0 ? [] : entries.filter(searchFor(text));
  const cores = [...new Set([...named, ...found.map(({ core }) => core)])];
  const isProduct = named.length > 0 && !named.join().toLowerCase().includes(text.toLowerCase());
  const meaning = isProduct ? `“${text}” is ${named.join(' or ')}. ` : '';
  const measured = ranks.filter(({ entry }) => cores.includes(entry.core));
  const answer = (rest: string, isWanted: boolean) => ({ text: meaning + rest, cores, isWanted });

  if (measured.length > MOST_NAMED)
    return answer(`${counted(measured.length, 'CPU')} match.`, false);
  if (measured.length > 0) {
    const costs = measured.map((rank) => `${costOn(rank, unit)} (${rank.entry.cpu})`);
    return answer(`We measured ${listed(costs)}.`, false);
  }
  if (found.length > 0)
    return answer('No ranked run matches, but the table below has some that do.', false);
  if (named.length === 0)
    return answer(`We know no CPU called “${text}”. Try its full name, or its core’s.`, true);

  const [nearest] = findCores(
    text,
    ranks.map(({ entry }) => entry.core)
  ).nearest;
  const rank = ranks.find(({ entry }) => entry.core === nearest);
  if (!rank) return answer('We have no run of it, nor of any CPU of its line.', true);
  return {
    ...answer(
      `We have no run of it. The nearest generation that we have is ${rank.entry.core}, at ${formatCost(rank.cost, unit)}; other mitigations may run on yours.`,
      true
    ),
    nearest
  };
}

/** Cores that many readers own or rent, with a name that they would know. */
const COMMON = [
  ['Neoverse V2', 'Graviton4'],
  ['Apple M4', 'a Mac'],
  ['Sapphire Rapids', 'c7i'],
  ['Zen 5', 'Ryzen 9000'],
  ['Raptor Lake', 'Core i9-14900K'],
  ['Cortex-A76', 'Raspberry Pi 5'],
  ['Neoverse N1', 'Graviton2'],
  ['Apple M1', 'a Mac'],
  ['Granite Rapids', 'c8i'],
  ['Alder Lake', 'Core i7-12700'],
  ['Zen 2', 'Ryzen 5 3600'],
  ['Cascade Lake', 'Xeon Gold 6248']
] as const;
const MOST_WANTED = 6;

/** A pair explains most where a call is slowest. `ranks` are those of the headline. */
export function mostWanted(entries: Entry[], ranks: Rank[]) {
  const cores = ranks.map(({ entry }) => entry.core);
  const paired = new Set(
    entries.filter((run) => run.paired && isRanked(run)).map(({ core }) => core)
  );
  return {
    cpus: COMMON.filter(([core]) => !cores.includes(core))
      .slice(0, MOST_WANTED)
      .map(([core, example]) => `${core} (${example})`),
    pairs: cores
      .filter((core) => !paired.has(core))
      .reverse()
      .slice(0, MOST_WANTED),
    bareMetal: !entries.some((run) => run.environment === 'bare-metal' && isRanked(run))
  };
}

/** What no control changes. Its size follows the number of CPUs, not of results, so it is prerendered. */
export function firstView(entries: Entry[], ranks = rankCpus(entries, 'ns')) {
  const machines = new Set(entries.filter(isRanked).map(({ machine }) => machine)).size;
  return { ranks, machines, wanted: mostWanted(entries, ranks) };
}
