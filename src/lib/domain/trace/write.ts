import type { Trace } from './schema.ts';

/** Writes one instruction on each line, so that a remade trace gives a readable diff. */
export function traceText({ steps, ...facts }: Trace): string {
  const rows = steps.map((step) => `    ${JSON.stringify(step)}`).join(',\n');
  return `${JSON.stringify(facts, null, 2).slice(0, -2)},\n  "steps": [\n${rows}\n  ]\n}\n`;
}
