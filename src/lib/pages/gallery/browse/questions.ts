/** The questions that the data at hand can answer, each with the view that answers it. */
import { greatest, groups, sort } from 'd3-array';
import { ENOUGH_MACHINES } from '$lib/domain/crowd/crowd.ts';
import { UNKNOWN, type Grouping } from '$lib/domain/crowd/listing/dimensions.ts';
import type { Entry } from '$lib/domain/crowd/listing/entries.ts';
import { groupsOf, type Group } from '$lib/domain/crowd/listing/groups.ts';
import { likeForLike } from '$lib/domain/crowd/listing/like-for-like.ts';
import { writeState, type GalleryState } from './state.ts';
import { counted } from '$lib/domain/crowd/words.ts';

export interface Question {
  text: string;
  search: string;
  /** What answers it: measured machines, or for want of those a publication. */
  basis: string;
}

function fromCrowd(text: string, compared: Group[], state: Partial<GalleryState>): Question {
  const machines = new Set(
    compared.flatMap(({ members }) => members.map(({ machine }) => machine))
  );
  const search = writeState({ ...state, source: ['measured'] });
  return { text, search, basis: `From ${counted(machines.size, 'machine')}` };
}

const knownGroups = (entries: Entry[], by: Grouping): Group[] =>
  groupsOf(entries, 'measured', { by, unit: 'ns' }).filter(({ value }) => value !== UNKNOWN);

const canCompare = (group: Group, baseline: Group, by: Grouping) =>
  likeForLike(group.entries, baseline.entries, by, 'ns') !== null;

function cpuQuestion(entries: Entry[]): Question | undefined {
  const all = knownGroups(entries, 'microarchitecture');
  const [first, ...rest] = sort(all, ({ spread }) => -spread.count);
  const rival =
    rest.find((group) => group.members[0]?.vendor !== first?.members[0]?.vendor) ?? rest[0];
  if (!first || !rival) return undefined;
  if (rival.spread.count < ENOUGH_MACHINES)
    return fromCrowd('Which measured CPU is cheapest?', all, {});
  const microarchitecture = [first.value, rival.value];
  return fromCrowd(`Is ${first.value} cheaper than ${rival.value}?`, [first, rival], {
    microarchitecture
  });
}

function kernelQuestion(entries: Entry[]): Question | undefined {
  const all = knownGroups(entries, 'kernel');
  const steps = all.slice(1).map((after, index) => ({ before: all[index] as Group, after }));
  const best = greatest(
    steps.filter(({ before, after }) => canCompare(after, before, 'kernel')),
    ({ before, after }) => Math.min(before.spread.count, after.spread.count)
  );
  if (!best) return undefined;
  const kernel = [best.before.value, best.after.value];
  return fromCrowd(`Did kernel ${best.after.value} make it worse?`, [best.before, best.after], {
    by: 'kernel',
    kernel
  });
}

function environmentQuestion(entries: Entry[]): Question | undefined {
  const [baseline, ...rest] = knownGroups(entries, 'environment');
  const answered = rest.filter((group) => baseline && canCompare(group, baseline, 'environment'));
  if (baseline?.value !== 'bare-metal' || answered.length === 0) return undefined;
  const what = answered.map(({ value }) => (value === 'vm' ? 'a VM' : 'a container')).join(' or ');
  return fromCrowd(`What does ${what} add?`, [baseline, ...answered], { by: 'environment' });
}

function mitigationsQuestion(entries: Entry[]): Question | undefined {
  const [off, on] = knownGroups(entries, 'mitigations');
  if (off?.value !== 'off' || !on || !canCompare(on, off, 'mitigations')) return undefined;
  return fromCrowd('What do mitigations cost?', [off, on], {
    by: 'mitigations',
    mitigations: ['off', on.value]
  });
}

/** The publication that varies `by` most while it holds the CPU, or for CPUs the kernel, fixed. */
function fromPublication(
  entries: Entry[],
  by: Grouping,
  text: (members: Entry[]) => string
): Question | undefined {
  const held = by === 'cpu' ? 'kernel' : 'cpu';
  // A series is one machine on several kernels, and a source may have dozens.
  const isSeries = (entry: Entry) => entry.machine !== entry.id;
  const cited = entries.filter(
    (entry) => entry.citation && entry[held] !== UNKNOWN && (by === 'kernel' || !isSeries(entry))
  );
  const candidates = groups(cited, (entry) => `${entry.study}\n${entry[held]}`).flatMap(
    ([, members]) =>
      (['ns', 'cycles'] as const).map((unit) => {
        const known = groupsOf(members, 'published', { by, unit }).filter(
          ({ value }) => value !== UNKNOWN
        );
        // Values that each hold one figure differ in nothing else that the source varied.
        return { members, unit, variety: known.length, clean: known.length / members.length };
      })
  );
  const best = greatest(
    candidates.filter(({ variety }) => variety > 1),
    ({ variety, clean }) => variety + clean / 2
  );
  const [example] = best?.members ?? [];
  if (!best || !example) return undefined;
  const state = { by, unit: best.unit, study: [example.study], [held]: [example[held]] };
  return { text: text(best.members), search: writeState(state), basis: `From ${example.study}` };
}

export function questionsFor(entries: Entry[]): Question[] {
  const surroundings = (members: Entry[]) =>
    members.some((entry) => entry.environment === 'sandbox') ? 'a sandbox' : 'a VM or a container';
  return [
    cpuQuestion(entries) ?? fromPublication(entries, 'cpu', () => 'How much does the CPU matter?'),
    mitigationsQuestion(entries) ??
      fromPublication(entries, 'mitigations', () => 'What have mitigations cost?'),
    kernelQuestion(entries) ??
      fromPublication(entries, 'kernel', () => 'How much does the kernel matter?'),
    environmentQuestion(entries) ??
      fromPublication(
        entries,
        'environment',
        (members) => `What does ${surroundings(members)} add?`
      )
  ].filter((question) => question !== undefined);
}
