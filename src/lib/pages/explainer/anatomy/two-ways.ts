/** Why leaving costs more than entering, as far as this machine's own run can say. */
import { returnCycles } from '$lib/domain/cost/breakdown-steps.ts';
import { breakdown } from '$lib/domain/cost/breakdown.ts';
import { isReallyMore } from '$lib/domain/cost/difference.ts';
import { replayedCost, syscallMitigations } from '$lib/domain/machine/mitigations.ts';
import { sampledShares, stageShare } from '$lib/domain/cost/sampled.ts';
import { formatCycles, formatRatio } from '$lib/domain/text/units.ts';
import { wipes } from '$lib/domain/cost/wipes.ts';
import type { Result } from '$lib/domain/result/schema.ts';

function sampledWays(result: Result): string {
  const shares = sampledShares(result);
  const [wayIn, wayOut] = [stageShare(shares, 'way-in'), stageShare(shares, 'way-out')];
  return wayIn && wayOut
    ? `Subtraction cannot split this crossing, but a profiler finds ${formatRatio(wayIn / wayOut)} as much time on the way in as on the way out.`
    : 'This run cannot tell the way in from the way out.';
}

export function twoWaysSentence(result: Result): string {
  const [wayIn, wayOut] = ['way-in', 'way-out'].map((way) =>
    breakdown(result).find(({ stages }) => stages.join() === way)
  );
  if (!wayIn || !wayOut) return sampledWays(result);
  const ratio = wayOut.ns / wayIn.ns;
  if (!isReallyMore(ratio)) return 'Here leaving costs no more than entering.';

  const opening = `Why does leaving cost ${formatRatio(ratio)} as much as entering?`;
  const scrub = syscallMitigations(result.machine).find(({ where }) => where.join() === 'way-out');
  if (!scrub) return `${opening} No defence runs on the way out alone, so we cannot say.`;

  const cause = `${opening} One suspect is ${scrub.name.toLowerCase()}, which erases secrets on the way out.`;
  const cycles = replayedCost(scrub, result)?.cycles;
  if (cycles)
    return `${cause} Replayed alone, it takes ${formatCycles(cycles)}; the gap is ${formatCycles(wayOut.cycles - wayIn.cycles)}.`;
  const isCold = wipes(result).some(({ name, wiped }) => name === 'l1_data' && wiped);
  return `${cause} We cannot time it${isCold ? ', but calls do wipe the first-level cache' : ' alone here'}.`;
}

export function returnSentence(result: Result): string {
  const cycles = returnCycles(result);
  return cycles
    ? `The surprise is libc’s wrapper. Its last instruction, a return, is predicted from what the kernel left behind, and upsets the next call. Jump back instead, and each is ${formatCycles(cycles)} cheaper.`
    : '';
}
