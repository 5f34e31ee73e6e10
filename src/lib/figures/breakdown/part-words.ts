/** What a part of the bar is, and how we know its size. */
import type { CausePart, Causes, Evidence } from '$lib/domain/cost/causes.ts';
import { fullName, mitigationsNamed } from '$lib/domain/machine/mitigations.ts';
import { inSentence, listed } from '$lib/domain/text/words.ts';

const HOW_WE_KNOW: Record<Exclude<Evidence, 'reference'>, string> = {
  pair: 'The same machine was measured with it and without.',
  sibling: 'Another machine with this CPU model and kernel was measured without it.',
  difference:
    'It is the null call less the cheapest call that the kernel refuses or answers, so it leaves out the entry and exit code.',
  experiment:
    'We timed libc’s mispredicted return against a wrapper that jumps back, and added one replayed Safe RET for each return in a traced call.',
  count:
    'One occurrence was timed in user mode, and a trace of the kernel counts how many there are.',
  replay: 'We timed the same instructions on this CPU in user space, which is a lower bound.',
  published: 'Its instructions were timed by others, on this microarchitecture.',
  borrowed: 'Its instructions were timed by others, on other CPUs of this maker.',
  elimination:
    'It is a remainder: the measured call, less every other part. Whatever those miss is in it.',
  none: 'It is the call less every part that has evidence. Those are never stretched to fit.'
};

export function howWeKnow({ evidence }: CausePart, { kernelCodeMachines: count }: Causes): string {
  if (evidence !== 'reference') return HOW_WE_KNOW[evidence];
  const machines = count === 1 ? 'one machine that runs' : `${count} machines that run`;
  return `It is what a like kernel takes on ${machines} no heavy mitigation. The range covers every kernel that we have such a figure for.`;
}

/** For a part that is not a named mitigation. */
export function whatItIs({ kind, mitigations, evidence }: CausePart): string {
  const slight = listed(mitigationsNamed(mitigations).map((each) => inSentence(fullName(each))));
  return {
    switch: `The two instructions that take the CPU into kernel mode and back${evidence === 'elimination' ? ', and the code that saves and restores registers' : ''}. Every CPU pays this, and no boot switch removes it.`,
    kernel: `Finding the handler and running it${evidence === 'difference' ? '' : ', with the code at kernel entry and exit that saves registers and checks for signals'}.${slight && ` It includes ${slight}, which we cannot tell apart from it.`}`,
    mitigation: 'What went away with the mitigations, beyond those that have a size of their own.',
    unexplained: 'Time that was measured, but whose cause this run does not show.'
  }[kind];
}
