/** A profile or a count as the parameters of the figure that shows it. */
import { programText } from '$lib/domain/program/program.ts';
import { readProgram } from '$lib/domain/program/reader.ts';
import type { Parameters } from '$lib/ui/codec.ts';
import EXAMPLE from './example.json?raw';

export { EXAMPLE };
export { fileText, holdsProgram } from '$lib/domain/program/reader.ts';

const EXAMPLE_NOTE =
  'The example is a Python logger that flushes every line, profiled on a Zen 5 virtual machine.';

const inMs = (ns: number) => `${Number((ns / 1e6).toFixed(3))} ms`;

/** Every parameter is set or cleared, so that nothing of one program is left to price the next. */
export function readingOf(text: string, before: Parameters) {
  const reading = text.trim() ? readProgram(text) : { problem: '' };
  const read = 'program' in reading ? reading : null;
  const program = read ? [programText(read.program)] : [];
  const isSame = read && program[0] === before['your-calls.program']?.[0];
  const time = (name: string, ns: number | undefined) => ({
    [name]: ns === undefined ? (isSame && before[name]) || [] : [inMs(ns)]
  });
  const parameters: Parameters = {
    'your-calls.program': program,
    'your-calls.advice': read?.advice.map((sentences) => sentences.join('\n')) ?? [],
    'your-calls.note': [...(text === EXAMPLE ? [EXAMPLE_NOTE] : []), ...(read?.notes ?? [])],
    ...time('your-calls.user', read?.time && read.time.cpuNs - read.time.systemNs),
    ...time('your-calls.system', read?.time?.systemNs)
  };
  return { problem: 'problem' in reading ? reading.problem : '', parameters };
}
