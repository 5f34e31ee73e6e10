/** What the paste box loads on demand. */
import { MAX_COUNTS_LENGTH } from '../counts/read.ts';
import { decodeText } from '../result/text.ts';

export { readCounts } from '../counts/read.ts';
export { EXAMPLE } from './example.ts';

/** Enough of a file to read it, in any encoding, or to refuse it for its size. */
export async function fileText(file: File): Promise<string> {
  return decodeText(new Uint8Array(await file.slice(0, 4 * MAX_COUNTS_LENGTH).arrayBuffer()));
}
