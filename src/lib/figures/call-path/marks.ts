/** The colour and the words of one instruction. */
import type { Tone } from '$lib/charts/types.ts';
import { describeCause } from '$lib/domain/trace/names.ts';
import { NOTES } from '$lib/domain/trace/notes.ts';
import type { Mark } from '$lib/domain/trace/path.ts';
import { PHASES } from '$lib/domain/trace/phases.ts';
import { STAGE_TONES } from './outline.ts';

export const toneOf = ({ cause, phase }: Mark): Tone =>
  cause ? 'mitigation' : STAGE_TONES[PHASES[phase].stage];

export const instructionName = ({ mnemonic, detail }: Mark): string =>
  /^(to|from) /.test(detail) ? `${mnemonic} ${detail}` : mnemonic;

/** Why an instruction is there: its own note, else its mitigation, else its phase. */
export function describeMark({ note, cause, phase }: Mark): { name: string; says: string } {
  if (note) return NOTES[note];
  if (!cause) return { name: PHASES[phase].name, says: PHASES[phase].does };
  const { name, does } = describeCause(cause);
  return { name, says: `${does} With mitigations off, this instruction does not run.` };
}
