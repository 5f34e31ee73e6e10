import type { PageLoad } from './$types';

/** Each essay is imported on demand, so that no topic's page loads the code of another. */
const TOPICS = {
  batching: {
    title: 'Batching and io_uring',
    description:
      'How one system call can carry many requests, what that saves, and what it costs in latency.',
    essay: () => import('$lib/pages/batching/Batching.svx')
  },
  'after-effects': {
    title: 'After-effects',
    description:
      'A system call can slow the code that runs after it, by emptying the CPU’s caches and predictors.',
    essay: () => import('$lib/pages/after-effects/AfterEffects.svx')
  },
  sampling: {
    title: 'What profilers see',
    description: 'A profiler can bill most of a system call to the wrong code.',
    essay: () => import('$lib/pages/sampling/Sampling.svx')
  },
  scripting: {
    title: 'System calls from a script',
    description:
      'From Python or Perl, an ordinary operation can cost more than entering the kernel.',
    essay: () => import('$lib/pages/scripting/Scripting.svx')
  },
  browser: {
    title: 'Experiments in your browser',
    description: 'Time three kinds of call, and draw the copy curve, with nothing to install.',
    essay: () => import('$lib/pages/browser/Browser.svx')
  }
};

export const load: PageLoad = async ({ data, params }) => {
  const { essay, ...heading } = TOPICS[params.topic];
  return { ...data, heading, Essay: (await essay()).default };
};
