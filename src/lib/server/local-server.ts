import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileProblem } from '../domain/result/problem.ts';
import type { Run } from '../domain/result/schema.ts';
import { liveData } from './live-data.ts';
import { isLive, loadPages, type Content } from './pages.ts';
import { receive } from './submissions.ts';

export interface ServerOptions {
  port: number;
  siteDir: string;
  resultsDir: string;
  /** Further results to show, which are never written. */
  bundledResultsDir?: string | null;
  /** The run just measured. */
  run: Run | null;
}

type Answer = Content & { status: number; headers?: Record<string, string> };

/** Any other name is a stranger's, pointed at loopback. The port may differ through `ssh -L`. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const json = (status: number, value: unknown): Answer => ({
  status,
  type: 'application/json',
  body: JSON.stringify(value)
});

const refusal = (status: number, message: string) =>
  json(status, { problems: [fileProblem(message)] });

const onlyBy = (allow: string): Answer => ({
  ...refusal(405, `Use ${allow}.`),
  headers: { allow }
});

function router({ siteDir, resultsDir, bundledResultsDir, run }: ServerOptions) {
  const pages = loadPages(siteDir);
  const data = liveData(
    [bundledResultsDir ?? [], resultsDir].flat(),
    { writable: true, run },
    bundledResultsDir ?? undefined
  );
  // An invalid file should stop the start, not the first visitor.
  data();

  return async (request: IncomingMessage): Promise<Answer> => {
    if (!OWN_HOST.test(request.headers.host ?? '')) {
      return refusal(403, 'This server answers only as 127.0.0.1 or localhost.');
    }
    const url = request.url ?? '';
    const [path = ''] = url.split('?');
    if (path === '/api/results') {
      return request.method === 'POST'
        ? json(...(await receive(request, resultsDir)))
        : onlyBy('POST');
    }
    if (request.method !== 'GET' && request.method !== 'HEAD') return onlyBy('GET, HEAD');
    const found = isLive(path) ? data().answer(path.slice('/data/'.length)) : pages.get(path);
    if (found) return { status: 200, ...found };
    if (path && pages.has(`${path}/`)) {
      return { ...json(308, null), headers: { location: `${path}/${url.slice(path.length)}` } };
    }
    return { ...refusal(404, 'Not found.'), ...pages.get('/404.html') };
  };
}

/** Serves the built site on loopback, with live data, and stores what its form submits. */
export async function startServer(options: ServerOptions) {
  const route = router(options);
  const server = createServer(async (request, response) => {
    const { status, type, body, headers } = await route(request).catch((error: Error): Answer => {
      console.error(error.message);
      return refusal(500, error.message);
    });
    response.writeHead(status, {
      'content-type': type.startsWith('text/') ? `${type}; charset=utf-8` : type,
      'content-length': Buffer.byteLength(body),
      'cache-control': 'no-cache',
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'SAMEORIGIN',
      ...headers
    });
    response.end(body);
  });
  await once(server.listen(options.port, '127.0.0.1'), 'listening');
  return { server, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}
