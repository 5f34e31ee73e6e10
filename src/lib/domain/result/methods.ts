/**
 * The probes whose figures each version of the measuring method moved. Every other probe, sweep and
 * toggle times the same work as in the version before. docs/benchmark.md gives the reasons.
 */
const MOVED_BY_METHOD = new Map<number, readonly string[]>([
  [2, ['getppid_inline', 'getpid_inline', 'getpid_libc', 'close_bad_fd', 'invalid_number']]
]);

export const NEWEST_METHOD = Math.max(...MOVED_BY_METHOD.keys());

/** Whether a probe's figures may be set side by side. Nothing is known of a method yet to come. */
export function comparableAcrossMethods(probeId: string, methods: readonly number[]): boolean {
  const newest = Math.max(...methods);
  for (let method = Math.min(...methods) + 1; method <= newest; method++) {
    if (MOVED_BY_METHOD.get(method)?.includes(probeId) ?? true) return false;
  }
  return true;
}
