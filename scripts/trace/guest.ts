/** Builds a guest's programs, and boots it paused with a debugger's socket. */
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { machine } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Arch } from '../../src/lib/domain/trace/schema.ts';
import { GuestGone, Stub } from './gdb.ts';
import { readSymbols, type Symbols } from './symbols.ts';

const SOURCES = fileURLToPath(new URL('../../native-bench/guest/', import.meta.url));

const SKIPPED = [
  ...['tracer_init_tracefs', 'trace_eval_init', 'init_kprobe_trace', 'jent_mod_init'],
  ...['load_system_certificate_list', 'param_sysfs_builtin_init', 'slab_sysfs_init']
];

/** None of these changes a call's path. */
const COMMAND_LINE = [
  // These give the same addresses at every boot.
  'nokaslr norandmaps',
  // With one CPU, the kernel would patch its locks away.
  'noreplace-smp',
  // The vDSO needs the time-stamp counter, which a guest that is often paused would give up on.
  'tsc=reliable tsc_early_khz=2000000 clocksource=tsc no_timer_check',
  // These make the boot quicker.
  `cryptomgr.notests initcall_blacklist=${SKIPPED.join()}`
].join(' ');

const tool = (arch: Arch, name: string) =>
  arch === machine() ? name : `${arch}-linux-gnu-${name}`;

export const isInstalled = (program: string) => !spawnSync(program, ['--version']).error;

/** All that a guest of this architecture needs and this machine lacks. */
export function missingTools(arch: Arch): string[] {
  const [qemu, debian] = arch === 'x86_64' ? ['x86', 'amd64'] : ['arm', 'arm64'];
  const compiler =
    arch === machine()
      ? 'build-essential'
      : `gcc-${arch.replace('_', '-')}-linux-gnu and libc6-dev-${debian}-cross`;
  const packages = {
    [`qemu-system-${arch}`]: `qemu-system-${qemu}`,
    [tool(arch, 'gcc')]: compiler,
    [tool(arch, 'nm')]: compiler,
    timeout: 'coreutils'
  };
  return Object.entries(packages)
    .filter(([program]) => !isInstalled(program))
    .map(([program, from]) => `${program} is missing: on Debian, install ${from}.`);
}

export interface Programs {
  initramfs: string;
  symbols: Symbols;
  emulator: string;
}

export function buildPrograms(arch: Arch, work: string): Programs {
  const [init, calls] = ['init', 'calls'].map((name) => {
    const program = join(work, `${name}-${arch}`);
    const flags = ['-O2', '-D_GNU_SOURCE', '-static', '-no-pie', '-o', program];
    const { status, stderr } = spawnSync(tool(arch, 'gcc'), [...flags, `${SOURCES}${name}.c`]);
    if (status !== 0) throw new Error(`${stderr}The guest did not build: it needs a static libc.`);
    return program;
  }) as [string, string];
  const output = (program: string, ...args: string[]) =>
    execFileSync(program, args, { maxBuffer: Infinity });
  const initramfs = join(work, `initramfs-${arch}`);
  writeFileSync(initramfs, output('sh', `${SOURCES}pack.sh`, init, calls));
  const version = /version (\S+)/.exec(String(output(`qemu-system-${arch}`, '--version')))?.[1];
  const symbols = readSymbols(String(output(tool(arch, 'nm'), calls)));
  return { initramfs, symbols, emulator: `QEMU ${version}` };
}

const ON_DISK = /^(read-4k|write-4k|write-line)$/;
/**
 * These calls' paths depend on the time, through file timestamps, TCP's timers or the scheduler.
 */
const FOLLOWS_CLOCK = /^(write-4k|write-line|pipe-.*|tcp-.*|read-blocking)$/;

