/** The first screen's answer, in words. */
import { extent, max, median } from 'd3-array';
import { isShared } from '$lib/data/own-runs.svelte.ts';
import { isCurrent, memorable, typicalNs, typicalRuns } from '$lib/domain/crowd/typical-call.ts';
import { isReallyMore } from '$lib/domain/cost/difference.ts';
import { kernelSeries } from '$lib/domain/machine/versions.ts';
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

/** What the machines behind the headline have in common: ". All are virtual machines on Linux 7.3". */
function inCommon(runs: Run[]): string {
  const facts = runs.map(({ result }) => result.machine);
  const series = new Set(facts.map(({ kernel }) => kernel.release && kernelSeries(kernel.release)));
  const [kernel] = series.size === 1 ? series : [];
  const isOne = runs.length === 1;
  const words = [
    facts.every(({ environment }) => environment.virtualized) &&
      (isOne ? 'a virtual machine' : 'virtual machines'),
    kernel && `on Linux ${kernel}`
  ].filter(Boolean);
  return words.length > 0 ? `${isOne ? ', ' : '. All are '}${words.join(' ')}` : '';
}

export function answerOf({ run, isOwn, overview: { cpus } }: View) {
  const typical = isOwn ? [] : typicalRuns(cpus);
  const callNs = typicalNs(typical) ?? nsOf(run);
  const functionNs = typical.length
    ? typicalNs(cpus, 'function_call')
    : run.result.probes.function_call?.ns;
  const current = typical.every(isCurrent) ? 'current ' : '';
  const which =
    typical.length > 1
      ? `the median of our ${typical.length} ${current}CPUs, rounded from ${formatTime(median(typical, nsOf) ?? 0)}`
      : `on the one ${current}CPU that we measured`;
  return {
    isRounded: typical.length > 0,
    time: formatTime(callNs),
    equals: functionNs
      ? `about ${formatNumber(memorable(callNs / functionNs))} function calls`
      : '',
    range: rangeOf(cpus),
    rule: typical.length
      ? which + inCommon(typical)
      : `on ${isShared(run.id) ? 'the sender’s' : 'this'} machine`
  };
}
