/** Fetches Debian's cloud kernels with a package list of its own, so the system is left alone. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kernelSeries } from '../../src/lib/domain/machine/versions.ts';
import type { Arch } from '../../src/lib/domain/trace/schema.ts';
import { KERNELS, type Series } from '../../src/lib/domain/trace/set.ts';
import { writeAtomically } from '../../src/lib/server/files.ts';
import { isInstalled } from './guest.ts';

const MIRROR = process.env.DEBIAN_MIRROR || 'http://deb.debian.org';
const KEYRING = '/usr/share/keyrings/debian-archive-keyring.gpg';
const QUIET = { stdio: 'pipe', maxBuffer: Infinity } as const;
const DEBIAN_ARCH = { x86_64: 'amd64', aarch64: 'arm64' };

export const kernelFile = (cache: string, series: Series, arch: Arch) =>
  join(cache, `vmlinuz-${series}-${DEBIAN_ARCH[arch]}`);

export const missingToFetch = () =>
  [
    ...['apt-get', 'dpkg-deb', 'tar', 'xz'].filter((program) => !isInstalled(program)),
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

interface Apt {
  run(program: 'apt-get' | 'apt-cache', ...args: string[]): string;
  /** One file of the package that was downloaded. */
  unpack(pattern: string): Buffer;
}

const UNPACK = 'dpkg-deb --fsys-tarfile ./*.deb | tar -xO --wildcards --occurrence "$0"';

function withApt(cache: string, series: string, arch: Arch, use: (apt: Apt) => void) {
  const suite = KERNELS.find((kernel) => kernel.series === series)?.suite ?? 'sid';
  mkdirSync(cache, { recursive: true });
  const work = mkdtempSync(join(cache, '.fetching-'));
  const settings = {
    'Dir::Etc::SourceList': join(work, 'sources.list'),
    'Dir::Etc::SourceParts': '-',
    'Dir::State::Lists': join(work, 'lists'),
    'Dir::State::Status': '/dev/null',
    'Dir::Cache': work,
    'APT::Architecture': DEBIAN_ARCH[arch],
    'APT::Architectures': DEBIAN_ARCH[arch]
  };
  const options = Object.entries(settings).flatMap(([name, value]) => ['-o', `${name}=${value}`]);
  const apt: Apt = {
    run: (program, ...args) =>
      String(execFileSync(program, [...options, ...args], { cwd: work, ...QUIET })),
    unpack: (pattern) => execFileSync('sh', ['-c', UNPACK, pattern], { cwd: work, ...QUIET })
  };
  try {
    mkdirSync(settings['Dir::State::Lists']);
    writeFileSync(settings['Dir::Etc::SourceList'], sourcesOf(suite));
    apt.run('apt-get', 'update', '-qq', '--error-on=any');
    use(apt);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

export function fetchKernel(cache: string, series: Series, arch: Arch) {
  const file = kernelFile(cache, series, arch);
  withApt(cache, series, arch, ({ run, unpack }) => {
    const names = run('apt-cache', 'pkgnames', 'linux-').split('\n');
    const name = newestPackage(names, series, DEBIAN_ARCH[arch]);
    if (!name)
      throw new Error(
        `Debian no longer has Linux ${series}. Put an image from snapshot.debian.org at ${file}, or change KERNELS in src/lib/domain/trace/set.ts.`
      );
    run('apt-get', 'download', '-qq', name);
    writeAtomically(file, unpack('*/vmlinuz*'));
  });
}

export function fetchSource(cache: string, version: string, file: string) {
  const series = kernelSeries(version);
  withApt(cache, series, 'x86_64', ({ run, unpack }) => {
    run('apt-get', 'download', '-qq', `linux-source-${series}=${version}`);
    writeAtomically(file, unpack(`*/linux-source-${series}.tar.xz`));
  });
}
