// What the site serves under download/: the benchmark's source, any static binaries, and their sums.
import { gzipSync } from 'fflate';
import { createTar } from 'nanotar';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

const SOURCE =
  /^(Makefile|[\w-]+\.(sh|awk|1|md)|(src|tests|guest)\/[\w/-]+\.(c|h|sh|txt)|runtimes\/\w+\.\w+)$/;

/** As `uname -m` spells them, so that a pasted line can choose. */
const ARCHITECTURES = ['x86_64', 'aarch64'];

/** The same sources give the same bytes: a fixed order, date, owner and mode. */
function sourceArchive(): Uint8Array {
  const sources = readdirSync('native-bench', { recursive: true, encoding: 'utf8' })
    .map((name) => name.split(sep).join('/'))
    .filter((name) => SOURCE.test(name))
    .sort()
    .map((name) => ({ name, from: join('native-bench', name) }));
  const files = [{ name: 'LICENSE', from: 'LICENSE' }, ...sources].map(({ name, from }) => ({
    name: `syscost-source/${name}`,
    data: readFileSync(from),
    attrs: { mode: name.endsWith('.sh') ? '755' : '644' }
  }));
  const attrs = { mtime: Date.UTC(2026, 0, 1), uid: 0, gid: 0, user: '', group: '' };
  return gzipSync(createTar(files, { attrs }), { level: 9, mtime: 0 });
}

function binaries(folder = process.env.BINARIES_DIR): [string, Uint8Array][] {
  if (!folder) return [];
  const names = ARCHITECTURES.map((arch) => `syscost-${arch}`);
  const present = names.filter((name) => existsSync(join(folder, name)));
  if (present.length === 0) throw new Error(`BINARIES_DIR holds neither ${names.join(' nor ')}.`);
  return present.map((name) => [name, readFileSync(join(folder, name))]);
}

const files = () => new Map([['syscost.tar.gz', sourceArchive()], ...binaries()]);

/** The SHA-256 of each file on offer, by name. */
export const checksums = (): Record<string, string> =>
  Object.fromEntries(
    [...files()].map(([name, bytes]) => [name, createHash('sha256').update(bytes).digest('hex')])
  );

export function downloads(): Map<string, Uint8Array> {
  const lines = Object.entries(checksums()).map(([name, sum]) => `${sum}  ${name}\n`);
  return files().set('sha256sums.txt', Buffer.from(lines.join('')));
}
