import { cyclesOf } from '../result/cycles.ts';
import { headlineOf } from '../result/headline.ts';
import type { Result } from '../result/schema.ts';
import { breakdown } from './breakdown.ts';
import { copyCurve, fitCopy } from './copy.ts';
import { describeMachine } from '../machine/machine.ts';
import {
  SAMPLED_STAGES,
  sampledHooks,
  sampledShares,
  sharesByFunction,
  stageShare
} from './sampled.ts';
import { toggles } from './toggles.ts';
import { wipes } from './wipes.ts';

/** What the site derives from a result, as `results describe` prints it. Scripts rely on the names. */
export function describeResult(result: Result) {
  const { ns, spread_ns: spreadNs, error_ns: errorNs } = headlineOf(result);
  const copy = copyCurve(result);
  const verdicts = wipes(result).map(({ name, wiped, verdict, refillCycles }) => ({
    name,
    wiped,
    verdict,
    refillCycles
  }));
  return {
    ...describeMachine(result.machine),
    disturbed: result.quality.disturbed,
    causes: result.quality.causes,
    emulated: result.run.emulated,
    syscall: { ns, cycles: cyclesOf(result, headlineOf(result)), spreadNs, errorNs },
    breakdown: breakdown(result).map((part) => ({
      ...part,
      // The site's name for the last part has changed; that of scripts may not.
      name: part.name.replace('libc overhead', 'back in your code'),
      label: part.name,
      cycles: cyclesOf(result, part)
    })),
    copy,
    copyFit: fitCopy(copy),
    toggles: toggles(result),
    ...(verdicts.length > 0 && { wipes: verdicts }),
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
