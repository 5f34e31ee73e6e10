import { probeLabel } from '../../analysis/probes.ts';
import type { Result } from '../../result/schema.ts';

/** Sweeps that answer one question together, each with the short name of its line. */
const FAMILIES: Record<string, Record<string, string>> = {
  'Writing in batches': {
    write_loop: 'write',
    writev: 'writev',
    io_uring: 'io_uring',
    io_uring_sqpoll: 'SQPOLL'
  },
  'Reading in batches': { read_loop: 'read', readv: 'readv' },
  'Sending in batches': { sendto_loop: 'sendto', sendmmsg: 'sendmmsg' },
  'A walk over pages': { after_pages_alone: 'alone', after_pages_with_call: 'with a call' },
  'A run of branches': { after_branches_alone: 'alone', after_branches_with_call: 'with a call' }
};

/** These have a figure of their own. */
const COPIES = ['copy_file', 'copy_zero'];

/** Every other sweep of a run; one that the site does not know is a family by itself. */
export function sweepFamilies({ sweeps }: Result) {
  const known = [...COPIES, ...Object.values(FAMILIES).flatMap(Object.keys)];
  const strangers = Object.keys(sweeps).filter((id) => !known.includes(id));
  const families = {
    ...FAMILIES,
    ...Object.fromEntries(strangers.map((id) => [probeLabel(id), { [id]: 'time' }]))
  };
  return Object.entries(families)
    .map(([heading, names]) => ({
      heading,
      lines: Object.entries(sweeps)
        .filter(([id]) => Object.hasOwn(names, id))
        .sort(([a], [b]) => known.indexOf(a) - known.indexOf(b))
        .map(([id, sweep]) => ({ name: names[id] as string, sweep }))
    }))
    .filter(({ lines }) => lines.length > 0);
}
