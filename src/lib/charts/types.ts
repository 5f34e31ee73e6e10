/** A concept's colour, or that of the nth line which stands for no concept; see tokens.css. */
export type Tone =
  | 'code'
  | 'crossing'
  | 'mitigation'
  | 'kernel'
  | 'entry'
  | 'after'
  | 'neutral'
  | 'ink'
  | `series-${number}`;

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

/** One line of a Plot. */
export interface Series {
  points: Point[];
  tone: Tone;
  /** Written beside the line, wherever there is room. */
  name?: string;
  thin?: boolean;
  dots?: boolean;
}

/** A dot, perhaps labelled, at one point of a Plot. */
export interface PlotMark {
  at: Point;
  tone: Tone;
  dot?: 'small' | 'large';
  text?: string;
}

export interface Segment {
  value: number;
  tone: Tone;
  hatched?: boolean;
  /** Only outlined, as a cited figure is. */
  hollow?: boolean;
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
