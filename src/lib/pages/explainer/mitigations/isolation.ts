import { pageTableIsolation } from '$lib/domain/machine/mitigations-state.ts';
import type { Result } from '$lib/domain/result/schema.ts';

export function isolationSentence({ machine }: Result): string {
  const isolated = pageTableIsolation(machine);
  if (isolated === null) return 'This machine’s kernel does not tell us whether it does.';
  return isolated ? 'This machine does use it.' : 'It was not in use on this machine.';
}
