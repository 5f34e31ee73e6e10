import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { Gunzip, gzipSync, strToU8 } from 'fflate';
import { MAX_INPUT_BYTES } from './limits.ts';
import { Unreadable } from './problem.ts';
import type { Result } from './schema.ts';

const PREFIX = 'syscost-gz.';

/** Mail and terminals may fold and quote the line, so it runs on over lines that hold one word each. */
const PACKED = /syscost-gz\.([\w-]+(?: *\n[> ]*[\w-]+(?= *$))*)/gm;

/** The last of those lines may be no part of it, but "Thanks", or a name. */
const MOST_STRAY_LINES = 4;

/** Deflate expands about a thousandfold at most, so a step this small overshoots by 1 MiB. */
const STEP_BYTES = 1024;

const CUT_OFF = 'This compressed result is cut off or damaged. Copy or download all of it again.';

export const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Takes the bytes, or their URL-safe base64. */
export function gunzip(input: Uint8Array | string, limit = MAX_INPUT_BYTES): Uint8Array {
  const output = new Uint8Array(limit);
  let length = 0;
  const stream = new Gunzip((chunk) => {
    if (length + chunk.length > limit) {
      throw new Unreadable('This unpacks to over 1 MiB, and a result is under 64 KiB.');
    }
    output.set(chunk, length);
    length += chunk.length;
  });
  try {
    const bytes = typeof input === 'string' ? fromBase64url(input) : input;
    for (let start = 0; start < bytes.length; start += STEP_BYTES) {
      stream.push(bytes.subarray(start, start + STEP_BYTES), start + STEP_BYTES >= bytes.length);
    }
  } catch (error) {
    throw error instanceof Unreadable ? error : new Unreadable(CUT_OFF);
  }
  if (length === 0) throw new Unreadable(CUT_OFF);
  return output.slice(0, length);
}

/** A result as one word that needs no escaping in an address: gzip, then URL-safe base64. */
export function packResult(result: Result): string {
  const json = JSON.stringify(result, (_, value) => value ?? undefined);
  return PREFIX + toBase64url(gzipSync(strToU8(json), { level: 9, mtime: 0 }));
}

function unpack(lines: string[], limit: number, strays = MOST_STRAY_LINES): Uint8Array {
  try {
    return gunzip(lines.join(''), limit);
  } catch (error) {
    if (strays === 0 || lines.length === 1) throw error;
    return unpack(lines.slice(0, -1), limit, strays - 1);
  }
}

/** The contents of every packed result in a text. Together they obey the limit on input. */
export function unpackAll(text: string): Uint8Array[] {
  const contents = [];
  let room = MAX_INPUT_BYTES;
  for (const [, base64 = ''] of text.replaceAll(PREFIX, ` ${PREFIX}`).matchAll(PACKED)) {
    // However little each one holds, it uses up some room: that bounds how many we open.
    const bytes = unpack(base64.split(/[\s>]+/), Math.max(room, 0));
    room -= Math.max(bytes.length, 16 * STEP_BYTES);
    contents.push(bytes);
  }
  return contents;
}
