/** A concept's colour; see tokens.css. */
export type Tone = 'code' | 'crossing' | 'mitigation' | 'kernel' | 'after' | 'neutral' | 'ink';

export interface Table {
  columns: string[];
  rows: (string | number)[][];
}

/** Positions are percentages from the left or the bottom, so charts fit before any script runs. */
export interface Axis {
  at: (value: number) => number;
  valueAt: (percent: number) => number;
  ticks: number[];
  format: (value: number) => string;
  label?: string;
}

export interface Point {
  x: number;
  y: number;
}

export interface Segment {
  value: number;
  tone: Tone;
  hatched?: boolean;
  /** Drawn faint, so that the others stand out. */
  dimmed?: boolean;
}

export interface BarRow {
  label: string;
  /** A second, quieter line. */
  note?: string;
  href?: string;
  /** Written at the bar's end. */
  text: string;
  segments: Segment[];
  emphasis?: boolean;
}
