import { randomUUID } from 'node:crypto';
import {
  closeSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync
} from 'node:fs';
import { dirname, join } from 'node:path';
import { MAX_INPUT_BYTES } from '../domain/result/limits.ts';

const CHUNK_BYTES = 64 * 1024;

/** A file or descriptor, read only to just past the limit: enough for the reader to refuse it. */
export function readInput(file: string | number, limit = MAX_INPUT_BYTES): Uint8Array {
  const descriptor = typeof file === 'number' ? file : openSync(file, 'r');
  try {
    const chunks = [];
    for (let total = 0; total <= limit;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) break;
      chunks.push(chunk.subarray(0, length));
      total += length;
    }
    return Buffer.concat(chunks);
  } finally {
    if (descriptor !== file) closeSync(descriptor);
  }
}

const REASONS: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder. Use the files in it instead.',
  EACCES: 'You have no permission to read this file.'
};

export function whyUnreadable(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
}

/** The file is whole or absent, whenever the process dies. */
export function writeAtomically(file: string, text: string | Uint8Array) {
  mkdirSync(dirname(file), { recursive: true });
  const unfinished = join(dirname(file), `.${randomUUID()}.tmp`);
  try {
    writeFileSync(unfinished, text, { flush: true });
    renameSync(unfinished, file);
  } finally {
    rmSync(unfinished, { force: true });
  }
}
