/** What the emulator cannot show, for the site to print beside a trace. */
import { referenceCpu, type CpuId, type ReferenceCpu } from './set.ts';

export interface Limit {
  name: string;
  says: string;
  appliesTo: (cpu: ReferenceCpu) => boolean;
}

export const LIMITS: Limit[] = [
  {
    name: 'Time',
    says: 'A trace counts instructions, and one may cost a hundred times another. Your kernel is configured differently, so its counts are near these, not the same.',
    appliesTo: () => true
  },
  {
    name: 'IBRS',
    says: 'The emulator has no speculation to control. It claims the controls, so the kernel’s writes to them are in the trace, but what they do is not. Enhanced and Automatic IBRS are set once at boot, and add no instruction.',
    appliesTo: ({ arch }) => arch === 'x86_64'
  },
  {
    name: 'FRED, and the newest CPUs',
    says: 'The emulator has no FRED, the newer way into the kernel. Nor can it present Intel from Alder Lake on, or AMD from Zen 4 on, as they are, so those are left out.',
    appliesTo: ({ arch }) => arch === 'x86_64'
  },
  {
    name: 'PCID',
    says: 'The emulator has no address-space tags. With them, as on the real CPU, isolation runs a few more instructions and keeps the TLB.',
    appliesTo: ({ experiments }) => 'pti' in experiments
  },
  {
    name: 'Microcode',
    says: 'This CPU is shown as a guest whose host passes on no recent microcode. Linux 7.2 then leaves out the VERW that it runs on an updated Zen 3.',
    appliesTo: ({ id }) => id === 'zen3'
  },
  {
    name: 'Firmware',
    says: 'There is no firmware to ask, so this core goes without its Spectre defences: the kernel only checks whether to call it. With firmware that offers them, it also runs the branch-history loop.',
    appliesTo: ({ id }) => id === 'a72'
  },
  {
    name: 'KPTI',
    says: 'The kernel’s address is not randomised here. Where it is, this core gets KPTI too, as in the forced trace.',
    appliesTo: ({ id }) => id === 'n1'
  }
];

export const limitsOf = (cpu: CpuId) =>
  LIMITS.filter(({ appliesTo }) => appliesTo(referenceCpu(cpu)));
