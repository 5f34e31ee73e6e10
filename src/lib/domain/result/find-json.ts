import { MAX_DEPTH } from './limits.ts';
import { excerpt, Unreadable } from './problem.ts';

type JsonObject = Record<string, unknown>;

const OWN_KEYS = ['syscost', 'syscost_profile', 'machine', 'probes', 'sweeps', 'quality'];
const OWN_KEY = new RegExp(`"(?:format|${OWN_KEYS.join('|')})"\\s*:`);
const TOKEN = /\s*([{}[\],:]|"(?:[^"\\\n]|\\.){0,9999}"|-?\d[\d.eE+-]*|true|false|null)/y;
const TOO_DEEP = `This nests more than ${MAX_DEPTH} levels deep, which no result does.`;

const isOurs = (value: unknown): value is JsonObject =>
  typeof value === 'object' &&
  value !== null &&
  OWN_KEYS.filter((key) => key in value).length + Number('format' in value) >= 2;

const isDeeper = (value: unknown, depth: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth === 0 || Object.values(value).some((member) => isDeeper(member, depth - 1)));

/** Follows JSON's tokens from an opening brace to its partner, or to where they stop. */
function scanObject(text: string, start: number): { end: number; closed: boolean } {
  let depth = 0;
  let end = (TOKEN.lastIndex = start);
  for (let match; (match = TOKEN.exec(text));) {
    end = TOKEN.lastIndex;
    if (match[1] === '{' || match[1] === '[') depth++;
    if (match[1] === '}' || match[1] === ']') depth--;
    if (depth > MAX_DEPTH) throw new Unreadable(TOO_DEEP);
    if (depth === 0) return { end, closed: true };
  }
  return { end, closed: false };
}

const lineAt = (text: string, position: number) => text.slice(0, position).split('\n').length;

function whyUnfinished(text: string, end: number): string {
  const rest = text.slice(end).trimStart();
  if (!rest.includes('}')) {
    return `This result is cut off after line ${lineAt(text, end)}. Copy the whole file, down to its last }.`;
  }
  const line = lineAt(text, text.length - rest.length);
  const found = excerpt(rest.split('\n', 1)[0] ?? '');
  return `This result is damaged on line ${line}, at “${found}”. Use the file as syscost wrote it.`;
}

/** Engines word syntax errors differently; only some say where. */
function whyInvalid(text: string, start: number, error: unknown): string {
  const position = /position (\d+)/.exec(String(error))?.[1];
  const where = position ? ` on line ${lineAt(text, start + Number(position))}` : '';
  return `This result is not valid JSON${where}: look for a missing or extra comma, or use the file as syscost wrote it.`;
}

/** Mail quotes each line, and web pages indent with spaces that JSON does not know. */
const withoutMargins = (text: string) =>
  text.replace(/^[>\t \u00a0]+/gm, '').replace(/([":,[{])\u00a0(?=["\d[{}tfn-])/g, '$1 ');

function searchText(text: string): JsonObject[] {
  const found = [];
  const opening = /\{\s{0,200}"/g;
  for (let match; (match = opening.exec(text));) {
    const { end, closed } = scanObject(text, match.index);
    const candidate = text.slice(match.index, end);
    opening.lastIndex = end;
    if (!OWN_KEY.test(candidate)) continue;
    if (!closed) throw new Unreadable(whyUnfinished(text, end));
    try {
      found.push(JSON.parse(candidate));
    } catch (error) {
      throw new Unreadable(whyInvalid(text, match.index, error));
    }
  }
  return found.filter(isOurs);
}

/** Every object of syscost's in a text, whatever surrounds it: a prompt, a fence, a summary. */
export function findObjects(text: string): JsonObject[] {
  let whole: unknown;
  try {
    whole = JSON.parse(text);
  } catch {
    return searchText(withoutMargins(text));
  }
  if (isDeeper(whole, MAX_DEPTH)) throw new Unreadable(TOO_DEEP);
  return [whole].flat().filter(isOurs);
}
