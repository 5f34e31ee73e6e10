/** The subjects that the explainer leaves to pages of their own. */
export const TOPICS = [
  ['/batching/', 'Batching and io_uring'],
  ['/after-effects/', 'After-effects'],
  ['/sampling/', 'What profilers see'],
  ['/scripting/', 'Scripting languages'],
  ['/browser/', 'Browser experiments'],
  ['/deeper/', 'Going deeper']
] as const;
