import { recogniseTool } from './other-tools.ts';

const USE_SYSCOST = 'Run syscost, and use the syscost-….json file that it writes.';

const SIGNATURES: [start: string, description: string][] = [
  ['PK\x03\x04', 'a zip archive. Unpack it, and use the .json file inside.'],
  ['\xfd7zXZ', 'compressed with xz. Unpack it, and use the .json file inside.'],
  ['\x28\xb5\x2f\xfd', 'compressed with zstd. Unpack it, and use the .json file inside.'],
  ['BZh9', 'compressed with bzip2. Unpack it, and use the .json file inside.'],
  ['\x7fELF', `a program, not a result. ${USE_SYSCOST}`],
  ['\x89PNG', `a picture, not a result. ${USE_SYSCOST}`],
  ['\xff\xd8\xff', `a picture, not a result. ${USE_SYSCOST}`],
  ['%PDF', `a PDF, not a result. ${USE_SYSCOST}`],
  ['{\\rtf', 'rich text. Save it as plain text, or use the file as syscost wrote it.']
];

const TAR_MAGIC_AT = 257;

/** Names a kind of file that cannot be read as text, by its first bytes. */
export function nameBinary(bytes: Uint8Array): string | null {
  const head = String.fromCharCode(...bytes.subarray(0, TAR_MAGIC_AT + 6));
  if (head.startsWith('ustar', TAR_MAGIC_AT) && head.includes('\0')) {
    return 'This is a tar archive. Unpack it, and use the .json file inside.';
  }
  const known = SIGNATURES.find(([start]) => head.startsWith(start));
  return known ? `This is ${known[1]}` : null;
}

/** Says what a text is, when it holds no result. */
export function nameText(text: string): string {
  const start = text.trimStart();
  if (start === '') return `This is empty. ${USE_SYSCOST}`;
  const tool = recogniseTool(text);
  if (tool?.holds === 'counts') {
    return `This is the output of ${tool.name}: it counts a program's calls, and belongs in the calculator. For the gallery, run syscost and use the file that it writes.`;
  }
  if (tool) {
    return `This is the output of ${tool.name}, which the gallery cannot compare with its own. ${USE_SYSCOST}`;
  }
  if (/^<(!doctype|html)/i.test(start)) {
    return 'This is a web page. Download the raw file, not the page that shows it.';
  }
  if (/[“”](format|probes)[“”]/.test(text)) {
    return 'An editor has curled the quotation marks in this result. Use the file as syscost wrote it.';
  }
  if (/"(probes|sweeps|toggles|getppid_libc)"\s*:/.test(text)) {
    return 'This is only part of a result. Copy the whole file, from its first { to its last }.';
  }
  if (/^\{\s*("[^"]*"?\s*)?$/.test(start)) return 'This result is cut off. Copy the whole file.';
  if (/^[{[]/.test(start)) return `This is JSON, but not a syscost result. ${USE_SYSCOST}`;
  if (/syscost|One syscall costs/.test(text)) {
    return 'This looks like what syscost prints, or the name of its file. The numbers are in the .json file itself: use that.';
  }
  return `This is not a syscost result. ${USE_SYSCOST}`;
}
