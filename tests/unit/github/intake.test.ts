import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readResult } from '../../../src/lib/domain/result/read.ts';
import { storeRun, withdrawRun } from '../../../src/lib/server/store.ts';
import { issueFor, MAX_ADDRESS_LENGTH } from '../../../src/lib/pages/submit/github.ts';
import { makeRun } from '../../fixtures/generate.ts';
import { form, issueBody, mockGitHub } from './mock-github.ts';

const note = '`touch x` $(touch y) @everyone fixes #1';
const quickRun = (options) => makeRun({ mode: 'quick', ...options });
const run = quickRun({ note });
const branch = `result/${run.id}`;
const file = `results/measured/${run.id}.json`;
const edit = { action: 'edited', changes: { body: { from: '' } } };

const field = form.body.find(({ type }) => type === 'textarea').id;
const prefilled = (each) =>
  new URL(issueFor('example/syscalls', each).address).searchParams.get(field);
const outsideCode = (markdown) => markdown.replace(/^ {4}.*$/gm, '');
const branches = (remote) => remote('branch', '--format=%(refname:short)').trim().split('\n');

test('the form’s address becomes a pull request of one file, and an answer', async () => {
  const { state, deliver, remote } = await mockGitHub();
  expect(await deliver(issueBody(prefilled(run)))).toBe(0);
  expect(remote('diff', '--name-status', 'main', branch)).toBe(`A\t${file}\n`);
  expect(readResult(remote('show', `${branch}:${file}`)).run).toEqual(run);
  expect(state.pulls).toMatchObject([
    { head: { ref: branch }, base: 'main', title: `Add result ${run.id}` }
  ]);
  expect(state.pulls[0].body).toMatch(/^Closes #7\./);
  expect(state.pulls[0].body).toContain(note);
  expect(outsideCode(state.pulls[0].body)).not.toContain('@everyone');
  expect(state.comments).toEqual([expect.stringContaining('#100 adds it')]);
});

test('only the issue that proposed a run can change it, until it has been reviewed', async () => {
  const { state, deliver, remote } = await mockGitHub();
  await deliver(issueBody(JSON.stringify(run.result, null, 2)));
  await deliver(issueBody(prefilled(quickRun({ note: 'corrected' }))), edit);
  await deliver(issueBody(prefilled(quickRun({ note: 'by a stranger' }))), { number: 8 });
  expect(remote('show', `${branch}:${file}`)).toContain('corrected');
  expect(state.pulls).toMatchObject([{ body: expect.stringContaining('corrected') }]);
  expect(state.comments.at(-1)).toContain('already waiting for review in #100');
  state.pulls[0].state = 'closed';
  await deliver(issueBody(prefilled(run)), { number: 9 });
  expect(state.comments.at(-1)).toContain('already reviewed in #100');
  expect(state.closed).toEqual([8, 9]);
});

test('an issue keeps open only the pull request of the run that it now offers', async () => {
  const { state, deliver, remote } = await mockGitHub();
  const other = quickRun({ seed: 3 });
  const open = () =>
    state.pulls.filter((pull) => pull.state === 'open').map(({ head }) => head.ref);
  await deliver(issueBody(prefilled(run)));
  await deliver(issueBody(prefilled(other)), edit);
  expect([open(), branches(remote)]).toEqual([
    [`result/${other.id}`],
    ['main', `result/${other.id}`]
  ]);
  expect(state.pulls[0].body).not.toContain(note);
  expect(state.comments.at(-1)).toContain('#100 is closed');

  // A run that its owner took back was not declined.
  await deliver(issueBody(prefilled(run)), edit);
  expect(open()).toEqual([branch]);
});

test.each([
  ['unticking the box', issueBody(prefilled(run), false), edit],
  ['emptying the issue', null, { ...edit, changes: { body: { from: issueBody('') } } }],
  ['closing the issue', issueBody(prefilled(run)), { action: 'closed', issueState: 'closed' }]
])('%s closes its pull request, and no one else’s', async (_, body, event) => {
  const { state, deliver, remote } = await mockGitHub();
  await deliver(issueBody(prefilled(run)));
  // Enough to push it off the first page.
  const byHand = { ...state.pulls[0], user: { login: 'example' } };
  state.pulls.push(...Array.from({ length: 100 }, (_, at) => ({ ...byHand, number: 101 + at })));
  expect(await deliver(body, event)).toBe(0);
  expect(state.pulls.filter((pull) => pull.state === 'closed')).toMatchObject([{ number: 100 }]);
  expect(branches(remote)).toEqual(['main']);
});

test.each([
  ['unticked', [200, { state: 'open', body: issueBody(prefilled(run), false) }]],
  ['closed', [200, { state: 'closed', body: issueBody(prefilled(run)) }]],
  ['deleted', [410, {}]],
  ['transferred', [301, {}]]
])('an old event publishes nothing once its issue is %s', async (_, now) => {
  const { state, deliver, remote } = await mockGitHub();
  expect(await deliver(issueBody(prefilled(run)), { now })).toBe(0);
  expect([branches(remote), state.pulls]).toEqual([['main'], []]);
});

test('an old event proposes the note that its issue has now', async () => {
  const { deliver, remote } = await mockGitHub();
  const body = issueBody(`${prefilled(quickRun({ note: 'corrected' }))}\r\nThanks`);
  await deliver(issueBody(prefilled(run)), { now: [200, { state: 'open', body }] });
  expect(remote('show', `${branch}:${file}`)).toContain('corrected');
});

test('what cannot be added is told why, and pushes nothing', async () => {
  const withdrawn = quickRun({ seed: 2 });
  const { state, deliver, remote } = await mockGitHub((results) => {
    storeRun(results, run);
    withdrawRun(results, withdrawn.id);
  });
  const cases = [
    [
      issueBody(JSON.stringify({ ...run.result, method: '\n@everyone' })),
      'method: must be a number'
    ],
    [issueBody(prefilled(run), false), 'CC0 is not ticked'],
    [issueBody('[a.json](https://github.com/user-attachments/files/1/a.json)'), 'Attachments'],
    [issueBody(prefilled(run)), 'already in the gallery'],
    [issueBody(prefilled(withdrawn)), 'withdrawn for good']
  ];
  for (const [body, reason] of cases) {
    expect(await deliver(body)).toBe(0);
    expect(state.comments.at(-1)).toContain(reason);
  }
  expect(outsideCode(state.comments[0])).not.toContain('@everyone');
  expect([branches(remote), state.pulls]).toEqual([['main'], []]);
});

test('another kind of issue, or a changed title, gets no answer', async () => {
  const { state, deliver } = await mockGitHub();
  expect(await deliver(null)).toBe(0);
  expect(await deliver(issueBody(prefilled(run)), { ...edit, changes: { title: {} } })).toBe(0);
  expect(state.comments).toEqual([]);
});

test('if GitHub refuses the pull request, the issue is told and a second attempt succeeds', async () => {
  const { state, deliver } = await mockGitHub();
  state.pullsForbidden = true;
  expect(await deliver(issueBody(prefilled(run)))).toBe(1);
  expect(state.comments[0]).toContain('no fault of yours');
  state.pullsForbidden = false;
  expect(await deliver(issueBody(prefilled(run)))).toBe(0);
  expect(state.pulls).toHaveLength(1);
});

test('a quick run fills the form in, and a full one is pasted instead', () => {
  expect(prefilled(run)).toBe(issueFor('example/syscalls', run).toPaste);
  const large = makeRun({ mode: 'full' });
  const { address, toPaste } = issueFor('example/syscalls', large);
  expect(toPaste.length).toBeGreaterThan(MAX_ADDRESS_LENGTH);
  expect(address.length).toBeLessThan(MAX_ADDRESS_LENGTH);
  expect(readdirSync('.github/ISSUE_TEMPLATE')).toContain(
    new URL(address).searchParams.get('template')
  );
  expect(readResult(issueBody(toPaste)).run.id).toBe(large.id);
});

test.each(readdirSync('.github/workflows'))(
  '%s states its permissions and expands nothing into a shell',
  (name) => {
    const workflow = parse(readFileSync(`.github/workflows/${name}`, 'utf8'));
    expect(JSON.stringify(workflow.on)).not.toContain('pull_request_target');
    expect(Object.values(workflow.permissions)).not.toContain('write');
    const commands = Object.values(workflow.jobs).flatMap(({ steps }) =>
      steps.flatMap(({ run }) => run ?? [])
    );
    expect(commands.join()).not.toContain('${{');
  }
);
