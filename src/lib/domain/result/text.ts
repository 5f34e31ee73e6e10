// eslint-disable-next-line no-control-regex
const TERMINAL_CODES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))/g;

/** Without a byte order mark, UTF-16 shows as a zero in every other byte of mostly ASCII text. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (bytes[0] && bytes[1] === 0 && bytes[3] === 0) return 'utf-16le';
  if (bytes[1] && bytes[0] === 0 && bytes[2] === 0) return 'utf-16be';
  return 'utf-8';
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: encoding === 'utf-8' }).decode(bytes);
  } catch {
    // What Notepad calls ANSI.
    return new TextDecoder('windows-1252').decode(bytes);
  }
}

/** Text however it was saved or pasted, with plain line ends and without terminal colours. */
export function decodeText(input: string | Uint8Array): string {
  return (typeof input === 'string' ? input : decode(input))
    .replace(/^\ufeff+/, '')
    .replace(/\r+\n?/g, '\n')
    .replace(TERMINAL_CODES, '');
}
