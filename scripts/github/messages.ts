import { describeMachine } from '../../src/lib/domain/machine/machine.ts';
import { headlineOf } from '../../src/lib/domain/result/headline.ts';
import { problemText, type Problem } from '../../src/lib/domain/result/problem.ts';
import type { Run } from '../../src/lib/domain/result/schema.ts';

/** An indented code block, which nothing inside can end: no links, mentions or closing keywords. */
const quoted = (lines: string[]) => lines.join('\n').replace(/^/gm, '    ');

const flagged = (flags: string[]) =>
  flags.length > 0
    ? `Unusual, and worth a second look:\n\n${quoted(flags)}`
    : 'Nothing in it is unusual.';

export const refused = (problems: Problem[]) =>
  `This result cannot be added:\n\n${quoted(problems.map(problemText))}\n\nEdit the issue, and it will be checked again.`;

export const proposed = (pull: number, flags: string[]) =>
  `Thank you. The result is valid, and #${pull} adds it: it joins the gallery once a maintainer merges that. ${flagged(flags)}`;

export const TAKEN_BACK = 'Taken back: its issue no longer offers this run.';

export const pullOpening = (issue: number) => `Closes #${issue}.`;

export function pullBody(
  { result }: Run,
  flags: string[],
  issue: number,
  effects: string[]
): string {
  const { cpuName, kernel, environment, mitigations } = describeMachine(result.machine);
  const { ns, cycles } = headlineOf(result);
  const summary = Object.entries({
    syscall: `${ns} ns, ${cycles} cycles (${result.run.mode} run)`,
    processor: cpuName,
    kernel,
    environment,
    mitigations,
    instance: result.machine.environment.instance_type,
    ...result.submission
  }).flatMap(([label, value]) => (value ? `${label.padEnd(12)} ${value}` : []));
  return [
    `${pullOpening(issue)} The intake validated this self-reported result; docs/hosting.md says what to review.`,
    quoted(summary),
    `What it joins or changes:\n\n${quoted(effects)}`,
    flagged(flags)
  ].join('\n\n');
}
