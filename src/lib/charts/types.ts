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
  /** Dashed is for what was not measured, such as a fit; none leaves only the dots. */
  stroke?: 'solid' | 'thin' | 'dashed' | 'none';
  dots?: boolean;
}

/** A dot, a label or both, at one point of a Plot. */
export interface PlotMark {
  at: Point;
  tone: Tone;
  dot?: 'small' | 'large' | 'none';
  text?: string;
}

/** Round for what syscost measured, a hollow diamond for what was published. */
export interface Dot {
  shape: 'round' | 'ring' | 'diamond' | 'crossed';
  tone: Tone;
}

/** One row of a Strip. */
export interface StripRow {
  label: string;
  note?: string;
  href?: string;
  /** Written at the right, above the quieter `remark`. */
  text?: string;
  remark?: string | null;
  emphasis?: boolean;
  /** Of the range and the box. */
  tone?: Tone;
  range?: [number, number];
  box?: { p25: number; median?: number; p75: number };
  dots?: (Dot & { value: number; tip?: string })[];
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
