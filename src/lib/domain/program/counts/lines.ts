import { decodeText } from '../../result/text.ts';
import { asText } from './machine-formats.ts';

/** No row of any table is this long, and cutting there keeps every pattern quick. */
const LONGEST_LINE = 400;

// What is left of UTF-16 that was opened as UTF-8, and zero-width spaces.
const INVISIBLE = /[\0\u200b\ufeff\ufffd]/g;
const LOG_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+Z /;
const QUOTE_OR_COMMENT = /^\s*(?:(?:>|\/\/|[#*](?=\s|$))\s?){1,20}/;

/** A row of a Markdown table, with or without its outer bars. */
const withoutBars = (line: string) =>
  /\|.*\||^\s*\|/.test(line) && !line.includes('@')
    ? line
        .replace(/:?-{3,}:?/g, '------')
        .replace(/\*\*|\\(?=_)/g, '')
        .replaceAll('|', ' ')
    : line;

/** The lines as the tool printed them, before a terminal, a mail or a chat got hold of them. */
export function plainLines(text: string): string[] {
  return decodeText(text.replace(INVISIBLE, ''))
    .replace(/[\u00a0\u2009\u202f]/g, ' ')
    .split('\n')
    .map((line) =>
      line
        .replace(LOG_TIME, '')
        .replace(QUOTE_OR_COMMENT, '')
        .replace(/```\w*|`|<\/?(pre|code)>/g, '')
    )
    .flatMap(asText)
    .map((line) => withoutBars(line.slice(0, LONGEST_LINE)).trimEnd());
}
