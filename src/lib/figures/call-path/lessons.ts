/** The mechanism in the words that courses use, told where an instruction shows it. */
import { statesOf } from '$lib/domain/trace/machine-state.ts';
import type { NoteId } from '$lib/domain/trace/notes.ts';
import type { Mark, Path } from '$lib/domain/trace/path.ts';
import type { Stage } from '$lib/domain/trace/stages.ts';

const TRAP =
  'A trap is an exception that a program raises on purpose. You cannot choose where it lands:';
const TRAPS = {
  x86_64: `${TRAP} at boot, the kernel wrote its entry address to LSTAR, a register that only ring 0 can set.`,
  aarch64: `${TRAP} at boot, the kernel wrote the address of its vector table to VBAR_EL1, a register that your code cannot set.`
};

const TABLE = 'The system call table is an array of handlers, indexed by the call’s number.';

const LESSONS: Partial<Record<NoteId, string>> = {
  'dispatch-table': TABLE,
  'dispatch-switch': `${TABLE} Since 2024, x86 compiles it into comparisons.`,
  'pointer-check':
    'A pointer from your code is only a claim. One that reaches into the kernel, or at a page that is not yours to write, fails the call with EFAULT.',
  errno:
    'The kernel knows nothing of errno: it returned −38, which is −ENOSYS. The library stores 38 in errno, and hands you −1.'
};

/** What a notable instruction's own sentence leaves to be said. */
export function lessonAt({ recorded }: Path, note: NoteId): string | undefined {
  if (note === 'errno') return undefined;
  return note === 'trap' ? TRAPS[recorded.arch] : LESSONS[note];
}

function numberLesson(path: Path, at: number): string | undefined {
  const register = path.recorded.arch === 'aarch64' ? 'x8' : 'rax';
  const number = statesOf(path)[at]?.registers[register];
  if (!number) return undefined;
  const decimal = BigInt.asIntN(64, BigInt(number));
  return `The number is all that names a call. Here it is ${decimal}, in ${register}.`;
}

export function stageLesson(path: Path, stage: Stage, marks: Mark[]): string | undefined {
  if (stage === 'call') return numberLesson(path, marks.length - 1);
  if (stage === 'trap') return TRAPS[path.recorded.arch];
  if (stage === 'dispatch' && path.call === 'invalid')
    return 'This one lies past the end of the system call table, so the result is an error and no handler runs.';
  if (stage === 'schedule')
    return 'This is what it is to block: your thread waits on the pipe’s queue, in mid-call, until a writer wakes it.';
  const shown = marks.map(({ note }) => note && LESSONS[note]).find(Boolean);
  if (shown || stage !== 'back') return shown ?? undefined;
  return 'A result from −4095 to −1 would be an error, to be stored in errno.';
}

const RESUMED: Partial<Record<Stage, string>> = {
  schedule: 'The other process wakes where it once fell asleep, inside the scheduler.',
  handler: 'It too was in the middle of a read, which can now finish. Yours is still asleep.'
};

/** A stage that the path comes back to, once it belongs to another process. */
export const afterSwitch = ({ marks }: Path, stage: Stage, from: number): string | undefined =>
  marks.slice(0, from).some((mark) => mark.stage === 'switch') ? RESUMED[stage] : undefined;
