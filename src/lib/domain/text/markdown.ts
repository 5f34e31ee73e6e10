/** `numeric` columns, after the first, are set to the right. */
export interface Table {
  rows: string[][];
  numeric: number;
}

/** Labels and a kernel's strings must not become markup, a link or a mention. */
export const escaped = (text: string) =>
  text.replace(/[\\`*_[\]<>|~&$]/g, '\\$&').replace(/[@#]|:(?=\/)|(?<=www)\./g, '$&&#8203;');

export function markdownTable({ rows: [heading = [], ...rows], numeric }: Table): string {
  const rule = heading.map((_, column) => (column > 0 && column <= numeric ? '--:' : '---'));
  return [heading, rule, ...rows].map((row) => `| ${row.map(escaped).join(' | ')} |`).join('\n');
}
