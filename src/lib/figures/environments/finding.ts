import { isReallyMore } from '../../domain/cost/difference.ts';
import type { Environments } from '../../domain/crowd/environments.ts';
import { formatShare } from '../../domain/text/units.ts';

/** It names the CPU, because this figure cannot follow the reader's choice of machine. */
export function environmentsFinding({ cpu, measured }: Omit<Environments, 'cited'>): string {
  const [plain, container, gvisor] = ['plain', 'container', 'gvisor'].map(
    (wanted) => measured.find(({ kind }) => kind === wanted)?.ns
  );
  if (!plain || !container) return 'What a call costs depends on where it runs';
  const added = isReallyMore(container / plain)
    ? formatShare(container / plain - 1)
    : 'next to nothing';
  const sandbox = gvisor && gvisor >= 2 * plain ? '; gVisor multiplies it' : '';
  return `A container adds ${added} to a call on the ${cpu}${sandbox}`;
}
