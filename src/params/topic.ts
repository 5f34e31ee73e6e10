const TOPICS = ['batching', 'after-effects', 'sampling', 'scripting', 'browser'] as const;

export const match = (name: string): name is (typeof TOPICS)[number] =>
  TOPICS.some((topic) => topic === name);
