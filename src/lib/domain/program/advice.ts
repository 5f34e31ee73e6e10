/** What to do next. It and the terminal are held to native-bench/tests/advice_cases.txt. */
import { greatest, rollup, sum } from 'd3-array';
import { kindOf, movesBytes, type Kind } from './kinds.ts';
import { total, type Call } from './program.ts';
import { RULES_OF_THUMB } from '../cost/rate.ts';
import type { Cause } from './remedies.ts';

export interface Evidence {
  /** Priced. */
  calls: Call[];
  /** Untraced. */
  cpuNs: number;
  /** 0 if unknown, as `sleeps` is. */
  systemNs: number;
  sleeps: number;
  hookSeen: boolean;
  /** False if only reads and writes were counted. */
  complete: boolean;
}

/** Starting any program takes up to about this many calls. */
const FEW_CALLS = 1000;
const WORTH_A_LOOK = RULES_OF_THUMB[0].share;
const MUCH_SYSTEM_TIME = 0.3;
/** System time over the calls' price, beyond which cold caches are no explanation. */
const FAR_DEARER = 4;

const BY_KIND: Partial<Record<Kind, Cause>> = {
  clock: 'clock',
  identity: 'repeats',
  random: 'random',
  lock: 'locks',
  path: 'paths',
  open: 'paths',
  memory: 'memory',
  signals: 'signals'
};

const ofKind = (calls: Call[], kind: Kind) => calls.filter(({ name }) => kindOf(name) === kind);

function spins({ calls, sleeps }: Evidence): boolean {
  const count = total(calls, 'count');
  const polls = total(ofKind(calls, 'poll'), 'count');
  const transfers = calls.filter(({ name }) => movesBytes(name));
  const fruitless = sum(transfers, ({ errors, empty }) => errors + empty);
  const idle = polls + total(ofKind(calls, 'clock'), 'count') + fruitless;
  const useful = total(transfers, 'count') - fruitless;
  return polls >= 0.1 * count && idle >= 0.7 * count && useful < 0.1 * polls && sleeps < polls / 2;
}

const callsMatter = ({ calls, cpuNs }: Evidence) =>
  total(calls, 'count') >= FEW_CALLS && total(calls, 'ns') >= WORTH_A_LOOK * cpuNs;

/** The kernel splits the time by sampling at its ticks, so a short run's split means little. */
const hasMuchSystemTime = ({ systemNs, cpuNs }: Evidence) =>
  systemNs >= 20e6 && systemNs >= MUCH_SYSTEM_TIME * cpuNs;

/** Calls of no kind have nothing in common, so each stands alone. */
function dearestCall(calls: Call[]): string {
  const group = ({ name }: Call) =>
    movesBytes(name) || kindOf(name) === 'poll'
      ? movesBytes(name)
      : (BY_KIND[kindOf(name)] ?? `call ${name}`);
  const groups = rollup(calls, (each) => ({ name: each[0]?.name, ns: total(each, 'ns') }), group);
  return greatest(groups.values(), ({ ns }) => ns)?.name ?? '';
}

export function mainCause(evidence: Evidence): Cause {
  const { calls, cpuNs, complete } = evidence;
  const count = total(calls, 'count');
  const pays = total(calls, 'savesNs') >= WORTH_A_LOOK * cpuNs;
  if (!complete && !(pays && callsMatter(evidence))) return 'unseen';
  if (count >= FEW_CALLS && spins(evidence)) return 'spinning';
  if (!callsMatter(evidence)) return hasMuchSystemTime(evidence) ? 'kernel-work' : 'quiet';
  // A lock's errors are its ordinary timeouts and races.
  const errors = total(calls, 'errors') - total(ofKind(calls, 'lock'), 'errors');
  const failedCloses = calls.find(({ name }) => name === 'close')?.errors ?? 0;
  if (errors >= count / 2) return failedCloses >= errors / 2 ? 'closing' : 'failing';
  const dearest = dearestCall(calls);
  return (
    BY_KIND[kindOf(dearest)] ?? (pays ? 'batch' : movesBytes(dearest) ? 'kernel-work' : 'caller')
  );
}

/** Whether something may be making every call dearer, besides. */
export function suspectsHook(evidence: Evidence): boolean {
  const { calls, systemNs, hookSeen, complete } = evidence;
  const unexplained =
    complete && hasMuchSystemTime(evidence) && systemNs > FAR_DEARER * total(calls, 'ns');
  return callsMatter(evidence) && (hookSeen || unexplained);
}
