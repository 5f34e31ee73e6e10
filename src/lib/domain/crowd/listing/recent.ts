/** The cited figures that stand for recent CPUs, in the ranking and beside the headline. */
import type { PublishedSource } from '../../result/published-schema.ts';
import { narrowed } from '../typical.ts';
import { UNKNOWN } from './dimensions.ts';
import type { Entry, Provenance } from './entries.ts';
import { publishedEntries } from './published-entries.ts';
import { isRanked, rankCited } from './ranking.ts';

const RECENT_SINCE = 2020;

export type CitedCall = Entry & { ns: number; citation: Provenance };

/** A figure taken with mitigations off does not stand for its CPU. */
const isRecent = (entry: Entry): entry is CitedCall =>
  (entry.citation?.cpuYear ?? 0) >= RECENT_SINCE && entry.citation?.mitigated !== false;

/** One null call for each recent CPU, fastest first. `rankCited` chooses among a CPU's figures. */
export const recentCited = (sources: PublishedSource[]): CitedCall[] =>
  rankCited(publishedEntries(sources), 'ns')
    .map(({ entry }) => entry)
    .filter(isRecent)
    .sort((a, b) => a.ns - b.ns);

/**
 * The cited figures of CPUs that have no ranked run. A guest that pays for a mitigation which its
 * CPU does not need is no fair run of that CPU, so the cited figure stays beside it.
 */
export function withoutRuns(cited: Entry[], runs: Entry[]): Entry[] {
  const fair = runs.filter((run) => isRanked(run) && !run.avoidable);
  const measured = new Set(fair.map(({ core }) => core));
  return cited.filter(({ core }) => !measured.has(core));
}

export interface CitedBeside {
  cpu: string;
  /** "desktop", "Arm server". */
  kind: string;
  ns: number;
  setting: string;
  study: string;
  url: string;
}

/**
 * What stands beside our servers under the headline: a laptop or desktop, and an Arm server. Each is
 * the best documented of its kind, or the middle one of those.
 */
export function citedBesideHeadline(sources: PublishedSource[]): CitedBeside[] {
  const recent = recentCited(sources);
  const kinds = [
    recent.filter(({ citation }) => citation.soldAs === 'laptop' || citation.soldAs === 'desktop'),
    recent.filter(({ citation, arch }) => citation.soldAs === 'server' && arch === 'aarch64')
  ];
  return kinds.flatMap((calls) => {
    const best = narrowed(calls, [
      ({ citation }) => citation.mitigated === true,
      ({ environment }) => environment !== UNKNOWN
    ]);
    const call = best[(best.length - 1) >> 1];
    if (!call) return [];
    const { cpu, arch, ns, release, study, citation } = call;
    return {
      cpu: cpu.replace(/^(Intel|AMD|AWS) | \(.*/g, ''),
      kind: `${arch === 'aarch64' ? 'Arm ' : ''}${citation.soldAs}`,
      ns,
      setting: `${citation.call}, kernel ${release}, mitigations ${citation.mitigations}`,
      study,
      url: citation.url
    };
  });
}
