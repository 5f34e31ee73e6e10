/** Divides a run's null call by cause. It gathers evidence for attribute.ts, and names the parts. */
import { sort, sum } from 'd3-array';
import { describeMachine } from '../machine/machine.ts';
import { MITIGATIONS } from '../machine/mitigations-catalogue.ts';
import {
  fullName,
  isActive,
  nullCallMitigations,
  replayedCycles,
  type Mitigation
} from '../machine/mitigations.ts';
import { hasCycles, mainUnit } from '../result/cycles.ts';
import { headlineOf } from '../result/headline.ts';
import type { Result } from '../result/schema.ts';
import { inSentence, listed } from '../text/words.ts';
import { attribute, floorOf, type Observation, type Piece, type Price } from './attribute.ts';
import type { Basis } from './basis.ts';
import { byStage } from './by-stage.ts';
import { CAUSE_KINDS, type Amount, type Causes, type Evidence } from './causes.ts';
import {
  kernelCodeOn,
  LEEWAY,
  nearestKernelCode,
  publishedPrice,
  returnsOn,
  within,
  type Reference,
  type Span
} from './reference.ts';

/** Another run, with fewer mitigations. crowd/siblings.ts finds them. */
export interface Witness {
  evidence: 'pair' | 'sibling';
  machine: string;
  running: string[];
  isOff: boolean;
  cycles: number | null;
  ns: number;
}

const BASIS_OF: Partial<Record<Evidence, Basis>> = {
  pair: 'derived',
  difference: 'derived',
  none: 'derived',
  replay: 'replayed'
};

/** Safe RET slows each kernel return, and libc's too. A wrapper that jumps back avoids the last. */
function safeRetPrice(result: Result, each: number, reference: Reference): Price | null {
  const { getppid_jump_back: jumping, getppid_inline: inline } = result.probes;
  const returns = returnsOn(result.machine.kernel.release, reference);
  if (!jumping || !inline || returns === null) return null;
  // The jumping wrapper cannot really beat an inline call, so the slower of the two is used.
  const inLibc = Math.max(0, headlineOf(result).cycles - Math.max(jumping.cycles, inline.cycles));
  // The sequence at the kernel's entry ends in one more such return.
  const inKernel = each * (returns + 1);
  return { ...within(inLibc + inKernel, LEEWAY), evidence: 'experiment' };
}

/** Under an emulator, a sandbox or a tracer, the time is not this CPU's and this kernel's. */
export const isOwnTime = ({ run, machine, quality }: Result): boolean =>
  !run.emulated && !machine.environment.sandbox && !quality.causes.includes('traced');

function observe(result: Result, reference: Reference): Observation {
  const { machine } = result;
  const { arch, vendor, microarchitecture, cpuName, kernel, mitigations } =
    describeMachine(machine);
  const isReal = isOwnTime(result);
  const isCited = isReal && arch === 'x86_64' && hasCycles(result);
  const cited = (what: 'switch' | 'pti') =>
    isCited
      ? publishedPrice(what, { vendor, microarchitecture, cpu: cpuName }, reference.prices)
      : null;

  function priceOf(mitigation: Mitigation): Price | null {
    if (mitigation.id === 'pti') return machine.cpu.flags?.includes('pcid') ? cited('pti') : null;
    const value = replayedCycles(mitigation, result);
    if (value === null) return null;
    if (mitigation.id === 'safe-ret') return safeRetPrice(result, value, reference);
    return { value, low: value, high: value * LEEWAY, evidence: 'replay' };
  }

  const running = isReal ? nullCallMitigations(machine) : [];
  // On x86, a mitigation that sysfs omits is absent. On other architectures it may still run.
  const isSilent = arch !== 'x86_64' && MITIGATIONS.some((one) => isActive(one, machine) === null);
  const isKnown = isReal && mitigations !== 'unknown';
  const isSpread = running.some(({ each, slight }) => each && !slight);
  const handler = byStage(result).find(({ stages }) => stages.join() === 'handler');
  return {
    total: headlineOf(result)[mainUnit(result)],
    running,
    isComplete: isKnown && !isSilent,
    prices: new Map(
      running.flatMap((mitigation) => {
        const price = priceOf(mitigation);
        return price ? [[mitigation.id, price]] : [];
      })
    ),
    modeSwitch: cited('switch'),
    kernelCode: kernelCodeOn(kernel, reference),
    handler: isKnown && !isSpread ? (handler?.[mainUnit(result)] ?? 0) : 0
  };
}

