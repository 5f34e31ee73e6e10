/** Why a file was refused. `field` is a dotted path into the result, or `file` for the whole. */
export interface Problem {
  field: string;
  message: string;
}

/** The local server's answer to a submission. */
export type Receipt = { id: string; outcome: 'stored' | 'duplicate' } | { problems: Problem[] };

export const fileProblem = (message: string): Problem => ({ field: 'file', message });

export const problemText = ({ field, message }: Problem) =>
  field === 'file' ? message : `${field}: ${message}`;

/** Ends the reading of a file that is unusable as a whole. */
export class Unreadable extends Error {}

/** A stranger's text, made short and harmless enough to quote in a terminal or a comment. */
export function excerpt(text: string, length = 40): string {
  const shown = text.length > length ? `${text.slice(0, length)}…` : text;
  return shown.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, '\ufffd');
}
