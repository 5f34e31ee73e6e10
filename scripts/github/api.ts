export interface PullRequest {
  number: number;
  state: 'open' | 'closed';
  body: string | null;
}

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

  return {
    /** The latest one from this branch, open or not. */
    async findPull(branch: string): Promise<PullRequest | undefined> {
      const head = `${repository.split('/')[0]}:${branch}`;
      const query = new URLSearchParams({ head, state: 'all' });
      return (await call<PullRequest[]>('GET', `/pulls?${query}`))[0];
    },
    openPull: (pull: { title: string; body: string; head: string; base: string }) =>
      call<PullRequest>('POST', '/pulls', pull),
    editPull: (number: number, body: string) => call('PATCH', `/pulls/${number}`, { body }),
    comment: (issue: number, body: string) => call('POST', `/issues/${issue}/comments`, { body }),
    closeIssue: (issue: number) =>
      call('PATCH', `/issues/${issue}`, { state: 'closed', state_reason: 'not_planned' })
  };
}

export type GitHub = ReturnType<typeof connect>;
