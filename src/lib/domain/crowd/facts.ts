/** A run's machine and quality as labelled text, for its own page and for comparing it. */
import { describeMachine, instanceTypeOf } from '../machine/machine.ts';
import { syscallMitigations } from '../machine/mitigations.ts';
import { counted, formatBytes, formatNumber, formatShare, formatTime } from '../text/units.ts';
import { hasCycles } from '../result/cycles.ts';
import { headlineOf } from '../result/headline.ts';
import type { Result } from '../result/schema.ts';
import { capitalised, runDate } from '../text/words.ts';
import { valueLabel } from './listing/dimensions.ts';

/** Null is unknown. */
export type Facts = Record<string, string | null>;

const joined = (parts: (string | null | false)[]) => parts.filter(Boolean).join(', ') || null;
const onOff = (value: boolean | null) => (value === null ? null : value ? 'on' : 'off');

function seccomp({
  seccomp_mode: mode,
  seccomp_filters: filters
}: Result['machine']['environment']) {
  if (mode === null) return null;
  return mode === 0 ? 'none' : filters ? counted(filters, 'filter') : 'on';
}

export function machineFacts(result: Result): Facts {
  const { machine } = result;
  const { cpu, kernel, environment } = machine;
  const described = describeMachine(machine);
  const caches = Object.entries({ L1d: cpu.l1d_bytes, L2: cpu.l2_bytes, L3: cpu.l3_bytes });
  const onPath = syscallMitigations(machine).map(({ name }) => name);
  return {
    CPU: described.cpuName,
    Microarchitecture: described.microarchitecture,
    Architecture: described.arch,
    'Logical CPUs': cpu.count === null ? null : formatNumber(cpu.count),
    'Kind of core': cpu.core_type,
    SMT: onOff(cpu.smt),
    Caches: joined(
      caches.map(([name, bytes]) => bytes !== null && `${name} ${formatBytes(bytes)}`)
    ),
    Microcode: cpu.microcode,
    Governor: cpu.governor,
    Kernel: kernel.release,
    Mitigations: valueLabel('mitigations', described.mitigations),
    'On the syscall path': described.mitigations === 'unknown' ? null : (joined(onPath) ?? 'none'),
    'Page-table isolation':
      described.pageTableIsolation === false ? 'not in use' : onOff(described.pageTableIsolation),
    'Boot switches': kernel.switches && (kernel.switches.join(' ') || 'none'),
    'Store bypass': environment.store_bypass,
    'Indirect branches': environment.indirect_branch,
    'Clock source': kernel.clocksource,
    Environment: joined([
      valueLabel('environment', described.environment),
      environment.sandbox,
      environment.hypervisor
    ]),
    'Instance type': instanceTypeOf(result),
    Seccomp: seccomp(environment),
    'CPU limit':
      environment.cpu_limit_cores === null ? null : counted(environment.cpu_limit_cores, 'core')
  };
}

const CAUSES = new Map([
  ['busy_core', 'other work shared the core'],
  ['busy_sibling', 'the core’s other thread was busy'],
  ['unsteady_clock', 'the clock speed changed'],
  ['cpu_limit', 'a CPU limit applied'],
  ['traced', 'the process was traced'],
  ['coarse_timer', 'the timer was coarse'],
  ['clocksource_changed', 'the clock source changed'],
  ['unpinned', 'it could not stay on one core'],
  ['wide_spread', 'batches varied widely']
]);

export const disturbances = ({ quality }: Result): string =>
  quality.causes.map((cause) => CAUSES.get(cause) ?? cause).join('; ') || 'no cause given';

export function qualityFacts(result: Result): Facts {
  const { run, quality } = result;
  return {
    Disturbed: quality.disturbed ? `yes: ${disturbances(result)}` : 'no',
    'Batches kept': formatShare(quality.kept_share),
    'Core clock': hasCycles(result) ? `${quality.clock_ghz.toFixed(2)} GHz` : null,
    'Address layouts': headlineOf(result).layouts?.toString() ?? null,
    Timer: `${formatTime(quality.timer_cost_ns)} to read, steps of ${formatTime(quality.timer_step_ns)}`,
    'Pinned to a core': run.pinned ? 'yes' : 'no',
    Date: runDate(run.date),
    Run: `${capitalised(run.mode)}, ${formatTime(run.duration_s * 1e9)}`,
    Under: run.under ?? null,
    Benchmark: `syscost ${result.syscost}, method ${result.method}`,
    'Built with': joined([run.compiler, run.cflags ?? null, run.libc]),
    'File system': run.file_system,
    Languages: joined([run.perl && `Perl ${run.perl}`, run.python && `Python ${run.python}`])
  };
}
