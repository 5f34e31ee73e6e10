/** The first screen's answer, in words. */
import { extent, max } from 'd3-array';
import { isShared } from '$lib/data/own-runs.svelte.ts';
import { isCurrent, memorable, typicalNs, typicalRuns } from '$lib/domain/crowd/typical-call.ts';
import { isReallyMore } from '$lib/domain/cost/difference.ts';
import { headlineOf } from '$lib/domain/result/headline.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { formatNumber, formatTime } from '$lib/domain/text/units.ts';
import type { View } from '$lib/figures/chosen/view.ts';

const nsOf = ({ result }: Run): number => headlineOf(result).ns;

/** Nothing if there is no second CPU to make a range with. */
function rangeOf(cpus: Run[]): string {
  const typical = typicalRuns(cpus);
  const [low = 0, high = 0] = extent(typical, nsOf);
  if (!isReallyMore(high / low)) return '';
  const slowest = max(cpus, nsOf) ?? 0;
  const which = typical.every(isCurrent) ? ' on current CPUs' : '';
  const older = isReallyMore(slowest / high)
    ? `, and up to ${formatTime(slowest)} on older ones`
    : '';
  return `We measured ${formatTime(low)} to ${formatTime(high)}${which}${older}.`;
}

export function answerOf({ run, isOwn, callNs, overview: { cpus } }: View) {
  const typical = isOwn ? [] : typicalRuns(cpus);
  const functionNs = typical.length
    ? typicalNs(cpus, 'function_call')
    : run.result.probes.function_call?.ns;
  const median = `the median of the ${typical.every(isCurrent) ? 'current ' : ''}CPUs below`;
  const only = cpus.length > 1 ? 'on the one current CPU below' : 'on the one CPU measured so far';
  return {
    isRounded: typical.length > 0,
    time: formatTime(callNs),
    equals: functionNs
      ? `about ${formatNumber(memorable(callNs / functionNs))} function calls`
      : '',
    range: rangeOf(cpus),
    rule: isOwn
      ? `on ${isShared(run.id) ? 'the sender’s' : 'this'} machine`
      : typical.length > 1
        ? median
        : only
  };
}
