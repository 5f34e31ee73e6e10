/** The lecture's figures in order, by anchor, each with a cue for whoever is speaking. */
export const ROUTE = [
  {
    figure: 'breakdown',
    topic: 'What a system call costs',
    cue: 'Ask the room for a guess first. Then ask what could make the same call differ so much.'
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
  },
  {
    figure: 'steps',
    topic: 'One call, in five stages',
    cue: 'Have someone retell the stages, then open one. What must the kernel not trust?'
  },
  {
    figure: 'mitigations',
    topic: 'Mitigations, on against off',
    cue: 'Ask whether they would switch them off, and what they could do instead.'
  }
];
