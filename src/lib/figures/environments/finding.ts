import { isReallyMore } from '../../domain/cost/difference.ts';
import type { Environments } from '../../domain/crowd/environments.ts';
import { formatTime } from '../../domain/text/units.ts';

export function environmentsFinding({ measured }: Pick<Environments, 'measured'>): string {
  const [plain, container, gvisor] = ['plain', 'container', 'gvisor'].map(
    (wanted) => measured.find(({ kind }) => kind === wanted)?.ns
  );
  if (!plain || !container) return 'What a call costs depends on where it runs';
  const added = isReallyMore(container / plain)
    ? formatTime(Math.round(container - plain))
    : 'next to nothing';
  const sandbox = gvisor && gvisor >= 2 * plain ? '; gVisor multiplies it' : '';
  return `A container adds ${added} to a call${sandbox}`;
}
