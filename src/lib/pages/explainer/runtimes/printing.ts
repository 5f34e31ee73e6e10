/** What each language's line costs with a call of its own and through a buffer, and what to change. */
import type { Result } from '$lib/domain/result/schema.ts';
import { formatNumber, formatRatio } from '$lib/domain/text/units.ts';

export const LANGUAGES = [
  { id: 'c', name: 'C', file: 'print.c', fix: 'printf is buffered already: drop fflush' },
  { id: 'cpp', name: 'C++', file: 'print.cpp', fix: "end lines with '\\n', not std::endl" },
  { id: 'go', name: 'Go', file: 'print.go', fix: 'print to a bufio.Writer' },
  { id: 'rust', name: 'Rust', file: 'print.rs', fix: 'writeln! to a BufWriter, not println!' },
  { id: 'java', name: 'Java', file: 'Print.java', fix: 'wrap System.out in a PrintWriter' },
  { id: 'node', name: 'Node', file: 'print.cjs', fix: 'join lines, then write them at once' },
  {
    id: 'python',
    name: 'Python',
    file: 'print.py',
    fix: 'print is buffered already: drop flush=True and PYTHONUNBUFFERED'
  }
] as const;

export const WAYS = {
  flushed: 'Flushing each line',
  usual: 'The usual way',
  buffered: 'Through a buffer'
} as const;
export type Way = keyof typeof WAYS;

type Runtime = NonNullable<Result['runtimes']>[string];

/** The slow way and the fast way. If the usual way is buffered already, the slow way flushes each line. */
export function gapOf({ usual, buffered, flushed }: Runtime) {
  return flushed
    ? ([
        { way: 'flushed', ...flushed },
        { way: 'usual', ...usual }
      ] as const)
    : ([
        { way: 'usual', ...usual },
        { way: 'buffered', ...buffered }
      ] as const);
}

const WORTH_SAYING = 1.2;

export function printingTitle(name: string, runtime?: Runtime): string {
  if (!runtime) return `This run did not time ${name}`;
  const [before, after] = gapOf(runtime);
  const ratio = before.ns / after.ns;
  if (!(ratio >= WORTH_SAYING && ratio < Infinity)) return `A buffer saves ${name} little here`;
  return runtime.flushed
    ? `${name} buffers already, and flushing each line makes it ${formatRatio(ratio)} slower`
    : `A buffer makes printing ${formatRatio(ratio)} faster in ${name}`;
}

export function callsText(calls?: number | null): string {
  if (!calls) return 'calls not counted';
  if (calls < 0.9) return `one call for ${formatNumber(1 / calls)} lines`;
  return calls < 1.1 ? 'one call a line' : `${formatNumber(calls)} calls a line`;
}

/** The code that follows the comment `way:` in a program, to the end of its block, unindented. */
export function snippetOf(source: string, way: Way): string {
  const block = new RegExp(`^([ \\t]+)(?://|#) ${way}:\\n((?:\\1.*\\n)+)`, 'm');
  const [, indent = '', lines = ''] = block.exec(source) ?? [];
  return lines.replace(new RegExp(`^${indent}`, 'gm'), '').trimEnd();
}
