/** Why the x86 null call's path differs from one reference kernel to the next. */
import { fileLink } from './names.ts';
import type { Series } from './set.ts';

interface Change {
  /** The first of the reference kernels to have it. */
  kernel: Series;
  name: string;
  says: string;
  source: string;
}

export const CHANGES: Change[] = [
  {
    kernel: '6.1',
    name: 'A switch in place of the table',
    says: 'A tree of comparisons replaced the indirect call, which branch history injection could steer. It came with 6.9, and was brought back to 6.1.',
    source: fileLink('6.9', 'arch/x86/entry/syscall_64.c')
  },
  {
    kernel: '6.1',
    name: 'A random stack offset',
    says: 'Since 5.13 each call can shift the kernel’s stack by a random amount. Debian turns that on, and mitigations=off leaves it.',
    source: fileLink('5.13', 'include/linux/randomize_kstack.h')
  },
  {
    kernel: '6.1',
    name: 'Read locks that count',
    says: 'Debian began to build its kernel so that preemption can be chosen at boot. An RCU read lock, which had been next to nothing, became two calls.',
    source: fileLink('6.1', 'kernel/rcu/tree_plugin.h')
  },
  {
    kernel: '6.12',
    name: 'Checks moved into C',
    says: 'The tests of whether the quick return is safe left the assembly for do_syscall_64: much the same work, in another place.',
    source: fileLink('6.12', 'arch/x86/entry/common.c')
  },
  {
    kernel: '7.2',
    name: 'A generator for the offset',
    says: 'The stack’s offset now comes from a small random-number generator at kernel entry, and no longer from the time-stamp counter at kernel exit.',
    source: 'https://lists.infradead.org/pipermail/linux-riscv/2026-March/086295.html'
  },
  {
    kernel: '7.2',
    name: 'Kernel exit, inlined',
    says: 'The exit checks are compiled into do_syscall_64. Fewer calls mean fewer returns for a mitigation to guard.',
    source: fileLink('7.2', 'include/linux/entry-common.h')
  }
];
