import { findObjects } from './find-json.ts';
import { nameBinary, nameText } from './foreign.ts';
import { MAX_INPUT_BYTES } from './limits.ts';
import { gunzip, isGzip, unpackAll } from './packed.ts';
import { Unreadable } from './problem.ts';
import { decodeText } from './text.ts';

function textOf(input: string | Uint8Array): string {
  if (typeof input === 'string') return decodeText(input);
  const bytes = isGzip(input) ? gunzip(input) : input;
  const binary = nameBinary(bytes);
  if (binary) throw new Unreadable(binary);
  return decodeText(bytes);
}

/** The objects that syscost wrote, out of a file as someone brought it. Throws `Unreadable`. */
export function extractObjects(input: string | Uint8Array): Record<string, unknown>[] {
  if (input.length > MAX_INPUT_BYTES) {
    throw new Unreadable(
      'This is over 1 MiB, and a result is under 64 KiB. Use the file that syscost wrote.'
    );
  }
  const text = textOf(input);
  const plain = findObjects(text);
  const objects =
    plain.length > 0 ? plain : unpackAll(text).flatMap((bytes) => findObjects(decodeText(bytes)));
  if (objects.length === 0) throw new Unreadable(nameText(text));
  return objects;
}
