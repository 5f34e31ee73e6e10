/** The five stages of a call, as a textbook tells them. */
export const STAGES = {
  user: {
    name: 'User space',
    does: 'Your program puts the call’s number and arguments in registers.'
  },
  switch: {
    name: 'Mode switch',
    does: 'One instruction puts the CPU in kernel mode. At the end, another puts it back.'
  },
  entry: {
    name: 'Kernel entry',
    does: 'The kernel changes to its own stack, saves your registers and looks the number up.'
  },
  handler: { name: 'Handler', does: 'The call’s own function does what you asked for.' },
  exit: {
    name: 'Kernel exit',
    does: 'It checks for signals, and restores your registers with the result in one.'
  }
} as const;

export type Stage = keyof typeof STAGES;
