// Run by .github/workflows/intake.yml in a checkout: answers one "Submit a result" issue.
import { readFileSync } from 'node:fs';
import { effectOf } from '../../src/lib/domain/crowd/effect.ts';
import { summariseAll, withPin } from '../../src/lib/domain/crowd/summary.ts';
import { fileProblem } from '../../src/lib/domain/result/problem.ts';
import { readResult, type Reading } from '../../src/lib/domain/result/read.ts';
import type { Run } from '../../src/lib/domain/result/schema.ts';
import { readPin } from '../../src/lib/server/pin.ts';
import { gatherRuns, outcomeOfStoring } from '../../src/lib/server/store.ts';
import { withdrawnProblem } from '../../src/lib/domain/result/withdrawal.ts';
import { connect, type PullRequest } from './api.ts';
import { BOT, deleteBranch, pushRun } from './git.ts';
import { proposed, pullBody, pullOpening, refused, TAKEN_BACK } from './messages.ts';

interface IssueEvent {
  action: string;
  changes?: { body?: { from: string | null } };
  issue: { number: number; body: string | null };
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

const github = connect();
const { action, changes, issue, repository }: IssueEvent = JSON.parse(
  readFileSync(process.env.GITHUB_EVENT_PATH ?? '', 'utf8')
);

const branchOf = (run: Run) => `result/${run.id}`;
const isForThisIssue = ({ body }: PullRequest) => body?.startsWith(pullOpening(issue.number));

/** Closes this issue's earlier pull requests, erases their name and note, and gives their numbers. */
async function takeBackAllBut(offered: Run | null): Promise<number[]> {
  const stale = (await github.openPulls())
    .filter((pull) => pull.user?.login === BOT && isForThisIssue(pull))
    .filter(({ head }) => !offered || head.ref !== branchOf(offered));
  for (const { number, head } of stale) {
    await github.editPull(number, { state: 'closed', body: TAKEN_BACK });
    deleteBranch(head.ref);
  }
  return stale.map(({ number }) => number);
}

async function propose(run: Run, flags: string[]): Promise<Reply> {
  const head = branchOf(run);
  // GitHub will not reopen a pull request whose branch was made again, so such a run gets a new one.
  const earlier = (await github.pullsFrom(head)).find(({ body }) => body !== TAKEN_BACK);
  if (earlier?.state === 'closed') {
    return { text: `This run was already reviewed in #${earlier.number}.`, close: true };
  }
  // Only the issue that proposed a run may change its name and note.
  if (earlier && !isForThisIssue(earlier)) {
    return { text: `This run is already waiting for review in #${earlier.number}.`, close: true };
  }
  const gallery = withPin(summariseAll(gatherRuns('results').runs), readPin('results'));
  const body = pullBody(run, flags, issue.number, effectOf(run, gallery).sentences);
  pushRun(run, head, issue.number);
  if (earlier) await github.editPull(earlier.number, { body });
  const base = repository.default_branch;
  const pull =
    earlier ?? (await github.createPull({ title: `Add result ${run.id}`, body, head, base }));
  return { text: proposed(pull.number, flags) };
}

async function replyTo(reading: Reading, text: string): Promise<Reply> {
  if (!reading.ok) return { text: refused(ATTACHMENT.test(text) ? [ATTACHED] : reading.problems) };
  if (!CONSENT.test(text)) return { text: refused([NO_CONSENT]) };
  const { run, flags } = reading;
  switch (outcomeOfStoring('results', run)) {
    case 'withdrawn':
      return { text: withdrawnProblem(run.id).message, close: true };
    case 'duplicate':
      return { text: `This run is already in the gallery, as ${run.id}. Thank you.`, close: true };
    case 'stored':
      return propose(run, flags);
  }
}

async function answer() {
  // A job that waited, or is run again, has an old event. Consent may have been withdrawn since.
  const current = await github.issue(issue.number);
  const [text, isOpen] = [current?.body ?? '', current?.state === 'open'];
  const reading = readResult(text.replace(HEADING, ''));
  const closed = await takeBackAllBut(
    isOpen && reading.ok && CONSENT.test(text) ? reading.run : null
  );
  if (!isOpen) return;
  const reply = await replyTo(reading, text);
  const notes = closed.map(
    (number) => `#${number} is closed: this issue no longer offers its run.`
  );
  await github.comment(issue.number, [reply.text, ...notes].join('\n\n'));
  if (reply.close) await github.closeIssue(issue.number);
}

const isSubmission = [issue.body, changes?.body?.from].some((body) => HEADING.test(body ?? ''));
if (isSubmission && (action !== 'edited' || changes?.body)) {
  await answer().catch(async (error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
    await github.comment(issue.number, FAILED);
  });
}
