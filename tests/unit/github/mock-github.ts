/** A bare repository and an API on loopback, and the intake script run as the workflow runs it. */
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';

export const form = parse(readFileSync('.github/ISSUE_TEMPLATE/result.yml', 'utf8'));
const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
const script = resolve('scripts/github/intake.ts');
const outDir = resolve('.syscost/test-intake');
await build({
  configFile: false,
  publicDir: false,
  logLevel: 'error',
  ssr: { noExternal: true },
  build: { ssr: script, outDir }
});
let deliveries = 0;
const gitEnv = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null' };

/** What GitHub makes of the filled form: a heading a field, and a task a box. */
export const issueBody = (text, ticked = true) =>
  form.body
    .filter(({ type }) => type !== 'markdown')
    .map(({ attributes: { label, options } }) => {
      const value = options ? `- [${ticked ? 'X' : ' '}] ${options[0].label}` : text;
      return `### ${label}\r\n\r\n${value}`;
    })
    .join('\r\n\r\n');

function answer(state, method, url, body) {
  const route = `${method} ${url.pathname.replace('/repos/example/syscalls', '')}`;
  const number = Number(/\d+/.exec(route)?.[0]);
  switch (route.replace(/\d+/, 'N')) {
    case 'GET /pulls': {
      const { head, state: wanted, page = 1, per_page = 30 } = Object.fromEntries(url.searchParams);
      const found = state.pulls
        .filter((pull) => !head || `example:${pull.head.ref}` === head)
        .filter((pull) => wanted === 'all' || pull.state === 'open');
      return [200, found.reverse().slice((page - 1) * per_page, page * per_page)];
    }
    case 'POST /pulls':
      if (state.pullsForbidden) return [403, { message: 'GitHub Actions is not permitted' }];
      state.pulls.push({
        ...body,
        head: { ref: body.head },
        user: { login: 'github-actions[bot]' },
        number: 100 + state.pulls.length,
        state: 'open'
      });
      return [201, state.pulls.at(-1)];
    case 'PATCH /pulls/N':
      return [200, Object.assign(state.pulls[number - 100], body)];
    case 'GET /issues/N':
      return state.issue;
    case 'POST /issues/N/comments':
      return [201, state.comments.push(body.body)];
    case 'PATCH /issues/N':
      return [200, state.closed.push(number)];
    default:
      return [404, { message: 'Not Found' }];
  }
}

export async function mockGitHub(prepare = (resultsDir) => void resultsDir) {
  const folder = mkdtempSync(join(tmpdir(), 'github-'));
  const git = (cwd, ...args) =>
    execFileSync('git', args, { cwd: join(folder, cwd), env: gitEnv, stdio: 'pipe' }).toString();
  mkdirSync(join(folder, 'seed'));
  prepare(join(folder, 'seed/results'));
  git('seed', 'init', '-b', 'main');
  git('seed', 'add', '.');
  git(
    'seed',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--allow-empty',
    '-m',
    'Start'
  );
  git('.', 'clone', '--bare', 'seed', 'remote.git');

  const state = { pulls: [], comments: [], closed: [], pullsForbidden: false };
  const api = createServer(async (request, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString() || 'null');
    const [status, value] =
      request.headers.authorization === 'Bearer test-token'
        ? answer(state, request.method, new URL(request.url, 'http://127.0.0.1'), body)
        : [401, {}];
    response.writeHead(status).end(JSON.stringify(value));
  }).listen(0, '127.0.0.1');
  await once(api, 'listening');
  onTestFinished(() => {
    api.close();
    rmSync(folder, { recursive: true });
  });

  /** Runs the script in a new shallow checkout, and gives its exit code. `now` is the API's answer for the issue. */
  async function deliver(body, { number = 7, issueState = 'open', now, ...rest } = {}) {
    const cwd = mkdtempSync(join(folder, 'checkout-'));
    git('.', 'clone', '--depth=1', `file://${folder}/remote.git`, cwd);
    const event = {
      action: 'opened',
      issue: {
        number,
        state: issueState,
        title: '$(touch title)',
        body,
        labels: [],
        user: { login: 'example' }
      },
      repository: { full_name: 'example/syscalls', default_branch: 'main' },
      ...rest
    };
    state.issue = now ?? [200, event.issue];
    writeFileSync(join(folder, 'event.json'), JSON.stringify(event));
    const env = {
      ...gitEnv,
      GITHUB_API_URL: `http://127.0.0.1:${api.address().port}`,
      GITHUB_EVENT_PATH: join(folder, 'event.json'),
      GITHUB_REPOSITORY: 'example/syscalls',
      GITHUB_TOKEN: 'test-token'
    };
    // tsx takes a second to start, so all but the first run the same code from a bundle.
    const args = deliveries++ ? [join(outDir, 'intake.js')] : ['--import', tsx, script];
    return (await once(execFile(process.execPath, args, { cwd, env }), 'close'))[0];
  }

  return { state, deliver, remote: (...args) => git('remote.git', ...args) };
}
