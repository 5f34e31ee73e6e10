/** Reads and checks a trace file, and describes one for `results describe`. */
import { rollups, sort } from 'd3-array';
import * as v from 'valibot';
import { excerpt, fileProblem, type Problem } from '../result/problem.ts';
import { decodeText } from '../result/text.ts';
import { traceSchema, type Trace } from './schema.ts';
import { countedRange, countedSteps, inKernel, stepsOf } from './steps.ts';

type TraceReading = { ok: true; trace: Trace } | { ok: false; problems: Problem[] };

const MAX_PROBLEMS = 10;

/** Whether the file says that it is a trace, even if it is not a valid one. */
export const claimsToBeTrace = (input: string | Uint8Array) =>
  /(?<!\\)"basis"\s*:\s*"traced"/.test(decodeText(input));

/** Finds the faults that the schema cannot express. */
function whyImpossible(trace: Trace): string | null {
  const steps = stepsOf(trace);
  const [start, end] = countedRange(trace.arch, steps);
  const foreignLevel = trace.arch === 'x86_64' ? 1 : 3;
  if (steps.some(({ level }) => level === foreignLevel))
    return `${trace.arch} runs no call at level ${foreignLevel}.`;
  if (end === 0) return trace.call === 'clock-vdso' ? null : 'This call never enters the kernel.';
  if (!/^(syscall|svc)$/.test(steps[start]?.mnemonic ?? '') || end === steps.length)
    return 'A trace starts and ends in user mode, and enters the kernel by syscall or svc.';
  const leaves = steps.slice(start + 1, end).some((step) => !inKernel(trace.arch, step));
  return leaves ? 'A trace holds one call.' : null;
}

export function readTrace(input: string | Uint8Array): TraceReading {
  const refusal = (...problems: Problem[]) => ({ ok: false as const, problems });
  let json: unknown;
  try {
    json = JSON.parse(decodeText(input));
  } catch {
    return refusal(fileProblem('This trace is cut short, or is not JSON. Record it again.'));
  }
  const parsed = v.safeParse(traceSchema, json);
  if (!parsed.success)
    return refusal(
      ...parsed.issues.slice(0, MAX_PROBLEMS).map((issue) => ({
        field: excerpt(v.getDotPath(issue) ?? 'file'),
        message: excerpt(issue.message, 160)
      }))
    );
  const message = whyImpossible(parsed.output);
  return message ? refusal({ field: 'steps', message }) : { ok: true, trace: parsed.output };
}

export function describeTrace(trace: Trace) {
  const { basis, call, arch, kernel, cpu, emulator, switches, vulnerabilities } = trace;
  const counted = countedSteps(trace);
  const totals = rollups(
    counted,
    (steps) => steps.length,
    (step) => step.function
  );
  return {
    basis,
    call,
    arch,
    kernel: kernel.release,
    package: kernel.package,
    cpu: cpu.model,
    emulator,
    switches,
    vulnerabilities,
    instructions: counted.length,
    userInstructions: trace.steps.length - counted.length,
    functions: sort(totals, ([, count]) => -count).map(([name, instructions]) => ({
      name,
      instructions
    }))
  };
}
