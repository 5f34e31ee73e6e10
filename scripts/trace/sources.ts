/** Notes where each traced function is defined in its kernel's release, for the links to it. */
import { group } from 'd3-array';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../../src/lib/server/files.ts';
import { loadTraces, sourcesFile } from '../../src/lib/server/traces.ts';
import { plainName } from '../../src/lib/domain/trace/align.ts';
import { upstreamVersion } from '../../src/lib/domain/trace/names.ts';
import type { Arch, Trace } from '../../src/lib/domain/trace/schema.ts';
import { inKernel, stepsOf } from '../../src/lib/domain/trace/steps.ts';
import { findDefinitions } from './definitions.ts';
import { fetchSource } from './kernels.ts';

const ARCH_FOLDERS = { x86_64: 'arch/x86', aarch64: 'arch/arm64' };
const COMMON = [
  'kernel',
  'mm',
  'lib',
  'security',
  'fs',
  'net',
  'drivers/char',
  'drivers/base/power',
  'include/linux'
];
/** These files define the same names again, for configurations that we do not trace. */
const OTHER_BUILDS =
  /_32\.|nommu|tiny|\/(um|boot|kvm|xen|purgatory|vdso\w*|kasan|kmsan|tools)\/|^(fs|net)\/(?!notify|ext4|jbd2|core|ipv4|unix)\w+\/|_rt\.|rtmutex|blk-cgroup|lib\/string\.c|\/slob\.c/;

function definitionsIn(tree: string, traces: Trace[], arch: Arch) {
  const names = traces
    .filter((trace) => trace.arch === arch)
    .flatMap((trace) => stepsOf(trace).filter((step) => inKernel(arch, step)))
    .map((step) => plainName(step.function));
  const files = [ARCH_FOLDERS[arch], ...COMMON]
    .flatMap((folder) =>
      readdirSync(join(tree, folder), { recursive: true }).map((name) => `${folder}/${name}`)
    )
    .filter((path) => /\.[chS]$/.test(path) && !OTHER_BUILDS.test(path))
    .sort()
    .map((path) => ({ path, text: readFileSync(join(tree, path), 'latin1') }));
  return findDefinitions([...new Set(names)].sort(), files);
}

export function noteSources(folder: string, cache: string) {
  const traces = [...loadTraces(folder).values()];
  for (const [version, its] of group(traces, ({ kernel }) => kernel.version)) {
    if (!version) continue;
    console.error(`Finding the functions of Linux ${upstreamVersion(version)} in its source…`);
    const archive = join(cache, `linux-${upstreamVersion(version)}.tar.xz`);
    if (!existsSync(archive)) fetchSource(cache, version, archive);
    const tree = mkdtempSync(join(cache, '.source-'));
    try {
      const folders = [...Object.values(ARCH_FOLDERS), ...COMMON].map((name) => `*/${name}`);
      const options = ['--strip-components=1', '--wildcards', '--no-wildcards-match-slash'];
      execFileSync('tar', ['-xf', archive, '-C', tree, ...options, ...folders]);
      const places = [...new Set(its.map(({ arch }) => arch))].map((arch) => [
        arch,
        definitionsIn(tree, its, arch)
      ]);
      const text = JSON.stringify(Object.fromEntries(places), null, 2);
      writeAtomically(sourcesFile(folder, version), `${text}\n`);
    } finally {
      rmSync(tree, { recursive: true, force: true });
    }
  }
}
