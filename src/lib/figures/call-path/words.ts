/** What the trace figures have in common to say, and the colour of each purpose. */
import { inSentence } from '$lib/domain/text/lists.ts';
import { formatNumber } from '$lib/domain/text/units.ts';
import type { Tone } from '$lib/charts/types.ts';
import type { Limit } from '$lib/domain/trace/limits.ts';
import { settingName } from '$lib/domain/trace/names.ts';
import type { Mark } from '$lib/domain/trace/path.ts';
import type { Purpose } from '$lib/domain/trace/purposes.ts';
import type { Arch } from '$lib/domain/trace/schema.ts';
import { REFERENCE_CPUS, referenceCpu, type TraceKey } from '$lib/domain/trace/set.ts';

export const TONES: Record<Purpose, Tone> = {
  user: 'code',
  crossing: 'crossing',
  registers: 'registers',
  bookkeeping: 'neutral',
  mitigation: 'mitigation',
  work: 'kernel'
};

export const instructionCount = (count: number): string =>
  `${formatNumber(count)} ${count === 1 ? 'instruction' : 'instructions'}`;

export const levelName = (arch: Arch, level: number): string =>
  arch === 'aarch64' ? `EL${level}` : `ring ${level}`;

export const traceName = ({ kernel, cpu, setting }: TraceKey): string =>
  `Linux ${kernel} on an emulated ${referenceCpu(cpu).name}, ${inSentence(settingName(setting))}`;

/** The CPUs that a limit of the emulator concerns, if it concerns only a few. */
export function particularCpus({ appliesTo }: Limit): string[] {
  const cpus = REFERENCE_CPUS.filter(appliesTo);
  return cpus.length > 2 ? [] : cpus.map(({ name }) => name);
}

export const instructionName = ({ mnemonic, detail }: Mark): string =>
  /^(to|from) /.test(detail) ? `${mnemonic} ${detail}` : mnemonic;
