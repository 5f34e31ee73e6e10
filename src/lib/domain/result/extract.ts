import { findObjects } from './find-json.ts';
import { MAX_INPUT_BYTES } from './limits.ts';
import { recogniseTool } from './other-tools.ts';
import { gunzip, isGzip, unpackAll } from './packed.ts';
import { Unreadable } from './problem.ts';
import { decodeText } from './text.ts';

const WHAT_TO_USE =
  'Use the syscost-….json file as syscost wrote it, or paste all its text, from the first { to the last }.';

function whyNoResult(text: string): string {
  if (!text.trim()) return `This is empty. ${WHAT_TO_USE}`;
  const tool = recogniseTool(text);
  if (tool?.holds === 'counts')
    return `This is the output of ${tool.name}, which counts a program’s calls. Drop it on “Does it matter to me?” in the explainer.`;
  return `This is ${tool ? `the output of ${tool.name}, and ` : ''}not a whole syscost result. ${WHAT_TO_USE}`;
}

/** The objects that syscost wrote, out of a file as someone brought it. Throws `Unreadable`. */
export function extractObjects(input: string | Uint8Array): Record<string, unknown>[] {
  if (input.length > MAX_INPUT_BYTES) {
    throw new Unreadable(
      'This is over 1 MiB, and a result is under 64 KiB. Use the file that syscost wrote.'
    );
  }
  const text = decodeText(typeof input !== 'string' && isGzip(input) ? gunzip(input) : input);
  const plain = findObjects(text);
  const objects =
    plain.length > 0 ? plain : unpackAll(text).flatMap((bytes) => findObjects(decodeText(bytes)));
  if (objects.length === 0) throw new Unreadable(whyNoResult(text));
  return objects;
}
