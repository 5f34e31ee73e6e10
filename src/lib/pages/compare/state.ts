import type { CopySweep } from '$lib/domain/cost/copy.ts';
import type { TimeUnit } from '$lib/domain/text/units.ts';
import { codec, oneOf } from '$lib/ui/codec.ts';
import { idsIn } from '$lib/figures/runs/links.ts';

export interface CompareState {
  ids: string[];
  /** Null until the reader chooses. */
  unit: TimeUnit | null;
  copy: CopySweep;
}

export const compareCodec = codec<CompareState>({
  ids: { usual: [], read: (texts) => idsIn(texts.join()) },
  unit: { ...oneOf(['ns', 'cycles']), usual: null },
  copy: oneOf(['copy_file', 'copy_zero'])
});
