/** What a call may wipe, as in native-bench/src/probes/wipes.h. `entry` is what one slot holds. */
export const STRUCTURES = {
  l1_data: { label: 'L1 data cache', entry: 'line', entries: 'lines' },
  l1_tlb: { label: 'first-level TLB', entry: 'page', entries: 'pages' },
  l2_tlb: { label: 'second-level TLB', entry: 'page', entries: 'pages' },
  l1_code: { label: 'instruction cache', entry: 'line', entries: 'lines' },
  returns: { label: 'return predictor', entry: 'return', entries: 'returns' },
  branches: { label: 'branch predictor', entry: 'branch', entries: 'branches' }
} as const;
export type Structure = keyof typeof STRUCTURES;
export const STRUCTURE_IDS = Object.keys(STRUCTURES) as Structure[];

/** What comes just before the timed work. */
const STATES = { warm: 'warm', call: 'after a call', cold: 'displaced on purpose' };
export type WipeState = keyof typeof STATES;

export const wipeSweepId = (structure: Structure, state: WipeState) =>
  `wipe_${structure}_${state}` as const;

/** Warm, after a call, and displaced. */
export const wipeSweepIds = (structure: Structure) =>
  (Object.keys(STATES) as WipeState[]).map((state) => wipeSweepId(structure, state));

/** Three sweeps a structure, as rows for the catalogue. */
export const WIPE_FAMILIES = Object.fromEntries(
  STRUCTURE_IDS.map((id) => [
    `The ${STRUCTURES[id].label}`,
    Object.fromEntries(
      Object.entries(STATES).map(([state, line]) => [
        wipeSweepId(id, state as WipeState),
        { label: `${STRUCTURES[id].label}, ${line}`, line }
      ])
    )
  ])
) as Record<
  `The ${(typeof STRUCTURES)[Structure]['label']}`,
  Record<ReturnType<typeof wipeSweepId>, { label: string; line: string }>
>;
