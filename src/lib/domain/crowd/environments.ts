/** What a container, a tracer and a sandbox add, from the runs that `make environments` takes. */
import { groups, least } from 'd3-array';
import { contradictions } from '../result/contradictions.ts';
import { headlineOf } from '../result/headline.ts';
import type { PublishedSource } from '../result/published-schema.ts';
import type { Result, Run } from '../result/schema.ts';
import { describeMachine } from '../machine/machine.ts';

const KINDS = ['plain', 'container', 'strace', 'gvisor'] as const;
type Kind = (typeof KINDS)[number];

/** By what the run saw, never by the words that it was given. */
function kindOf({ machine: { environment }, quality }: Result): Kind | null {
  if (quality.causes.includes('traced')) return environment.sandbox ? null : 'strace';
  if (environment.sandbox) return environment.sandbox === 'gvisor' ? 'gvisor' : null;
  if (environment.container) return environment.seccomp_mode ? 'container' : null;
  return environment.seccomp_mode ? null : 'plain';
}

/** Every traced run calls itself disturbed. */
const isUsable = ({ result }: Run) =>
  result.run.under &&
  result.quality.causes.every((cause) => cause === 'traced') &&
  contradictions(result).length === 0;

function oneOfEach(runs: Run[]) {
  const oldestFirst = runs.toSorted((a, b) => a.result.run.date.localeCompare(b.result.run.date));
  return KINDS.flatMap((kind) => {
    const run = oldestFirst.find(({ result }) => kindOf(result) === kind);
    return run ? [{ kind, ...run }] : [];
  });
}

/** Of the machines with a baseline, the one with most kinds; a newcomer displaces no equal. */
export function environmentsOf(runs: Run[], published: PublishedSource[]) {
  const sets = groups(runs.filter(isUsable), ({ result }) => result.machine.id)
    .map(([, own]) => oneOfEach(own))
    .filter((set) => set.length > 1 && set[0]?.kind === 'plain');
  const dateOf = (set: Run[]) => set[0]?.result.run.date ?? '';
  const best = least(sets, (a, b) => b.length - a.length || dateOf(a).localeCompare(dateOf(b)));
  const machine = best?.[0] && describeMachine(best[0].result.machine);
  return {
    cpu: machine?.microarchitecture ?? machine?.cpuName ?? 'machine measured',
    measured: (best ?? []).map(({ kind, id, result }) => ({
      kind,
      id,
      under: result.run.under ?? '',
      ns: headlineOf(result).ns,
      statNs: result.probes.stat?.ns ?? null,
      pageFaultNs: result.probes.page_fault?.ns ?? null
    })),
    cited: published.flatMap(({ overheads, title, authors, cited_as, year, url, caveats }) =>
      overheads.length > 0 ? [{ overheads, title, authors, cited_as, year, url, caveats }] : []
    )
  };
}

export type Environments = ReturnType<typeof environmentsOf>;
