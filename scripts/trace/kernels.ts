/** Fetches Debian's cloud kernels with a package list of its own, so the system is left alone. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Arch } from '../../src/lib/trace/schema.ts';
import { KERNELS, type Series } from '../../src/lib/trace/set.ts';
import { writeAtomically } from '../../src/lib/server/files.ts';
import { isInstalled } from './guest.ts';

const MIRROR = process.env.DEBIAN_MIRROR || 'http://deb.debian.org';
const KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg';
const DEBIAN_ARCH = { x86_64: 'amd64', aarch64: 'arm64' };

export const kernelFile = (cache: string, series: Series, arch: Arch) =>
  join(cache, `vmlinuz-${series}-${DEBIAN_ARCH[arch]}`);

export const missingToFetch = () =>
  [
    ...['apt-get', 'dpkg-deb', 'tar'].filter((program) => !isInstalled(program)),
    ...(existsSync(KEYRING) ? [] : ['debian-archive-keyring'])
  ].map((lack) => `${lack} is missing: it is needed to fetch Debian's kernels.`);

/** The newest signed image of the series. Since Debian 14 the image is in linux-binary-*. */
export function newestPackage(names: string[], series: string, arch: string): string | undefined {
  const wanted = new RegExp(
    `^linux-(image|binary)-${series.replace('.', '\\.')}\\.\\d[\\w.+-]*-cloud-${arch}$`
  );
  const images = names.filter((name) => wanted.test(name));
  const binaries = images.filter((name) => name.startsWith('linux-binary'));
  return (binaries.length > 0 ? binaries : images)
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .at(-1);
}

function sourcesOf(suite: string): string {
  const source = (archive: string, name: string) =>
    `deb [signed-by=${KEYRING} target=Packages] ${MIRROR}/${archive} ${name} main\n`;
  const updates = suite === 'sid' ? '' : source('debian-security', `${suite}-security`);
  return source('debian', suite) + updates;
}

export function fetchKernel(cache: string, series: Series, arch: Arch) {
  const { suite } = KERNELS.find((kernel) => kernel.series === series) as (typeof KERNELS)[number];
  mkdirSync(cache, { recursive: true });
  const work = mkdtempSync(join(cache, '.fetching-'));
  const settings = {
    'Dir::Etc::SourceList': join(work, 'sources.list'),
    'Dir::Etc::SourceParts': '-',
    'Dir::State::Lists': work,
    'Dir::State::Status': '/dev/null',
    'Dir::Cache': work,
    'APT::Architecture': DEBIAN_ARCH[arch],
    'APT::Architectures': DEBIAN_ARCH[arch]
  };
  const options = Object.entries(settings).flatMap(([name, value]) => ['-o', `${name}=${value}`]);
  const run = (program: string, args: string[]) =>
    execFileSync(program, args, { cwd: work, stdio: 'pipe', maxBuffer: Infinity });
  try {
    writeFileSync(settings['Dir::Etc::SourceList'], sourcesOf(suite));
    run('apt-get', [...options, 'update', '-qq', '--error-on=any']);
    const names = String(run('apt-cache', [...options, 'pkgnames', 'linux-'])).split('\n');
    const name = newestPackage(names, series, DEBIAN_ARCH[arch]);
    if (!name)
      throw new Error(
        `Debian ${suite} no longer has Linux ${series}. Put an image from snapshot.debian.org at ${kernelFile(cache, series, arch)}, or change KERNELS in src/lib/trace/set.ts.`
      );
    run('apt-get', [...options, 'download', '-qq', name]);
    const archive = readdirSync(work).find((file) => file.endsWith('.deb')) as string;
    const unpack = `dpkg-deb --fsys-tarfile "$0" | tar -xO --wildcards --occurrence '*/vmlinuz*'`;
    writeAtomically(kernelFile(cache, series, arch), run('sh', ['-c', unpack, archive]));
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
