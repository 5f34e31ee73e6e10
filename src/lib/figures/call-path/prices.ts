/** What a traced sequence costs in cycles, on whichever CPU someone has timed it. */
import { greatest } from 'd3-array';
import { describeMachine } from '$lib/domain/machine/machine.ts';
import { MITIGATIONS, type Mitigation } from '$lib/domain/machine/mitigations-catalogue.ts';
import { archFamily } from '$lib/domain/machine/mitigations-strings.ts';
import { replayedCost } from '$lib/domain/machine/mitigations.ts';
import { instructionCosts, type Citation } from '$lib/domain/cost/published.ts';
import { hasCycles } from '$lib/domain/result/cycles.ts';
import type { PublishedSource } from '$lib/domain/result/published-schema.ts';
import type { Result } from '$lib/domain/result/schema.ts';
import { describeCause } from '$lib/domain/trace/names.ts';
import type { Path } from '$lib/domain/trace/path.ts';
import { referenceCpu, type CpuId } from '$lib/domain/trace/set.ts';
import { causesOf, mitigationOf, timesText } from './on-off.ts';

export interface Price {
  /** For all the times that it runs. */
  cycles: number;
  basis: 'published' | 'replayed';
  /** The microarchitecture that was timed. */
  timedOn: string;
  /** Whether that is the one that was traced. */
  isOwn: boolean;
  source?: Citation;
}

export interface PricedRow {
  id: string;
  name: string;
  note: string;
  instructions: number;
  price: Price | null;
}

/** The row that is no mitigation, and gives the others their scale. */
export const MOVES = 'registers';

/** The probes that a run's prices come from. */
export const REPLAYS = (MITIGATIONS as readonly Mitigation[])
  .flatMap(({ replay }) => Object.values(replay ?? {}))
  .concat('replay_registers');

/** Nobody has published these costs for Haswell. Its next of kin is named wherever it stands in. */
const KIN: Partial<Record<CpuId, string>> = { haswell: 'Broadwell' };

const coreOf = (cpu: CpuId) => referenceCpu(cpu).name.replace(/^\w+ |,.*/g, '');

function published({ citedAs }: Mitigation, cpu: CpuId, sources: PublishedSource[]): Price[] {
  return [coreOf(cpu), KIN[cpu] ?? null].flatMap((core) =>
    instructionCosts(sources, core)
      .filter(({ instruction, unit }) => instruction === citedAs && unit === 'cycles')
      .map(({ value, source }) => ({
        cycles: value,
        basis: 'published' as const,
        timedOn: core ?? '',
        isOwn: core === coreOf(cpu),
        source
      }))
  );
}

function replayed(cycles: number | undefined, path: Path, { machine }: Result): Price[] {
  const family = path.recorded.arch === 'aarch64' ? 'arm64' : 'x86';
  if (!cycles || archFamily(machine) !== family) return [];
  const timedOn = describeMachine(machine).microarchitecture ?? 'this machine';
  return [{ cycles, basis: 'replayed', timedOn, isOwn: timedOn === coreOf(path.cpu) }];
}

export function pricedRows(on: Path, result: Result, sources: PublishedSource[]): PricedRow[] {
  const defences = causesOf(on).map(({ cause, instructions, times }): PricedRow => {
    const mitigation = mitigationOf(cause);
    const replay = mitigation && replayedCost(mitigation, result);
    const once = greatest(
      [
        ...(mitigation ? published(mitigation, on.cpu, sources) : []),
        // What VERW does is up to each CPU's microcode, so no other's stands for it.
        ...replayed(replay?.cycles, on, result).filter(({ isOwn }) => isOwn || cause !== 'verw')
      ],
      ({ isOwn }) => Number(isOwn)
    );
    const price = once ? { ...once, cycles: once.cycles * times } : null;
    return {
      id: cause,
      name: describeCause(cause).name,
      note: timesText(times),
      instructions,
      price
    };
  });
  const cycles = hasCycles(result) ? result.probes.replay_registers?.cycles : undefined;
  const moves = {
    id: MOVES,
    name: 'Your registers',
    note: 'for scale',
    instructions: on.marks.filter(isMove).length,
    price: replayed(cycles, on, result)[0] ?? null
  };
  return [...defences, moves];
}

export const isMove = ({ purpose, stage }: Path['marks'][number]): boolean =>
  purpose === 'registers' && (stage === 'save' || stage === 'restore');

export const priceOrigin = ({ basis, timedOn, isOwn }: Price): string =>
  `${basis} ${basis === 'published' ? 'for' : 'on'} ${timedOn}${isOwn ? '' : ', another CPU'}`;
