import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

// eslint-disable-next-line no-control-regex
const TERMINAL_CODES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))/g;

/** UTF-8, or what a byte-order mark says, with plain line ends and without terminal colours. */
export function decodeText(input: string | Uint8Array): string {
  return (typeof input === 'string' ? input : legacyHookDecode(input))
    .replace(/^\ufeff+/, '')
    .replace(/\r+\n?/g, '\n')
    .replace(TERMINAL_CODES, '');
}
