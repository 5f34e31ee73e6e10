import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Result } from './schema.ts';

/** Sorted keys and no nulls, so that adding an optional fact to the format changes no old id. */
function canonical(value: unknown): string {
  if (typeof value !== 'object' || Array.isArray(value)) return JSON.stringify(value);
  const members = value as Record<string, unknown>;
  const keys = Object.keys(members).filter((key) => members[key] !== null);
  return `{${keys
    .sort()
    .map((key) => `"${key}":${canonical(members[key])}`)
    .join()}}`;
}

export const shortHash = (text: string): string =>
  bytesToHex(sha256(utf8ToBytes(text))).slice(0, 16);

/** The name of a run, for good: the same whoever submits it and however the file is laid out. */
export const resultId = (result: Result): string =>
  shortHash(canonical({ ...result, format: null, label: null, submission: null }));

export const isResultId = (text: string) => /^[0-9a-f]{16}$/.test(text);
