import type { Core } from './core.ts';
import type { ExperimentName, Measurement } from './messages.ts';

export interface Probe {
  id: Measurement['id'];
  /** The length of the files that it needs, if any. */
  fileLength?: number;
  choose(core: Core): void;
}

const LARGEST_FILE = 2 ** 24;

function copyProbe(size: number): Probe {
  // A small buffer copies little in its time, so the first points need not wait for a large file.
  const fileLength = Math.min(LARGEST_FILE, Math.max(2 ** 16, size * 4096));
  return { id: size, fileLength, choose: (core) => core.choose_copy(size, fileLength) };
}

/** `visitMs` is how long each probe gets in each of the passes over all of them. */
export const EXPERIMENTS: Record<ExperimentName, { probes: Probe[]; visitMs: number }> = {
  boundary: {
    visitMs: 200,
    probes: [
      { id: 'inside', choose: (core) => core.choose_inside() },
      { id: 'javascript', choose: (core) => core.choose_javascript() },
      { id: 'outside', fileLength: 1, choose: (core) => core.choose_outside() }
    ]
  },
  copy: { visitMs: 90, probes: Array.from({ length: 13 }, (_, power) => copyProbe(4 ** power)) }
};
