/** What the gallery says in words: the ranking's title, and which runs it lacks. */
import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
import { kernelLines } from '$lib/domain/crowd/listing/kernels.ts';
import { costOn, isRanked, rankCpus, type Rank } from '$lib/domain/crowd/listing/ranking.ts';
import { HEADLINE } from '$lib/domain/result/headline.ts';
import { probeLabel } from '$lib/domain/result/probes.ts';
import type { TimeUnit } from '$lib/domain/text/units.ts';

/** The reader's own runs are drawn, but the title is about the gallery. */
export function rankingTitle(drawn: Rank[], probe: string, unit: TimeUnit): string {
  const ranks = drawn.filter(({ entry }) => entry.source !== 'private');
  const subject = probe === HEADLINE ? 'A system call' : `“${probeLabel(probe)}”`;
  const [fastest, slowest] = [ranks[0], ranks.at(-1)];
  if (!fastest || !slowest) return `${subject} has no ranked run in ${unit} in this view`;
  if (fastest === slowest) return `${subject} takes ${costOn(fastest, unit)}`;
  return `${subject} takes from ${costOn(fastest, unit)} to ${costOn(slowest, unit)}`;
}

/** Cores that many readers own or rent, with a name that they would know. */
const COMMON = [
  ['Neoverse V2', 'Graviton4'],
  ['Apple M4', 'a Mac'],
  ['Sapphire Rapids', 'c7i'],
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

/** What no control changes. */
export function firstView(entries: Entry[]) {
  const machines = new Set(entries.filter(isRanked).map(({ machine }) => machine)).size;
  const wanted = mostWanted(entries, rankCpus(entries, 'ns'));
  return { machines, wanted, lines: kernelLines(entries) };
}
