import { lookup } from 'mrmime';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { TRACES } from '../data/trace-files.ts';

export interface Content {
  type: string;
  body: string | Uint8Array;
}

/** No submission changes the traces, so they are served as they were built. */
export const isLive = (address: string) =>
  address.startsWith('/data/') && !address.startsWith(`/data/${TRACES}`);

/**
 * The built site by address, without the data that is answered live. It is held in memory, so no
 * request can name a path on disk, and a later build cannot pull files from under a reader.
 */
export function loadPages(siteDir: string): Map<string, Content> {
  const pages = new Map<string, Content>();
  for (const name of readdirSync(siteDir, { recursive: true, encoding: 'utf8' })) {
    const address = `/${name.split(sep).join('/')}`;
    const file = join(siteDir, name);
    if (isLive(address) || !statSync(file).isFile()) continue;
    const content = { type: lookup(name) ?? 'application/octet-stream', body: readFileSync(file) };
    pages.set(address, content).set(address.replace(/\/index\.html$/, '/'), content);
  }
  return pages;
}
