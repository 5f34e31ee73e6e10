/** A path's shapes. Across, the unit is an instruction; down, it is a level of calls. */
import { greatest, max, rollup, sort } from 'd3-array';
import type { Tone } from '$lib/charts/types.ts';
import { plainName } from '$lib/domain/trace/align.ts';
import type { Mark, Path } from '$lib/domain/trace/path.ts';
import { inKernel } from '$lib/domain/trace/steps.ts';
import { TONES } from './words.ts';

export interface Box {
  from: number;
  to: number;
  row: number;
}

export interface Placed extends Box {
  mark: Mark;
  inKernel: boolean;
}

/** Your code has the first `user` rows, and the kernel's calls hang below them. */
export interface Rows {
  user: number;
  all: number;
}

export interface Stretch<Item> {
  from: number;
  to: number;
  first: Item;
}

/** Unbroken stretches of items with one key, by their places in the list. */
export function stretches<Item>(items: Item[], keyOf: (item: Item) => unknown): Stretch<Item>[] {
  const found: Stretch<Item>[] = [];
  items.forEach((item, at) => {
    const last = found.at(-1);
    if (last && keyOf(last.first) === keyOf(item)) last.to++;
    else found.push({ from: at, to: at + 1, first: item });
  });
  return found;
}

/** Enough for all of these, so that pictures which are compared share a scale. */
export function rowsOf(paths: Path[]): Rows {
  const deepest = (kernel: boolean) =>
    max(paths, ({ marks, recorded }) =>
      max(marks, (mark) => (inKernel(recorded.arch, mark) === kernel ? mark.depth : null))
    ) ?? 1;
  const user = deepest(false) + 1;
  return { user, all: user + deepest(true) + 1 };
}

export function placeMark(path: Path, at: number, rows: Rows, from = at, width = 1): Placed {
  const mark = path.marks[at] as Mark;
  const isKernel = inKernel(path.recorded.arch, mark);
  const row = mark.depth + (isKernel ? rows.user : 0);
  return { mark, inKernel: isKernel, row, from, to: from + width };
}

export const placeMarks = (path: Path, rows: Rows): Placed[] =>
  path.marks.map((_, at) => placeMark(path, at, rows));

/** Above each instruction, the functions that are waiting for it. */
export function waitingCallers(placed: Placed[], rows: Rows): (Box & { name: string })[] {
  const callers: string[] = [];
  const latest: (Box & { name: string })[] = [];
  const boxes: typeof latest = [];
  for (const { mark, inKernel, row, from, to } of placed) {
    callers[row] = plainName(mark.function);
    for (let above = inKernel ? rows.user : 0; above < row; above++) {
      const box = latest[above];
      if (box && Math.abs(box.to - from) < 1e-6) box.to = to;
      else boxes.push((latest[above] = { from, to, row: above, name: callers[above] ?? '' }));
    }
  }
  return boxes;
}

const ROW_GAP = 0.07;
const rounded = (value: number) => Math.round(value * 100) / 100;

/** One SVG path for any number of boxes, each narrowed by the share `gap`. */
export const outline = (boxes: Box[], gap = 0): string =>
  boxes
    .map(({ from, to, row }) => {
      const [left, right] = [rounded(from), rounded(to - gap * (to - from))];
      return `M${left} ${rounded(row + ROW_GAP)}H${right}V${rounded(row + 1 - ROW_GAP)}H${left}`;
    })
    .join('');

/** Any more instructions than this, and the gaps between their marks would only shimmer. */
const MOST_APART = 520;

/** An SVG path for each colour, strong and faint. */
export function layers(placed: Placed[], span: number, isFaint: (mark: Mark) => boolean) {
  const gap = span > MOST_APART ? 0 : 0.25;
  const byLook = rollup(
    placed,
    (some) => {
      const { mark } = some[0] as Placed;
      return { tone: TONES[mark.purpose], faint: isFaint(mark), d: outline(some, gap) };
    },
    ({ mark }) => `${mark.purpose} ${isFaint(mark)}`
  );
  return [...byLook].map(([key, layer]) => ({ key, ...layer }));
}

export interface Label {
  name: string;
  count: string;
  tone: Tone;
  names: (mark: Mark) => boolean;
}

/** Each label points at a long stretch of its marks that is near its own place in the row. */
export function pointLabels(placed: Placed[], span: number, labels: Label[]) {
  const pointed = labels.flatMap((label, place) => {
    const home = (place + 0.5) / labels.length;
    const best = greatest(
      stretches(placed, ({ mark, row }) => label.names(mark) && row).filter(({ first }) =>
        label.names(first.mark)
      ),
      ({ from, to, first }) => Math.min(to - from, 8) - 24 * Math.abs(first.from / span - home)
    );
    const target = best && placed[(best.from + best.to - 1) >> 1];
    return target ? { ...label, x: (target.from + target.to) / 2 / span, row: target.row } : [];
  });
  return sort(pointed, ({ x }) => x);
}
