// Run by .github/workflows/intake.yml in a checkout: answers one "Submit a result" issue.
import { readFileSync } from 'node:fs';
import { effectOf } from '../../src/lib/domain/crowd/effect.ts';
import { summariseAll, withPin } from '../../src/lib/domain/crowd/summary.ts';
import { fileProblem } from '../../src/lib/domain/result/problem.ts';
import { readResult } from '../../src/lib/domain/result/read.ts';
import type { Run } from '../../src/lib/domain/result/schema.ts';
import { readPin } from '../../src/lib/server/pin.ts';
import { gatherRuns, outcomeOfStoring } from '../../src/lib/server/store.ts';
import { withdrawnProblem } from '../../src/lib/domain/result/withdrawal.ts';
import { connect, type GitHub } from './api.ts';
import { pushRun } from './git.ts';
import { proposed, pullBody, pullOpening, refused } from './messages.ts';

interface IssueEvent {
  action: string;
  changes?: { body?: unknown };
  issue: { number: number; state: string; body: string | null };
  repository: { default_branch: string };
}

interface Reply {
  text: string;
  /** Nothing is left for anyone to do. */
  close?: true;
}

/** GitHub writes a form as a heading a field, and a ticked box as a task. */
const HEADING = /^### syscost result\s*$/m;
const CONSENT = /^- \[x\] .*\bCC0\b/im;
const ATTACHMENT = /\]\(https:\/\/github\.com\/user-attachments\//;

const ATTACHED = fileProblem('Attachments are not read. Paste the text of the file instead.');
const NO_CONSENT = fileProblem('The box that dedicates the result under CC0 is not ticked.');
const FAILED =
  'The result could not be processed, through no fault of yours. A maintainer can see why in the log of the Intake workflow, and run it again.';

function isSubmission({ action, changes, issue }: IssueEvent): boolean {
  const isNewText = action === 'opened' || Boolean(changes?.body);
  return isNewText && issue.state === 'open' && HEADING.test(issue.body ?? '');
}

async function propose(
  run: Run,
  flags: string[],
  event: IssueEvent,
  github: GitHub
): Promise<Reply> {
  const issue = event.issue.number;
  const head = `result/${run.id}`;
  const earlier = await github.findPull(head);
  if (earlier?.state === 'closed') {
    return { text: `This run was already reviewed in #${earlier.number}.`, close: true };
  }
  // Only the issue that proposed a run may change its name and note.
  if (earlier && !earlier.body?.startsWith(pullOpening(issue))) {
    return { text: `This run is already waiting for review in #${earlier.number}.`, close: true };
  }
  const gallery = withPin(summariseAll(gatherRuns('results').runs), readPin('results'));
  const body = pullBody(run, flags, issue, effectOf(run, gallery).sentences);
  pushRun(run, head, issue);
  if (earlier) await github.editPull(earlier.number, body);
  const base = event.repository.default_branch;
  const pull =
    earlier ?? (await github.openPull({ title: `Add result ${run.id}`, body, head, base }));
  return { text: proposed(pull.number, flags) };
}

async function replyTo(event: IssueEvent, github: GitHub): Promise<Reply> {
  const body = event.issue.body ?? '';
  const reading = readResult(body.replace(HEADING, ''));
  if (!reading.ok) return { text: refused(ATTACHMENT.test(body) ? [ATTACHED] : reading.problems) };
  if (!CONSENT.test(body)) return { text: refused([NO_CONSENT]) };
  const { run, flags } = reading;
  switch (outcomeOfStoring('results', run)) {
    case 'withdrawn':
      return { text: withdrawnProblem(run.id).message, close: true };
    case 'duplicate':
      return { text: `This run is already in the gallery, as ${run.id}. Thank you.`, close: true };
    case 'stored':
      return propose(run, flags, event, github);
  }
}

const github = connect();
const event: IssueEvent = JSON.parse(readFileSync(process.env.GITHUB_EVENT_PATH ?? '', 'utf8'));

if (isSubmission(event)) {
  const reply = await replyTo(event, github).catch((error: Error): Reply => {
    console.error(error.message);
    process.exitCode = 1;
    return { text: FAILED };
  });
  await github.comment(event.issue.number, reply.text);
  if (reply.close) await github.closeIssue(event.issue.number);
}
