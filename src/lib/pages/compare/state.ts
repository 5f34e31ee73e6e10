import type { CopySweep } from '$lib/domain/cost/copy.ts';
import { typedNumber } from '$lib/domain/program/typed.ts';
import type { TimeUnit } from '$lib/domain/text/units.ts';
import { codec, oneOf } from '$lib/ui/codec.ts';
import { idsIn } from '$lib/figures/runs/links.ts';

export interface CompareState {
  ids: string[];
  /** Null until the reader chooses. */
  unit: TimeUnit | null;
  copy: CopySweep;
  /** Calls a second; null while the field is empty. */
  rate: number | null;
}

export const compareCodec = codec<CompareState>({
  ids: { usual: [], read: (texts) => idsIn(texts.join()) },
  unit: { ...oneOf(['ns', 'cycles']), usual: null },
  copy: oneOf(['copy_file', 'copy_zero']),
  rate: { usual: 100_000, read: ([text = '']) => typedNumber(text) }
});
