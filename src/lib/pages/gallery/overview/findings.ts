/** What the overview chart shows, in words, and how far to trust it. */
import { listed } from '$lib/domain/text/lists.ts';
import { ENOUGH_MACHINES, isOff } from '$lib/domain/crowd/crowd.ts';
import { probeLabel } from '$lib/domain/result/probes.ts';
import { isReallyDifferent } from '$lib/domain/cost/difference.ts';
import { formatCost } from '$lib/domain/text/units.ts';
import { HEADLINE } from '$lib/domain/result/headline.ts';
import { UNKNOWN, valuePhrase } from '$lib/domain/crowd/listing/dimensions.ts';
import {
  endsOf,
  shownRange,
  withVendor,
  type Group,
  type Lane
} from '$lib/domain/crowd/listing/groups.ts';
import {
  confounders,
  likeForLike,
  otherFactors,
  type Factor
} from '$lib/domain/crowd/listing/like-for-like.ts';
import type { GalleryState } from '../browse/state.ts';
import { capitalised, change, comparedWith, costRange, counted } from '$lib/domain/crowd/words.ts';
import { baselineOf } from './chart.ts';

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

function rangeOf(groups: Group[], { unit }: GalleryState, lane: Lane = 'published'): string {
  const [low, high] = endsOf(groups, lane).map((group) => shownRange(group, lane));
  return costRange({ min: low?.min ?? 0, max: high?.max ?? 0 }, unit, ' to ');
}

function place(group: Group, { by }: GalleryState): string {
  if (
    group.members[0]?.citation &&
    by === 'mitigations' &&
    group.value !== group.members[0].mitigations
  )
    return `with “${group.value}”`;
  const inside = by === 'environment' && group.value !== 'bare-metal';
  return `${by === 'mitigations' ? 'with' : inside ? 'in' : 'on'} ${withVendor(group, by) ?? valuePhrase(by, group.value)}`;
}

function confounded(group: Group, baseline: Group, state: GalleryState): string[] {
  const differing = confounders(group.members, baseline.members, state.by);
  if (differing.length === 0) return [];
  return [
    `The machines ${place(group, state)} and ${place(baseline, state)} also differ in ${factorNames(differing)}, which may explain part of the gap between their rows.`
  ];
}

const MOST_IN_A_TITLE = 3;

/**
 * Of kernels or settings, the question is what each changed. Their rows' medians may say the
 * opposite, since new kernels run on other CPUs than old ones.
 */
function likeForLikeFinding(known: Group[], state: GalleryState): Finding | null {
  const [baseline, ...others] = known;
  if (!baseline || others.length === 0 || known.length > MOST_IN_A_TITLE) return null;
  const steps = others.flatMap((group) => {
    const alike = likeForLike(group.entries, baseline.entries, state.by, state.unit);
    return alike && baselineOf(group, known, state) === baseline ? { group, ...alike } : [];
  });
  if (steps.length < others.length) return null;
  const costs = steps.map(({ group, ratio }) =>
    isReallyDifferent(ratio)
      ? `${comparedWith(ratio).replace(/ (than|as)$/, '')} ${place(group, state)}`
      : `about the same ${place(group, state)} (${change(ratio)})`
  );
  const matches = counted(Math.min(...steps.map(({ matches }) => matches)), 'combination');
  return {
    title: `Like for like, ${subjectOf(state)} costs ${listed(costs)}, against ${valuePhrase(state.by, baseline.value)}`,
    remarks: [
      `That compares only machines with the same ${factorNames(otherFactors(state.by))} (${matches}${steps.length > 1 ? ' or more' : ''}).`,
      ...others.flatMap((group) => confounded(group, baseline, state))
    ]
  };
}

function rowsFinding(groups: Group[], state: GalleryState): Finding {
  const [low, high] = endsOf(groups, 'measured');
  const isAllOff = state.by !== 'mitigations' && membersOf(groups).every(isOff);
  const costs = `${capitalised(subjectOf(state))}${isAllOff ? ' with mitigations off' : ''} costs`;
  if (groups.length === 1)
    return {
      title: `${costs} ${rangeOf(groups, state, 'measured')} ${place(low, state)}`,
      remarks: []
    };
  const at = (group: Group, end: 'min' | 'max') =>
    `${formatCost(shownRange(group, 'measured')[end], state.unit)} ${place(group, state)}`;
  const title = `${costs} from ${at(low, 'min')} to ${at(high, 'max')}`;
  if (low === high) return { title, remarks: [] };
  const alike = likeForLike(high.entries, low.entries, state.by, state.unit);
  const fairly =
    alike &&
    `Like for like, with the same ${factorNames(otherFactors(state.by))} (${counted(alike.matches, 'combination')}), the cost ${place(high, state)} is ${comparedWith(alike.ratio)} ${place(low, state)}.`;
  return { title, remarks: [...confounded(high, low, state), ...(fairly ? [fairly] : [])] };
}

function crowdFinding(groups: Group[], state: GalleryState): Finding {
  const known = groups.filter((group) => group.value !== UNKNOWN);
  const { title, remarks } = likeForLikeFinding(known, state) ?? rowsFinding(groups, state);
  const few = `A group of fewer than ${ENOUGH_MACHINES} machines is too small to generalise from.`;
  return { title, remarks: groups.every(isEnough) ? remarks : [...remarks, few] };
}

function publishedFinding(groups: Group[], state: GalleryState): Finding {
  const studies = new Set(membersOf(groups).map((entry) => entry.study));
  if (studies.size > 1) {
    return {
      title: `Published figures for a syscall run from ${rangeOf(groups, state)}`,
      remarks: ['Sources differ in CPU, kernel, call and method all at once. Compare within one.']
    };
  }
  const [low, high] = endsOf(groups, 'published');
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
