/** A path's shapes. Across, the unit is an instruction; down, it is a level of calls. */
import { groups, max } from 'd3-array';
import { plainName } from '$lib/domain/trace/align.ts';
import type { Mark, Path } from '$lib/domain/trace/path.ts';
import { inKernel } from '$lib/domain/trace/steps.ts';
import { toneOf } from './marks.ts';

interface Box {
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

interface Stretch<Item> {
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

export function placeMark(path: Path, at: number, rows: Rows, from: number): Placed {
  const mark = path.marks[at] as Mark;
  const isKernel = inKernel(path.recorded.arch, mark);
  const row = mark.depth + (isKernel ? rows.user : 0);
  return { mark, inKernel: isKernel, row, from, to: from + 1 };
}

type Frame = Box & { name: string; first: Mark };

/** A box for each call of a function, from its first instruction to its last, as in a flame chart. */
export function framesOf(placed: Placed[], rows: Rows): Frame[] {
  const frames: Frame[] = [];
  const open: Frame[] = [];
  for (const { mark, inKernel, row, from, to } of placed) {
    const name = plainName(mark.function);
    open.length = row + 1;
    // A mitigation's thunk is part of the function that jumps to it.
    if (!open[row] || (open[row].name !== name && !mark.cause))
      frames.push((open[row] = { from, to, row, name, first: mark }));
    open.slice(inKernel ? rows.user : 0).forEach((frame) => (frame.to = to));
  }
  return frames;
}

const ROW_GAP = 0.07;
const rounded = (value: number) => Math.round(value * 100) / 100;

/** An SVG path for each colour, strong and faint, with this gap after each box. */
export function layers<Item extends Box>(
  boxes: Item[],
  gap: number,
  markOf: (box: Item) => Mark,
  isFaint: (mark: Mark) => boolean
) {
  const outline = ({ from, to, row }: Box) =>
    `M${from} ${rounded(row + ROW_GAP)}H${rounded(to - gap)}V${rounded(row + 1 - ROW_GAP)}H${from}`;
  return groups(boxes, (box) => `${toneOf(markOf(box))} ${isFaint(markOf(box))}`).map(
    ([key, some]) => {
      const mark = markOf(some[0] as Item);
      return { key, tone: toneOf(mark), faint: isFaint(mark), d: some.map(outline).join('') };
    }
  );
}
