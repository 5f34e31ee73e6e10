import type { Parameters } from '$lib/ui/codec.ts';

interface Slide {
  /** The figure's anchor. */
  figure: string;
  /** How its controls are set when the slide appears. */
  controls?: Parameters;
  topic: string;
  /** For whoever is speaking. */
  cue: string;
}

const cpuAt = (step: string) => ({ figure: 'cpu', controls: { 'cpu.step': [step] } });

export const ROUTE: Slide[] = [
  {
    figure: 'breakdown',
    topic: 'What a system call costs',
    cue: 'Ask the room for a guess first. Then ask what could make the same call differ so much.'
  },
  {
    figure: 'slow-motion',
    topic: 'One call in slow motion',
    cue: 'Play it. Ask which mitigation would save most, switch that one off, and then try another call.'
  },
  {
    ...cpuAt('switch'),
    topic: 'Why it is slow without mitigations',
    cue: 'Run the function call first. Before the system call, ask what the kernel must not trust.'
  },
  {
    ...cpuAt('guess'),
    topic: 'Spectre',
    cue: 'Let the room call out “train” or “fool it” until it has the PIN. Ask which rule was broken.'
  },
  {
    ...cpuAt('pti'),
    topic: 'What each mitigation does',
    cue: 'Attack with it off, and ask for a cure before you show Linux’s. End with Safe RET.'
  },
  {
    figure: 'mitigations',
    controls: { 'mitigations.call': ['getppid_libc'] },
    topic: 'Mitigations, on against off',
    cue: 'Go from the null call to opening a file, and ask why the order changes. Would they switch them off?'
  },
  {
    figure: 'prices',
    topic: 'What real calls cost',
    cue: 'Start from the function call. A system call is not a context switch.'
  },
  {
    figure: 'calculator',
    topic: 'When it matters',
    cue: 'Ask how many calls a second their last program made, and find it on the line.'
  },
  {
    figure: 'copy-curve',
    topic: 'The copy curve',
    cue: 'Start at one byte. Ask why doubling the buffer halves the time, and why that must stop.'
  },
  {
    figure: 'printing',
    topic: 'Buffering in their language',
    cue: 'Let the room choose the language. Ask what a buffer loses in a crash.'
  }
];
