export type ExperimentName = 'boundary' | 'copy';

export type Order = ExperimentName | 'pause' | 'resume' | 'stop';

/** The nanoseconds that one operation takes. `id` is a boundary's name or a buffer's size. */
export interface Measurement {
  id: string | number;
  median: number;
  spread: number;
  batches: number;
}

export type Report =
  | { clockStepNs: number }
  | { measurement: Measurement; progress: number }
  | { problem: string }
  | { failure: string }
  | { ended: true };
