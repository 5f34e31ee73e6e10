/** For a guest that runs a mitigation which its CPU does not need: the cost, and the cure. */
import { byOperation, type Machine } from '$lib/domain/cost/by-operation.ts';
import { avoidableOn } from '$lib/domain/machine/mitigations-exposure.ts';
import { HEADLINE } from '$lib/domain/result/headline.ts';
import { costRange, formatTime, roughly } from '$lib/domain/text/units.ts';
import { inSentence, listed } from '$lib/domain/text/words.ts';

const EXAMPLES = { [HEADLINE]: 'a null call', open_close: 'opening and closing a file' };

export function avoidableAdvice(machine: Machine) {
  const { microarchitecture } = machine.machine;
  const needless = avoidableOn(machine.run.result.machine, microarchitecture);
  if (needless.length === 0) return null;
  const leaveOn = machine.evidence.mitigations
    .map(({ id }) => id)
    .filter((id) => !needless.some((each) => each.id === id));

  const costs = Object.entries(EXAMPLES).flatMap(([id, name]) => {
    const [now, then] = [byOperation(machine, id), byOperation(machine, id, leaveOn)];
    if (!now || !then || then.ns === now.ns) return [];
    const [min = 0, max = 0] = then.range.map(roughly);
    return `${name} would take about ${formatTime(roughly(then.ns))} (${costRange({ min, max }, 'ns', ' to ')}) instead of ${formatTime(now.ns)}`;
  });
  const names = listed(needless.map(({ short, name }) => short ?? inSentence(name)));
  return {
    finding: `This guest runs ${names}, which the ${microarchitecture} does not need.`,
    cost: costs.length ? `We estimate that otherwise ${costs.join(', and ')}.` : '',
    cure: `Ask whoever runs the host to show guests ${listed([...new Set(needless.map(({ feature }) => feature))])}. A host may hide such a feature on purpose, so that its guests can move to older machines.`
  };
}
