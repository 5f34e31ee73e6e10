/** Three ways to make the same few writes, frame by frame. */

export const WRITES = 4;

export type Place = 'waiting' | 'queued' | 'working' | 'completed' | 'done';

export interface Frame {
  /** Which side of the boundary the CPU is on. */
  side: 'user' | 'switch' | 'kernel';
  calls: number;
  writes: Place[];
}

/** Writes before `first` are at `before`, the next is at `current`, and the rest at `rest`. */
const places = (first: number, before: Place, current: Place, rest: Place): Place[] =>
  Array.from({ length: WRITES }, (_, at) => (at < first ? before : at === first ? current : rest));

const all = (place: Place): Place[] => places(0, place, place, place);
const eachWrite = (frames: (write: number) => Frame[]): Frame[] =>
  Array.from({ length: WRITES }, (_, write) => frames(write)).flat();

const START: Frame = { side: 'user', calls: 0, writes: all('waiting') };

const loop: Frame[] = [
  START,
  ...eachWrite((write) => {
    const calls = write + 1;
    return [
      { side: 'switch', calls, writes: places(write, 'done', 'queued', 'waiting') },
      { side: 'kernel', calls, writes: places(write, 'done', 'working', 'waiting') },
      { side: 'switch', calls, writes: places(write, 'done', 'completed', 'waiting') },
      { side: 'user', calls, writes: places(write, 'done', 'done', 'waiting') }
    ];
  })
];

const oneCall: Frame[] = [
  { side: 'switch', calls: 1, writes: all('queued') },
  ...eachWrite((write) => [
    { side: 'kernel', calls: 1, writes: places(write, 'completed', 'working', 'queued') }
  ]),
  { side: 'switch', calls: 1, writes: all('completed') },
  { side: 'user', calls: 1, writes: all('done') }
];

export const LANES = [
  { name: 'A loop', rings: false, frames: loop },
  { name: 'writev', rings: false, frames: [START, ...oneCall] },
  {
    name: 'io_uring',
    rings: true,
    frames: [START, { ...START, writes: all('queued') }, ...oneCall]
  }
];

export const LAST_TICK = loop.length - 1;

export const frameAt = (frames: Frame[], tick: number): Frame =>
  frames[Math.min(tick, frames.length - 1)] ?? START;