/** Makes an empty ext4 disk, as the stored runs had, and returns QEMU's options to attach it. */
function newDisk(work: string): string[] {
  const options = ['-qF', '-t', 'ext4', '-T', 'default', '-E', 'lazy_itable_init=0'];
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin:/sbin` };
  if (spawnSync('mke2fs', [...options, 'disk', '128M'], { cwd: work, env }).status !== 0)
    throw new Error('This call needs a disk, which mke2fs makes: on Debian, install e2fsprogs.');
  return ['-drive', 'file=disk,format=raw,if=none,id=disk', '-device', 'nvme,drive=disk,serial=1'];
}

export interface Boot {
  arch: Arch;
  kernel: string;
  cpu: string;
  smt?: boolean;
  switches: string[];
  seconds: number;
}

export interface Guest {
  stub: Stub;
  /** Reads any amount of the guest's memory. */
  read(address: bigint, size: number): Promise<Buffer>;
}

function whyGone({ seconds, kernel, cpu }: Boot, status: number | null): string {
  if (status === 124 || status === 137)
    return `The guest had not finished after ${seconds} s and was stopped: check the kernel, or raise --timeout.`;
  return status === 0
    ? 'The guest ended before its calls were recorded. Its kernel needs initramfs, /proc/kallsyms and a serial console built in.'
    : `QEMU could not boot ${kernel} on “${cpu}”. Its option “-cpu help” lists the models.`;
}

/** The guest lives for as long as `use` runs, and no longer than its time limit. */
export async function withGuest<Outcome>(
  boot: Boot,
  { initramfs, work, tasks }: { initramfs: string; work: string; tasks: string[] },
  use: (guest: Guest) => Promise<Outcome>
): Promise<Outcome> {
  const disk = tasks.some((task) => ON_DISK.test(task)) ? newDisk(work) : null;
  const server = createServer();
  await once(server.listen(join(work, 'gdb')), 'listening');
  // A second thread is announced through ACPI, and never started.
  const [threads, topology] = boot.smt ? ['2,threads=2', 'maxcpus=1'] : ['1', 'acpi=off'];
  const commandLine = [COMMAND_LINE, topology, ...boot.switches, '--', ...tasks].join(' ');
  // Where the time matters, as it does to arm64's random stack offset, the guest's clock counts
  // instructions and so stands still between steps. Skipping idle time would time a disk out.
  const followsClock = boot.arch === 'aarch64' || tasks.some((task) => FOLLOWS_CLOCK.test(task));
  const qemu = spawn(
    'sh',
    [
      ...[`${SOURCES}boot.sh`, boot.arch, 'tcg', boot.cpu, boot.kernel, initramfs],
      ...[
        commandLine,
        String(boot.seconds),
        '-smp',
        threads,
        '-m',
        '256',
        '-S',
        '-gdb',
        'unix:gdb'
      ],
      ...(followsClock ? ['-icount', `shift=2,sleep=${disk ? 'on' : 'off'}`] : []),
      ...(disk ?? [])
    ],
    { cwd: work }
  );
  let said = '';
  for (const stream of [qemu.stdout, qemu.stderr]) stream.on('data', (text) => (said += text));
  const ended = once(qemu, 'close');
  const stop = () => qemu.kill();
  process.once('exit', stop);
  try {
    const [socket] = await Promise.race([once(server, 'connection'), ended.then(() => [])]);
    if (!socket) throw new GuestGone();
    const stub = new Stub((socket as Socket).on('error', stop));
    return await use({
      stub,
      async read(address, size) {
        if (size <= 2000) return size > 0 ? stub.memory(address, size) : Buffer.alloc(0);
        await stub.monitor(`memsave 0x${address.toString(16)} ${size} "memory"`);
        return readFileSync(join(work, 'memory'));
      }
    });
  } catch (error) {
    if (!(error instanceof GuestGone)) throw error;
    const [status] = await ended;
    const lines = said.split(/\r?\n/).filter((line) => line && !line.includes(': warning: '));
    throw new Error([...lines.slice(-15), whyGone(boot, status)].join('\n'), { cause: error });
  } finally {
    stop();
    await ended;
    process.off('exit', stop);
    server.close();
  }
}
