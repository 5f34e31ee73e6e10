import { unpackPath, type PackedPath } from '$lib/data/trace-files.ts';
import { NULL_CALL, type CallId } from '$lib/domain/trace/calls.ts';
import type { TraceSummary } from '$lib/domain/trace/path.ts';
import { PHASES } from '$lib/domain/trace/phases.ts';
import { MAIN_KERNEL } from '$lib/domain/trace/set.ts';
import type { Outline } from './outline.ts';

/** Beside the null call, those that show errno, a pointer's check and blocking. */
const TEACHING: CallId[] = ['invalid', 'read', 'read-blocking'];

const isOffered = ({ kernel, call, setting }: TraceSummary) =>
  kernel === MAIN_KERNEL &&
  (setting === 'default' || setting === 'off') &&
  (call === NULL_CALL || TEACHING.includes(call));

/** For the explainer's `load`. */
export const outlinesOf = (index: TraceSummary[], load: (id: string) => PackedPath): Outline[] =>
  index.filter(isOffered).map(({ id, kernel, cpu, call, setting }) => {
    const { marks, counted } = unpackPath(load(id));
    const stages = { user: 0, switch: 0, entry: 0, handler: 0, exit: 0 };
    for (const { phase } of marks.slice(0, counted[1])) stages[PHASES[phase].stage]++;
    return { kernel, cpu, call, setting, stages };
  });
