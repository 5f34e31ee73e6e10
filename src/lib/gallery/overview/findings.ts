/** What the overview chart shows, in words, and how far to trust it. */
import { listed } from '../../analysis/lists.ts';
import { greatest, least } from 'd3-array';
import { ENOUGH_MACHINES } from '../../analysis/crowd.ts';
import { probeLabel } from '../../analysis/probes.ts';
import { formatCost } from '../../analysis/units.ts';
import { HEADLINE } from '../../result/headline.ts';
import { UNKNOWN, valuePhrase } from '../crowd/dimensions.ts';
import type { Group, Lane } from '../crowd/groups.ts';
import { confounders, likeForLike, otherFactors, type Factor } from '../crowd/like-for-like.ts';
import type { GalleryState } from '../browse/state.ts';
import { capitalised, comparedWith, costRange, counted } from '../words.ts';

export interface Finding {
  title: string;
  remarks: string[];
}

const factorNames = (factors: Factor[]) =>
  listed(factors.map((factor) => (factor === 'microarchitecture' ? 'CPU' : factor)));

const subjectOf = ({ probe }: GalleryState) =>
  probe === HEADLINE ? 'a syscall' : `“${probeLabel(probe)}”`;
const isEnough = ({ spread }: Group) => spread.count >= ENOUGH_MACHINES;
const membersOf = (groups: Group[]) => groups.flatMap((group) => group.members);

function rangeOf(groups: Group[], { unit }: GalleryState): string {
  const costs = membersOf(groups).map((entry) => entry[unit] as number);
  return costRange({ min: least(costs) ?? 0, max: greatest(costs) ?? 0 }, unit, ' to ');
}

function place(group: Group, { by }: GalleryState): string {
  if (
    group.members[0]?.citation &&
    by === 'mitigations' &&
    group.value !== group.members[0].mitigations
  )
    return `with “${group.value}”`;
  const inside = by === 'environment' && group.value !== 'bare-metal';
  return `${by === 'mitigations' ? 'with' : inside ? 'in' : 'on'} ${valuePhrase(by, group.value)}`;
}

function comparison(group: Group, baseline: Group, state: GalleryState): string[] {
  const { by, unit } = state;
  const alike = likeForLike(group.entries, baseline.entries, by, unit);
  const differing = confounders(group.members, baseline.members, by);
  const remarks = [];
  if (differing.length) {
    remarks.push(
      `Those two groups also differ in ${factorNames(differing)}, which may explain part of the gap.`
    );
  }
  if (alike) {
    remarks.push(
      `Like for like, with the same ${factorNames(otherFactors(by))} (${counted(alike.matches, 'combination')}), the cost ${place(group, state)} is ${comparedWith(alike.ratio)} ${place(baseline, state)}.`
    );
  }
  return remarks;
}

function crowdFinding(groups: Group[], state: GalleryState): Finding {
  const known = groups.filter((group) => group.value !== UNKNOWN);
  const large = known.filter(isEnough);
  const compared = large.length >= 2 ? large : known.length ? known : groups;
  const low = least(compared, ({ spread }) => spread.median) as Group;
  const high = greatest(compared.toReversed(), ({ spread }) => spread.median) as Group;
  const cost = (group: Group) =>
    `${formatCost(group.spread.median, state.unit)} ${place(group, state)}`;
  const subject = capitalised(subjectOf(state));
  const few = `A group of fewer than ${ENOUGH_MACHINES} machines is too small to generalise from.`;
  const remarks = groups.every(isEnough) ? [] : [few];
  if (low === high) return { title: `${subject} costs ${cost(low)}`, remarks };

  // Of two kernels or settings, the question is what the later one changed.
  const [baseline = low, other = high] = compared.length === 2 ? compared : [];
  return {
    title: `${subject} costs ${compared.length === 2 ? `${cost(baseline)} and ${cost(other)}` : `from ${cost(low)} to ${cost(high)}`}`,
    remarks: [...comparison(other, baseline, state), ...remarks]
  };
}

function publishedFinding(groups: Group[], state: GalleryState): Finding {
  const studies = new Set(membersOf(groups).map((entry) => entry.study));
  if (studies.size > 1) {
    return {
      title: `Published figures for a syscall run from ${rangeOf(groups, state)}`,
      remarks: ['Sources differ in CPU, kernel, call and method all at once. Compare within one.']
    };
  }
  const low = least(groups, ({ spread }) => spread.min) as Group;
  const high = greatest(groups, ({ spread }) => spread.max) as Group;
  const cost = (group: Group) => `${rangeOf([group], state)} ${place(group, state)}`;
  const [first, second] = groups.length === 2 ? groups : low === high ? [] : [low, high];
  const costs = first && second ? `${cost(first)}, and ${cost(second)}` : rangeOf(groups, state);
  const differing = first && second ? confounders(first.members, second.members, state.by) : [];
  return {
    title: `${[...studies].join()} found ${costs}`,
    remarks: [
      ...(differing.length ? [`These also differ in ${factorNames(differing)}.`] : []),
      [
        'One source, with its own call and method.',
        ...(low.members[0]?.citation?.caveats ?? [])
      ].join(' ')
    ]
  };
}

export function findingOf(lanes: Record<Lane, Group[]>, state: GalleryState): Finding {
  const { measured, published } = lanes;
  if (measured.length > 0) {
    const finding = crowdFinding(measured, state);
    if (measured.length > 1 || published.length < 2) return finding;
    return {
      ...finding,
      title: `${finding.title}; others have published ${rangeOf(published, state)}`
    };
  }
  if (published.length > 0) return publishedFinding(published, state);
  const others = [...lanes.private, ...lanes.aside];
  if (others.length === 0) return { title: 'Nothing to draw', remarks: [] };
  const runs = counted(membersOf(others).length, 'run');
  return {
    title: `${capitalised(subjectOf(state))} costs ${rangeOf(others, state)} in ${runs}`,
    remarks: []
  };
}