export const labelOf = (mitigations: Mitigation[]) => ({
  name: listed(mitigations.map(fullName).map((name, at) => (at ? inSentence(name) : name))),
  label: mitigations.map(({ short, name }) => short ?? name).join(' + ')
});

function wordsFor({ kind, mitigations, evidence }: Piece): { name: string; label: string } {
  if (kind === 'unexplained') return { name: 'Unexplained', label: 'unexplained' };
  if (kind === 'kernel') return { name: 'Kernel code', label: 'kernel' };
  if (kind === 'switch')
    return evidence === 'elimination'
      ? { name: 'Mode switch, with the kernel’s entry and exit code', label: 'switch, entry, exit' }
      : { name: 'Mode switch', label: 'switch' };
  return mitigations.length ? labelOf(mitigations) : { name: 'Other mitigations', label: 'other' };
}

/** The call less its mitigations, in the range that other machines allow. */
export function estimateOff(seen: Observation, pieces: Piece[]): Span | null {
  const floor = floorOf(seen);
  if (!floor || !pieces.some(({ kind }) => kind === 'kernel')) return null;
  const value = sum(pieces, (each) => (['switch', 'kernel'].includes(each.kind) ? each.value : 0));
  const most = seen.total - sum(pieces, (each) => (each.kind === 'mitigation' ? each.low : 0));
  const high = Math.max(value, Math.min(floor.high, most));
  // If the call runs no mitigation's code, turning them off removes only barriers and CPU settings.
  if (seen.running.length === 0) return { value, low: value / LEEWAY, high };
  const isPriced = pieces.every(({ kind, mitigations }) =>
    kind === 'kernel' ? mitigations.length === 0 : kind !== 'unexplained'
  );
  const least = seen.total - sum(pieces, (each) => (each.kind === 'mitigation' ? each.high : 0));
  return { value, low: Math.min(value, Math.max(floor.low, isPriced ? least : 0)), high };
}

export function byCause(result: Result, witnesses: Witness[], reference: Reference): Causes {
  const seen = observe(result, reference);
  const headline = headlineOf(result);
  const unit = mainUnit(result);
  const lessers = witnesses.map((each) => ({ ...each, total: each[unit] ?? Infinity }));
  const pieces = attribute(seen, lessers).filter(({ value }) => value > 0);
  const amount = ({ value, low, high }: Span, basis: Basis): Amount => ({
    cycles: hasCycles(result) ? value : 0,
    ns: (value / seen.total) * headline.ns,
    share: value / seen.total,
    range: [low / seen.total, Math.min(1, high / seen.total)],
    basis
  });

  function offOf(): Amount | null {
    if (describeMachine(result.machine).mitigations === 'off') return null;
    const own = witnesses.find(({ evidence, isOff }) => evidence === 'pair' && isOff);
    if (!own) {
      const estimate = estimateOff(seen, pieces);
      return estimate && amount(estimate, 'estimated');
    }
    const share = own.ns / headline.ns;
    return { cycles: own.cycles ?? 0, ns: own.ns, share, range: [share, share], basis: 'measured' };
  }

  const parts = sort(
    pieces,
    ({ kind }) => CAUSE_KINDS.indexOf(kind),
    ({ value }) => -value
  ).map((each) => {
    const { kind, evidence } = each;
    const mitigations = each.mitigations.map(({ id }) => id);
    return {
      ...wordsFor(each),
      kind,
      mitigations,
      evidence,
      ...amount(each, BASIS_OF[evidence] ?? 'estimated')
    };
  });
  const lenders = nearestKernelCode(result.machine.kernel.release, reference);
  const kernelCodeMachines = new Set(lenders.map(({ machine }) => machine)).size;
  return { parts, off: offOf(), kernelCodeMachines };
}
