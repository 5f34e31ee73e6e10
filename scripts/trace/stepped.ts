/** Turns the states that stepping saw into a trace's steps. */
import type { Arch, Registers } from '../../src/lib/domain/trace/schema.ts';
import { inKernel, type Step } from '../../src/lib/domain/trace/steps.ts';
import type { Instruction } from './instruction.ts';
import type { State } from './processors.ts';

export interface Stepped extends Instruction, Pick<Step, 'function' | 'offset'> {
  before: State;
  after: State;
}

const CALLS = ['call', 'bl', 'blr'];
/** A bigger move of the stack pointer is a move to another stack. */
const SAME_STACK = 4096n;

/**
 * Counting calls and returns is not enough on x86: Safe RET and the filling of the return predictor
 * make calls whose return addresses they then drop from the stack.
 */
function depthsOf(arch: Arch, path: Stepped[]): number[] {
  type Frames = { slot: bigint | null }[];
  const [user, kernel]: [Frames, Frames] = [[], []];
  return path.map(({ mnemonic, before, after }) => {
    const frames = inKernel(arch, before) ? kernel : user;
    const depth = frames.length;
    const moved = after.sp - before.sp;
    if (CALLS.includes(mnemonic)) frames.push({ slot: arch === 'x86_64' ? after.sp : null });
    else if (mnemonic === 'ret') frames.pop();
    else if (moved > SAME_STACK || moved < -SAME_STACK)
      for (const frame of frames) frame.slot = null;
    else while ((frames.at(-1)?.slot ?? after.sp) < after.sp) frames.pop();
    return depth;
  });
}

const hex = (value: bigint) => `0x${value.toString(16)}`;

/** The trap sets these registers. Before it, they hold leftovers from the previous call. */
const SET_BY_TRAP = ['rcx', 'r11', 'elr_el1', 'spsr_el1'];

/**
 * A general register is recorded while it holds zero or what it holds at a mode switch: the call's
 * number, its result, the return address, the flags. So no clock reading can reach a trace.
 */
function storyOf(arch: Arch, path: Stepped[]): (state: State) => Registers {
  const switches = path.filter(
    ({ before, after }) => inKernel(arch, before) !== inKernel(arch, after)
  );
  const trap = switches[0] ? path.indexOf(switches[0]) : path.length;
  const early = new Set(path.slice(0, trap + 1).map(({ before }) => before));
  function isTold(state: State, name: string, value: bigint) {
    if (SET_BY_TRAP.includes(name) && (early.has(state) || switches.length === 0)) return false;
    if (name in state.system) return true;
    return switches.some(({ after }) => value === 0n || value === after.general[name]);
  }
  return (state) =>
    Object.fromEntries(
      Object.entries({ ...state.general, ...state.system }).map(([name, value]) => [
        name,
        isTold(state, name, value) ? hex(value) : null
      ])
    );
}

export function toSteps(arch: Arch, path: Stepped[]): { registers: Registers; steps: Step[] } {
  const story = storyOf(arch, path);
  const depths = depthsOf(arch, path);
  const steps = path.map(({ before, after, ...instruction }, at) => {
    const [was, is] = [story(before), story(after)];
    return {
      ...instruction,
      depth: depths[at] as number,
      level: before.level,
      interrupts: before.interrupts,
      changes: Object.fromEntries(Object.entries(is).filter(([name, value]) => value !== was[name]))
    };
  });
  return { registers: story((path[0] as Stepped).before), steps };
}

/** The path that most repeats took; of equally common ones, the shortest. */
export function commonest(paths: Stepped[][]): { path: Stepped[]; alike: number } {
  const routes = paths.map((path) => path.map(({ before }) => before.pc).join());
  const ranked = paths
    .map((path, at) => ({ path, alike: routes.filter((route) => route === routes[at]).length }))
    .sort((a, b) => b.alike - a.alike || a.path.length - b.path.length);
  return ranked[0] as (typeof ranked)[number];
}
