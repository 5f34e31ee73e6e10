import type { CopySweep } from '../../analysis/copy.ts';
import type { TimeUnit } from '../../analysis/units.ts';
import { idsIn } from '../links.ts';
import { positiveNumber } from '../browse/state.ts';

const USUAL_RATE = 100_000;

export interface CompareState {
  ids: string[];
  unit: TimeUnit;
  copy: CopySweep;
  /** Calls a second; null while the field is empty. */
  rate: number | null;
}

export function readCompareState(search: string): CompareState {
  const query = new URLSearchParams(search);
  return {
    ids: idsIn(query.getAll('ids').join()),
    unit: query.get('unit') === 'cycles' ? 'cycles' : 'ns',
    copy: query.get('copy') === 'copy_zero' ? 'copy_zero' : 'copy_file',
    rate: query.has('rate') ? positiveNumber(query.get('rate')) : USUAL_RATE
  };
}

export function writeCompareState({ ids, unit, copy, rate }: CompareState): string {
  const parts = [
    `ids=${ids.map(encodeURIComponent).join()}`,
    unit !== 'ns' && `unit=${unit}`,
    copy !== 'copy_file' && `copy=${copy}`,
    rate !== USUAL_RATE && `rate=${encodeURIComponent(rate ?? '')}`
  ];
  return `?${parts.filter(Boolean).join('&')}`;
}
