/** What the paste box loads on demand. */
import { formatCount, formatTime } from '../text/units.ts';
import { MAX_COUNTS_LENGTH, readCounts, type Counts } from './counts/read.ts';
import { recogniseTool } from '../result/other-tools.ts';
import { decodeText } from '../result/text.ts';
import { readProfile, type ProgramReading } from './profile-file.ts';
import { call, OTHERS } from './program.ts';

const holdsProfile = (text: string) => text.includes('"syscost_profile"');

/** Whether a file dropped on the page is a program's calls, and no result. */
export const holdsProgram = (text: string): boolean =>
  holdsProfile(text) || (!text.includes('"probes"') && recogniseTool(text)?.holds === 'counts');

/** A duration in the text is the clock's while counting, and is never taken for CPU time. */
function durationNote({ tool, seconds, total, unlisted }: Counts): string[] {
  if (tool === 'strace' || tool === 'perf-trace')
    return ['Tracing slows a busy program a great deal, so no time in this text is used.'];
  if (!seconds) return [];
  const rate = formatCount((total + unlisted) / seconds);
  return [`Over the text’s ${formatTime(seconds * 1e9)}, that is ${rate} calls a second.`];
}

export function readProgram(pasted: string): ProgramReading {
  const text = decodeText(pasted);
  if (holdsProfile(text)) return readProfile(text);
  if (/(mode switches|entry and exit)( alone)?, at /.test(text))
    return {
      problem: 'This is the summary of a profile. Save it with -o FILE, and use that file.'
    };
  const counts = readCounts(text);
  if (!counts.ok) return { problem: counts.problems.map(({ message }) => message).join(' ') };
  const calls = counts.calls.map(({ name, count, errors }) => call(name, { count, errors }));
  if (counts.unlisted) calls.push(call(OTHERS, { count: counts.unlisted }));
  const program = { source: counts.by, calls };
  return { program, advice: [], notes: [...counts.notes, ...durationNote(counts)] };
}

/** Enough of a file to read it, in any encoding, or to refuse it for its size. */
export async function fileText(file: File): Promise<string> {
  return decodeText(new Uint8Array(await file.slice(0, 4 * MAX_COUNTS_LENGTH).arrayBuffer()));
}
