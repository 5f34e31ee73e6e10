import { readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';

/** A plain static host on loopback: files under `base`, and 404.html for everything else. */
export function serveFiles(directory: string, base: string, port: number): Promise<Server> {
  const files = sirv(directory, { gzip: true });
  const server = createServer((request, response) => {
    const notFound = () => {
      response.writeHead(404, { 'content-type': 'text/html' });
      response.end(readFileSync(join(directory, '404.html')));
    };
    if (!request.url?.startsWith(`${base}/`)) return notFound();
    request.url = request.url.slice(base.length);
    files(request, response, notFound);
  });
  return new Promise((resolve) => server.listen(port, '127.0.0.1', () => resolve(server)));
}
