import { Unreadable } from './problem.ts';

type JsonObject = Record<string, unknown>;

const OWN_KEYS = ['format', 'syscost', 'syscost_profile', 'machine', 'probes', 'sweeps', 'quality'];
const OWN_KEY = new RegExp(`"(?:${OWN_KEYS.join('|')})"\\s*:`);
const MAIL_QUOTES = /^>[> ]*/gm;
/** Chats and web pages put these for spaces. They would break the JSON, or change a run's id. */
const ODD_SPACES = /[\u00a0\u2000-\u200b\u202f\u3000]/g;
const TOKEN = /\s*([{}[\],:]|"(?:[^"\\\n]|\\.){0,9999}"|-?\d[\d.eE+-]*|true|false|null)/y;

const isOurs = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && OWN_KEYS.filter((key) => key in value).length >= 2;

/** Follows JSON's tokens from an opening brace to its partner, or to where they stop. */
function endOfObject(text: string, start: number): number {
  let depth = 0;
  let end = (TOKEN.lastIndex = start);
  for (let match; (match = TOKEN.exec(text));) {
    end = TOKEN.lastIndex;
    if (match[1] === '{') depth++;
    if (match[1] === '}' && --depth === 0) break;
  }
  return end;
}

function searchText(text: string): unknown[] {
  const found = new Map<string, unknown>();
  const opening = /\{\s{0,200}"/g;
  for (let match; (match = opening.exec(text));) {
    const end = (opening.lastIndex = endOfObject(text, match.index));
    const candidate = text.slice(match.index, end);
    try {
      if (OWN_KEY.test(candidate)) found.set(candidate, JSON.parse(candidate));
    } catch {
      const line = text.slice(0, end).split('\n').length;
      throw new Unreadable(
        `This result is cut off or damaged, on or before line ${line}. Use the whole file, as syscost wrote it.`
      );
    }
  }
  return [...found.values()];
}

/** Each object of syscost's in a text, once, whatever surrounds it: a prompt, a fence, a summary. */
export function findObjects(pasted: string): JsonObject[] {
  const text = pasted.replace(ODD_SPACES, ' ');
  try {
    return [JSON.parse(text)].flat().filter(isOurs);
  } catch {
    return searchText(text.replace(MAIL_QUOTES, '')).filter(isOurs);
  }
}
