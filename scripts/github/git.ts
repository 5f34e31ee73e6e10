import { execFileSync } from 'node:child_process';
import type { Run } from '../../src/lib/domain/result/schema.ts';
import { storeRun } from '../../src/lib/server/store.ts';

export const BOT = 'github-actions[bot]';
const AUTHOR = [
  '-c',
  `user.name=${BOT}`,
  '-c',
  `user.email=41898282+${BOT}@users.noreply.github.com`
];

const git = (...args: string[]) => execFileSync('git', [...AUTHOR, ...args], { stdio: 'pipe' });

/** Makes `branch` the checkout plus this one file. Only the id, which is our hash, reaches git. */
export function pushRun(run: Run, branch: string, issue: number) {
  storeRun('results', run);
  git('add', '--', `results/measured/${run.id}.json`);
  git('commit', '-m', `Add result ${run.id}`, '-m', `Submitted in #${issue}, under CC0.`);
  // The branch may be left from an earlier edit of the issue, or from an attempt that failed.
  git('push', '--force', 'origin', `HEAD:refs/heads/${branch}`);
}

export const deleteBranch = (branch: string) => git('push', 'origin', `:refs/heads/${branch}`);
