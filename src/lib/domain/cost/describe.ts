import { cyclesOf } from '../result/cycles.ts';
import { headlineOf } from '../result/headline.ts';
import type { Result } from '../result/schema.ts';
import { byOperation, mergedByCause } from './by-operation.ts';
import { byStage, nameOf, type Stage } from './by-stage.ts';
import type { Amount, CausesById } from './causes.ts';
import { copyCurve, fitCopy } from './copy.ts';
import {
  SAMPLED_STAGES,
  sampledHooks,
  sampledShares,
  sharesByFunction,
  stageShare
} from './sampled.ts';
import { toggles } from './toggles.ts';
import { wipes } from './wipes.ts';

type Time = Pick<Amount, 'ns' | 'cycles'>;

/** The names that scripts know the stages by. The site's are each part's `label`. */
const scriptName = (stages: Stage[]) =>
  nameOf(stages, {
    'way-in': 'way in',
    handler: 'dispatch and handler',
    'way-out': 'way out',
    back: 'back in your code'
  });

/** What the site derives from a result, as `results describe` prints it. Scripts rely on the names. */
export function describeResult(result: Result, causes: CausesById[string]) {
  const { ns, spread_ns: spreadNs, error_ns: errorNs } = headlineOf(result);
  const cycles = cyclesOf(result, headlineOf(result));
  const copy = copyCurve(result);
  const effects = wipes(result).map(({ name, wiped, effect, refillCycles }) => ({
    name,
    wiped,
    verdict: effect,
    refillCycles
  }));
  const priced = <Part extends Amount>(part: Part, whole: Time = headlineOf(result)) => ({
    ...part,
    cycles: cyclesOf(result, part),
    range: {
      ns: part.range.map((share) => share * whole.ns),
      cycles: cycles && part.range.map((share) => share * whole.cycles)
    }
  });
  const operations = Object.keys(causes.evidence.traced).flatMap((probe) => {
    const divided = byOperation({ ...causes, run: { id: '', result } }, probe);
    if (!divided) return [];
    return {
      probe,
      ns: divided.ns,
      cycles: cyclesOf(result, divided),
      byCause: mergedByCause(divided.parts).map((part) => priced(part, divided))
    };
  });
  return {
    ...causes.machine,
    disturbed: result.quality.disturbed,
    causes: result.quality.causes,
    emulated: result.run.emulated,
    syscall: { ns, cycles, spreadNs, errorNs },
    breakdown: byStage(result).map((part) => ({
      ...part,
      name: scriptName(part.stages),
      label: part.name,
      cycles: cyclesOf(result, part)
    })),
    byCause: causes.parts.map((part) => priced(part)),
    byOperation: operations,
    withMitigationsOff: causes.off && priced(causes.off),
    copy,
    copyFit: fitCopy(copy),
    toggles: toggles(result),
    ...(effects.length > 0 && { wipes: effects }),
    ...(result.sampled && {
      sampled: sharesByFunction(sampledShares(result)),
      sampling: {
        event: result.sampled.event,
        samples: result.sampled.samples,
        stages: SAMPLED_STAGES.map((name) => ({
          name,
          share: stageShare(sampledShares(result), name)
        })),
        hooks: sampledHooks(result)
      }
    }),
    skipped: result.skipped
  };
}
