/** The lecture's figures in order, by anchor, each with a cue for whoever is speaking. */
export const ROUTE = [
  {
    figure: 'range',
    topic: 'There is no one number',
    cue: 'Ask the room for a guess first. Then ask what could make the same call differ so much.'
  },
  {
    figure: 'ladder',
    topic: 'A feel for the time',
    cue: 'Slow it down until a function call takes a second. A system call is not a context switch.'
  },
  {
    figure: 'steps',
    topic: 'One call, whole',
    cue: 'Stop at the trap and the dispatch. Show the invalid call for errno, and the reads for the pointer check and the switch.'
  },
  {
    figure: 'breakdown',
    topic: 'Where the cycles go',
    cue: 'With no stopwatch in the kernel, how could we know this? Have them invent the subtraction.'
  },
  {
    figure: 'mitigation-path',
    topic: 'Mitigations, on and off',
    cue: 'Flip the switch, then change the CPU. The few instructions are often the dear ones.'
  },
  {
    figure: 'eviction',
    topic: 'What a call leaves behind',
    cue: 'Shrink the working set, and ask whether a small enough program escapes.'
  },
  {
    figure: 'copy-curve',
    topic: 'The copy curve',
    cue: 'Ask where it goes flat before you drag. This is why most languages buffer their output.'
  },
  {
    figure: 'lanes',
    topic: 'Crossing less',
    cue: 'Play the race, then ask what a batch costs the first message in it.'
  }
];
