import { typedNumber } from './typed.ts';

export interface Workload {
  rate: number;
  batch: number;
}

export const BATCHES = [1, 2, 4, 8, 16, 32, 64, 128, 256];

export function workloadQuery({ rate, batch }: Workload): Record<keyof Workload, string> {
  return { rate: String(rate), batch: String(batch) };
}

/** The workload in a shared link. Whatever is missing or senseless keeps its present value. */
export function workloadFrom(query: URLSearchParams, present: Workload): Workload {
  const batch = Number(query.get('batch'));
  return {
    rate: typedNumber(query.get('rate') ?? '') ?? present.rate,
    batch: BATCHES.includes(batch) ? batch : present.batch
  };
}
