/** What the emulator cannot show. */
import type { TraceSummary } from './path.ts';

interface Limit {
  name: string;
  says: string;
  /** Whether this limit makes a trace's instructions differ from those of a real CPU. */
  distorts?: (trace: TraceSummary) => boolean;
}

export const LIMITS: Limit[] = [
  {
    name: 'Time',
    says: 'A trace counts instructions, and one may cost a hundred times another. Your kernel is configured differently, so its counts are near these, not the same.'
  },
  {
    name: 'IBRS',
    says: 'The emulator has no speculation to control. It claims the controls, so the kernel’s writes to them are in the trace, but what they do is not. Enhanced and Automatic IBRS are set once at boot, and add no instruction.'
  },
  {
    name: 'FRED, and the newest CPUs',
    says: 'The emulator has no FRED, the newer kernel entry. Nor can it present Intel from Alder Lake on, or AMD from Zen 4 on, as they are, so those are left out.'
  },
  {
    name: 'PCID',
    says: 'The emulator has no address-space tags. With them, as on a real Haswell or Skylake, page-table isolation runs a few more instructions and keeps the TLB.',
    distorts: ({ causes }) => causes.some(({ cause }) => cause === 'pti')
  },
  {
    name: 'Microcode',
    says: 'The missing VERW in Linux 7.2 on Zen 3 is the emulator’s doing: it shows no recent microcode. On an updated Zen 3, 7.2 runs one, as 6.12 does.',
    distorts: ({ cpu, kernel, setting }) => cpu === 'zen3' && kernel === '7.2' && setting !== 'off'
  },
  {
    name: 'Firmware',
    says: 'There is no firmware to ask, so the Cortex-A72 goes without its Spectre mitigations: the kernel only checks whether to call it. With firmware that offers them, it also runs the branch-history loop.',
    distorts: ({ cpu, setting }) => cpu === 'a72' && setting !== 'off'
  },
  {
    name: 'KPTI',
    says: 'The kernel’s address is not randomised here. Where it is, the Neoverse N1 gets KPTI too, as in the forced trace.',
    distorts: ({ cpu, setting }) => cpu === 'n1' && setting !== 'off'
  }
];

/** The limits that distort only one of two traces, and so show as a difference between them. */
export const limitsBetween = (a: TraceSummary, b: TraceSummary): Limit[] =>
  LIMITS.filter(({ distorts }) => distorts?.(a) !== distorts?.(b));
