/** The five stages of a call, as a textbook tells them. */
export const STAGES = {
  user: 'User space',
  switch: 'Mode switch',
  entry: 'Kernel entry',
  handler: 'Handler',
  exit: 'Kernel exit'
} as const;

export type Stage = keyof typeof STAGES;
