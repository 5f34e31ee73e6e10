import { expect, test } from 'vitest';
import { describeMachine } from '../../../src/lib/domain/machine/machine.ts';
import * as units from '../../../src/lib/domain/text/units.ts';
import { compareVersions, kernelSeries } from '../../../src/lib/domain/machine/versions.ts';
import { plain, reporting } from './support.ts';

function describe(cpu) {
  const machine = reporting({}, { cpu: 'part' in cpu ? 'cortexA76' : 'zen3' });
  Object.assign(machine.cpu, cpu);
  return describeMachine(machine);
}
const intel = (model, stepping) => ({ vendor_id: 'GenuineIntel', family: 6, model, stepping });
const amd = (family, model) => ({ vendor_id: 'AuthenticAMD', family, model });

test.each([
  ['Skylake', intel(0x55, 4)],
  ['Cascade Lake', intel(0x55, 7)],
  ['Ice Lake', intel(0x6a, 6)],
  ['Zen 2', amd(0x17, 0x31)],
  ['Zen 3', amd(0x19, 0x01)],
  ['Zen 4', amd(0x19, 0x11)],
  ['Zen 5', amd(0x1a, 0x02)],
  ['Neoverse V1', { implementer: 0x41, part: 0xd40 }]
])('%s is known by its numbers', (name, cpu) => {
  expect(describe(cpu).microarchitecture).toBe(name);
});

test('an unknown CPU keeps its own name and is never guessed', () => {
  expect(describe({ ...amd(0x2f, 1), model_name: 'AMD Future 9' })).toMatchObject({
    vendor: 'AMD',
    microarchitecture: null,
    cpuName: 'AMD Future 9'
  });
  expect(describe({ implementer: 0x7e, part: 0xd40 }).microarchitecture).toBeNull();
});

test.each([
  ['Qualcomm Oryon', { implementer: 0x51, part: 0x002 }],
  ['Apple M1 Pro', { implementer: 0x61, part: 0x025 }],
  ['Apple M3 Max', { implementer: 0x61, part: 0x049 }],
  ['Apple M4', { implementer: 0x61, part: 0x053 }]
])('%s is named', (cpuName, cpu) => {
  expect(describe(cpu)).toMatchObject({ cpuName, virtualized: false });
});

test.each([
  ['Apple silicon', { implementer: 0x61, part: 0 }],
  ['Arm', { implementer: 0, part: 0x051 }],
  ['Common KVM processor', { ...intel(6, 1), family: 15, model_name: 'Common KVM processor' }],
  ['AMD EPYC-Rome Processor', { ...amd(0x17, 0x31), model_name: 'AMD EPYC-Rome Processor' }]
])('a guest shown only "%s" is called what it is', (shown, cpu) => {
  expect(describe(cpu)).toMatchObject({
    cpuName: `${shown} (a virtual machine that hides its CPU)`,
    microarchitecture: null,
    virtualized: true,
    environment: 'vm'
  });
});

test.each([
  ['arm', 'aarch64', 'arm on aarch64', true],
  ['x32', 'x86_64', 'x32 on x86_64', true],
  ['ilp32', 's390x', 'ilp32 on s390x', true],
  ['arm', 'armv7l', 'armv7l', false],
  ['aarch64', 'aarch64', 'aarch64', false],
  [undefined, 'aarch64', 'aarch64', false]
])('a program for %s on a kernel for %s is %s', (abi, kernel, arch, compat) => {
  expect(describeMachine({ ...reporting({}), abi, arch: kernel })).toMatchObject({ arch, compat });
});

test('the owner’s word names a hidden CPU, is marked so, and overrules no CPU that names itself', () => {
  const stated_name = 'Apple M2 Pro';
  expect(describe({ implementer: 0x61, part: 0, stated_name })).toMatchObject({
    cpuName: 'Apple M2 Pro (named by its owner)',
    microarchitecture: null,
    virtualized: true
  });
  expect(describe({ implementer: 0x61, part: 0x053, stated_name }).cpuName).toBe('Apple M4');
});

test.each([
  ['SiFive P550', 0x489, '0x8000000000000008', 'acme,chip'],
  ['SiFive U74', 0x489, '0x8000000000000007', 'sifive,u74-mc'],
  ['acme,chip', 0x5b7, '0x8000000000000008', 'acme,chip']
])('a RISC-V core is named %s', (cpuName, implementer, marchid, uarch) => {
  expect(describe({ implementer, marchid, uarch, model_name: null }).cpuName).toBe(cpuName);
});

test('kernels sort as versions', () => {
  const inOrder = ['4.19.3', '6.1.0-9', '6.1.0-28', '6.9.12', '6.10.0-rc3', '6.10.0', 'custom'];
  expect(inOrder.toReversed().sort(compareVersions)).toEqual(inOrder);
  expect(kernelSeries('6.12.9-arch1-1')).toBe('6.12');
});

test.each([
  ['formatTime', 465.2, '465 ns'],
  ['formatTime', 999.7, '1 µs'],
  ['formatTime', 74.55, '74.6 ns'],
  ['formatTime', 1.654, '1.7 ns'],
  ['formatTime', 9e10, '1.5 min'],
  ['formatCycles', 1428.4, '1,428 cycles'],
  ['formatNumber', -1234567.5, '−1,234,567'],
  ['formatNumber', 0.001234, '0.0012'],
  ['formatNumber', -0, '0'],
  ['formatCycles', 1, '1 cycle'],
  ['formatBytes', 2 ** 18, '256 KiB'],
  ['formatThroughput', 4.6e9, '4.6 GB/s'],
  ['formatShare', 0.0004, '<0.1%'],
  ['formatShare', -0.25, '−25%'],
  ['formatRatio', 2.54, '2.5×']
])('%s writes %d as %s', (format, value, text) => expect(plain(units[format](value))).toBe(text));
