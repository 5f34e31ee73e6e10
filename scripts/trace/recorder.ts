/** Boots a guest once, and records a trace of each call that was asked for. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import type { CallId } from '../../src/lib/domain/trace/calls.ts';
import {
  TRACE_FORMAT,
  traceSchema,
  type Arch,
  type Trace
} from '../../src/lib/domain/trace/schema.ts';
import { toRow } from '../../src/lib/domain/trace/steps.ts';
import { answerRead, watchForReads } from './capabilities.ts';
import { buildPrograms, withGuest, type Boot, type Guest, type Programs } from './guest.ts';
import { commonest, toSteps, type Stepped } from './stepped.ts';
import { stateReader, type StateReader } from './processors.ts';
import { stepper } from './stepper.ts';
import { readSymbols, type Symbols } from './symbols.ts';

interface Recording extends Boot {
  capabilities: string | null;
  calls: CallId[];
}

/** A call is repeated until it has taken one path this often. */
const ENOUGH_ALIKE = 2;

const LABELS = ['symbols', 'call', 'facts'] as const;
const FIRST_LABEL = 0x7ace1n;

interface Known {
  programs: Programs;
  kernel?: Symbols;
}

/** Runs the guest until native-bench/guest/calls.c next hands something over. */
async function handOvers(
  guest: Guest,
  readState: StateReader,
  known: Known,
  answer: string | null
) {
  const { stub, read } = guest;
  const reads = answer && known.kernel ? await watchForReads(guest, known.kernel) : [];
  const meeting = known.programs.symbols.addressOf('hand_over') as bigint;
  await stub.breakAt(meeting);
  return async function next() {
    for (;;) {
      await stub.resume();
      const { pc, arguments: given } = await readState();
      if (reads.includes(pc)) {
        await answerRead(guest, readState, BigInt(answer ?? 0));
        continue;
      }
      while ((await readState()).pc === pc) await stub.step();
      const label = LABELS[Number(given[0] - FIRST_LABEL)];
      if (label) return { label, text: String(await read(given[1], Number(given[2]))) };
    }
  };
}

async function watch(guest: Guest, { arch, capabilities }: Recording, known: Known) {
  const readState = await stateReader(arch, guest.stub);
  const next = await handOvers(guest, readState, known, capabilities);
  const calls = new Map<string, { step: () => Promise<Stepped[]>; paths: Stepped[][] }>();
  for (;;) {
    const { label, text } = await next();
    if (label === 'facts') {
      const lines = [...text.matchAll(/^(\w+) (.*)$/gm)].map(([, name, value]) => [name, value]);
      return { calls, facts: Object.fromEntries(lines.sort()) as Record<string, string> };
    }
    if (label === 'symbols') {
      known.kernel = readSymbols(text);
      continue;
    }
    const names = { program: known.programs.symbols, kernel: known.kernel as Symbols };
    const call = calls.get(text) ?? {
      step: stepper(arch, guest.stub, readState, names),
      paths: []
    };
    calls.set(text, call);
    if (call.paths.length > 0 && commonest(call.paths).alike >= ENOUGH_ALIKE) continue;
    const path = await call.step();
    // Now and then the other process has already written, so the read does not block. We skip
    // those.
    if (text !== 'read-blocking' || path.some((step) => step.function === 'schedule'))
      call.paths.push(path);
  }
}

/** Debian's kernels give their package's version, and their release is in its name. */
function kernelOf(release = '', build = ''): Trace['kernel'] {
  const version = /Debian (\S+)/.exec(build)?.[1] ?? null;
  return { release, package: version && `linux-image-${release}`, version };
}

/** Keeps what one boot can pass to the next: the built programs, and each kernel's symbols. */
export function recorder(): (recording: Recording) => Promise<Trace[]> {
  const work = mkdtempSync(join(tmpdir(), 'trace-'));
  process.once('exit', () => rmSync(work, { recursive: true, force: true }));
  const built = new Map<Arch, Programs>();
  const kernels = new Map<string, Known>();

  return async function record(recording) {
    const { arch, kernel, cpu, capabilities, switches } = recording;
    const programs = built.get(arch) ?? buildPrograms(arch, work);
    built.set(arch, programs);
    const known = kernels.get(kernel) ?? { programs };
    kernels.set(kernel, known);
    // Answering for the CPU needs the kernel's symbols before it starts, so an extra boot reads
    // them.
    if (capabilities && !known.kernel)
      await record({ ...recording, capabilities: null, calls: [] });

    const tasks = [...(known.kernel ? [] : ['symbols']), ...recording.calls];
    const { facts, calls } = await withGuest(recording, { ...programs, work, tasks }, (guest) =>
      watch(guest, recording, known)
    );
    const { release, build, ...vulnerabilities } = facts;
    return [...calls].map(([call, { paths }]) => {
      if (paths.length === 0) throw new Error('The read never blocked. Try again.');
      const { path, alike } = commonest(paths);
      const { registers, steps } = toSteps(arch, path);
      return v.parse(traceSchema, {
        format: TRACE_FORMAT,
        basis: 'traced',
        call,
        arch,
        kernel: kernelOf(release, build),
        cpu: { model: cpu, capabilities },
        emulator: programs.emulator,
        switches,
        vulnerabilities,
        repeats: { made: paths.length, alike },
        registers,
        steps: steps.map(toRow)
      });
    });
  };
}
