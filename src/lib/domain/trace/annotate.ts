/** Makes the reference set's traces ready to draw. This runs when the site is built. */
import { sort } from 'd3-array';
import { plainName } from './align.ts';
import {
  attributeByExperiment,
  carryAttribution,
  displacedBy,
  type Attributed,
  type Cause,
  type Causes
} from './attribute.ts';
import { NULL_CALL, STUDIED_CALLS } from './calls.ts';
import { notesOf } from './notes.ts';
import type { CauseCount, Mark, Path } from './path.ts';
import { phasesOf, type Phase } from './phases.ts';
import type { Trace } from './schema.ts';
import {
  MAIN_CPU,
  MAIN_KERNEL,
  referenceCpu,
  traceId,
  type Switchable,
  type TraceKey
} from './set.ts';
import { countedRange, inKernel, stepsOf, type Step } from './steps.ts';

interface TraceSet {
  trace(key: TraceKey): Trace | undefined;
  /** A function's `file:line` in that trace's kernel. */
  source(trace: Trace, name: string): string | undefined;
}

function countCauses(on: Step[], off: Step[], causes: Causes): CauseCount[] {
  const displaced = displacedBy(on, off, causes);
  const counts = [...new Set([...causes.values(), ...displaced])].map((cause) => {
    const instructions = [...causes.values()].filter((its) => its === cause).length;
    const added = instructions - displaced.filter((its) => its === cause).length;
    return { cause, instructions, added };
  });
  return sort(counts, ({ instructions }) => -instructions);
}

/** Null unless the set has this trace, its partner with mitigations off, and all its experiments. */
function byExperiment(set: TraceSet, key: TraceKey): Attributed | null {
  const mitigations = Object.keys(referenceCpu(key.cpu).experiments) as Switchable[];
  const [on, off] = [set.trace(key), set.trace({ ...key, setting: 'off' })];
  const experiments = mitigations.flatMap((mitigation) => {
    const trace = set.trace({ ...key, setting: `no-${mitigation}` });
    return trace ? [{ mitigation, steps: stepsOf(trace) }] : [];
  });
  if (!on || !off || key.setting !== 'default' || experiments.length < mitigations.length)
    return null;
  const steps = stepsOf(on);
  return { steps, causes: attributeByExperiment(steps, stepsOf(off), experiments) };
}

/** Returns a function that annotates a trace. It caches the experiments, which many traces use. */
export function annotator(set: TraceSet): (key: TraceKey) => Path | null {
  const attributions = new Map<string, Attributed | null>();
  function experimentOn(key: TraceKey) {
    if (!attributions.has(traceId(key))) attributions.set(traceId(key), byExperiment(set, key));
    return attributions.get(traceId(key));
  }

  function attribute(key: TraceKey, on: Step[], off: Step[]) {
    const own = experimentOn(key);
    if (own) return { causes: own.causes, attribution: 'experiment' as const };
    const main = { ...key, kernel: MAIN_KERNEL, setting: 'default' } as const;
    // A call without experiments of its own enters and leaves the kernel as the null call does.
    const known = experimentOn(main) ?? experimentOn({ ...main, call: NULL_CALL });
    const { steps, causes } = known ?? { steps: [], causes: new Map<number, Cause>() };
    const stillOn = [...causes].filter(([, cause]) => key.setting !== `no-${cause}`);
    const reference = { steps, causes: new Map(stillOn) };
    // The null call has no indirect branch on the main kernel, but the other calls do.
    const others = STUDIED_CALLS.flatMap(
      (call) => experimentOn({ ...main, cpu: MAIN_CPU, call }) ?? []
    );
    return {
      causes: carryAttribution(on, off, reference, others),
      attribution: 'carried' as const
    };
  }

  return (key) => {
    const trace = set.trace(key);
    if (!trace) return null;
    const { arch, kernel, registers } = trace;
    const steps = stepsOf(trace);
    const partner = key.setting === 'off' ? undefined : set.trace({ ...key, setting: 'off' });
    const off = partner ? stepsOf(partner) : steps;
    const { causes, attribution } = partner
      ? attribute(key, steps, off)
      : { causes: new Map<number, Cause>(), attribution: null };

    const phases = phasesOf(arch, steps);
    const notes = notesOf(steps, phases);
    const marks = steps.map((step, at): Mark => ({
      ...step,
      phase: phases[at] as Phase,
      cause: causes.get(at) ?? null,
      note: notes[at] ?? null
    }));
    const counted = countedRange(arch, steps);
    const kernelSteps = steps.filter((step) => inKernel(arch, step));
    const names = new Set(kernelSteps.map((step) => step.function));
    return {
      id: traceId(key),
      ...key,
      instructions: counted[1] - counted[0],
      returns: kernelSteps.filter(({ mnemonic }) => mnemonic === 'ret').length,
      branches: kernelSteps.filter(({ detail }) => detail === 'indirect').length,
      causes: countCauses(steps, off, causes),
      attribution,
      recorded: { arch, kernel },
      registers,
      marks,
      counted,
      sources: Object.fromEntries(
        [...names].flatMap((name) => {
          const place = set.source(trace, plainName(name));
          return place ? [[name, place]] : [];
        })
      )
    };
  };
}
