export interface PullRequest {
  number: number;
  state: 'open' | 'closed';
  body: string | null;
  head: { ref: string };
  user: { login: string } | null;
}

interface Issue {
  state: 'open' | 'closed';
  body: string | null;
}

/** GitHub's answers for an issue that was transferred to another repository, or deleted. */
const GONE = [301, 404, 410];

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

  const request = (path: string, options: RequestInit) =>
    fetch(base + path, { ...options, headers, signal: AbortSignal.timeout(30_000) });

  async function answerOf<Answer>(response: Response): Promise<Answer> {
    if (response.ok) return response.json();
    throw new Error(`${response.url} answered ${response.status}: ${await response.text()}`);
  }

  const call = async <Answer>(method: string, path: string, body?: object) =>
    answerOf<Answer>(await request(path, { method, body: JSON.stringify(body) }));

  /** The newest first. */
  async function listPulls(filter: Record<string, string>, page = 1): Promise<PullRequest[]> {
    const query = new URLSearchParams({ ...filter, per_page: `${PAGE}`, page: `${page}` });
    const pulls = await call<PullRequest[]>('GET', `/pulls?${query}`);
    return pulls.length < PAGE ? pulls : [...pulls, ...(await listPulls(filter, page + 1))];
  }

  return {
    /** Null if the issue is no longer in this repository. */
    async issue(number: number): Promise<Issue | null> {
      const response = await request(`/issues/${number}`, { redirect: 'manual' });
      return GONE.includes(response.status) ? null : answerOf<Issue>(response);
    },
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
