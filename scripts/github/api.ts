export interface PullRequest {
  number: number;
  state: 'open' | 'closed';
  body: string | null;
  head: { ref: string };
  user: { login: string } | null;
}

const PAGE = 100;

function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. This script is for GitHub Actions.`);
  return value;
}

/** The few calls that the intake makes, to the repository whose workflow is running. */
export function connect() {
  const repository = required('GITHUB_REPOSITORY');
  const base = `${required('GITHUB_API_URL')}/repos/${repository}`;
  const headers = {
    accept: 'application/vnd.github+json',
    authorization: `Bearer ${required('GITHUB_TOKEN')}`,
    'content-type': 'application/json',
    'x-github-api-version': '2022-11-28'
  };

  async function call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    const signal = AbortSignal.timeout(30_000);
    const response = await fetch(base + path, {
      method,
      headers,
      body: JSON.stringify(body),
      signal
    });
    if (response.ok) return response.json();
    throw new Error(`${method} ${path} answered ${response.status}: ${await response.text()}`);
  }

  /** The newest first. */
  async function listPulls(filter: Record<string, string>, page = 1): Promise<PullRequest[]> {
    const query = new URLSearchParams({ ...filter, per_page: `${PAGE}`, page: `${page}` });
    const pulls = await call<PullRequest[]>('GET', `/pulls?${query}`);
    return pulls.length < PAGE ? pulls : [...pulls, ...(await listPulls(filter, page + 1))];
  }

  return {
    openPulls: () => listPulls({ state: 'open' }),
    pullsFrom: (branch: string) =>
      listPulls({ head: `${repository.split('/')[0]}:${branch}`, state: 'all' }),
    createPull: (pull: { title: string; body: string; head: string; base: string }) =>
      call<PullRequest>('POST', '/pulls', pull),
    editPull: (number: number, change: { body: string; state?: 'closed' }) =>
      call('PATCH', `/pulls/${number}`, change),
    comment: (issue: number, body: string) => call('POST', `/issues/${issue}/comments`, { body }),
    closeIssue: (issue: number) =>
      call('PATCH', `/issues/${issue}`, { state: 'closed', state_reason: 'not_planned' })
  };
}
