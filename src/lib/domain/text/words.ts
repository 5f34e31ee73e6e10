/** "a", "a and b", "a, b and c". */
export const listed = (items: string[]): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;

/** A mitigation's name in the middle of a sentence. */
export const inSentence = (name: string): string =>
  /^([A-Z]{2}|Safe RET)/.test(name) ? name : name.charAt(0).toLowerCase() + name.slice(1);

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** "2026-01-31 09:30 UTC" */
export const runDate = (date: string): string => `${date.slice(0, 16).replace('T', ' ')} UTC`;
