/** When a machine's speed is not its CPU's doing: it lacks a protection, or pays for a needless one. */
import type { MachineFacts } from '../result/machine-schema.ts';
import { inSentence, listed } from '../text/words.ts';
import type { MitigationId } from './mitigations-catalogue.ts';
import { mitigationState } from './mitigations-state.ts';
import { archFamily, vulnerability } from './mitigations-strings.ts';
import { nullCallMitigations, syscallMitigations } from './mitigations.ts';

export interface Exposure {
  /** The attacks whose mitigation would slow a call, and is not running: "Retbleed". */
  unprotected: string | null;
  /** What its null call runs only because the hypervisor hides a feature: "Safe RET". */
  avoidable: string | null;
}

/** The sysfs files whose mitigation has a step in a call. */
const ATTACKS: Record<string, string> = {
  meltdown: 'Meltdown',
  spectre_v2: 'Spectre v2',
  retbleed: 'Retbleed',
  spec_rstack_overflow: 'Inception',
  mds: 'MDS',
  tsx_async_abort: 'TAA',
  reg_file_data_sampling: 'RFDS',
  tsa: 'TSA',
  indirect_target_selection: 'ITS'
};

const SINCE_ZEN_5 = /^Zen [5-9]$/;
const SINCE_SAPPHIRE_RAPIDS = /^(Sapphire|Emerald|Granite|Diamond) Rapids$/;
const SINCE_CASCADE_LAKE = /^(Cascade|Cooper|Ice) Lake$|Rapids$/;

/** CPUs with a feature that makes a mitigation needless, and cost a call nothing in its place. */
const NEEDLESS: { mitigation: MitigationId; on: RegExp; feature: string }[] = [
  { mitigation: 'safe-ret', on: SINCE_ZEN_5, feature: 'SRSO_USER_KERNEL_NO' },
  { mitigation: 'verw', on: SINCE_ZEN_5, feature: 'TSA_SQ_NO and TSA_L1_NO' },
  { mitigation: 'retpoline', on: /^Zen [4-9]$/, feature: 'Automatic IBRS' },
  { mitigation: 'retpoline', on: SINCE_SAPPHIRE_RAPIDS, feature: 'enhanced IBRS' },
  { mitigation: 'ibrs', on: SINCE_CASCADE_LAKE, feature: 'enhanced IBRS' },
  { mitigation: 'pti', on: SINCE_CASCADE_LAKE, feature: 'RDCL_NO' }
];

/** What a guest with the default settings runs, but would not if its host showed it a CPU feature. */
export function avoidableOn(facts: MachineFacts, microarchitecture: string | null) {
  if (!facts.environment.virtualized || mitigationState(facts) !== 'default') return [];
  return syscallMitigations(facts).flatMap((mitigation) => {
    const needless = NEEDLESS.find(
      (row) => row.mitigation === mitigation.id && row.on.test(microarchitecture ?? '')
    );
    return needless ? { ...mitigation, feature: needless.feature } : [];
  });
}

/** A machine with mitigations off is labelled so already, and gets no list. */
function attacksOpenOn(facts: MachineFacts, microarchitecture: string | null): string[] {
  if (archFamily(facts) === 'other' || mitigationState(facts) === 'off') return [];
  const open = Object.keys(ATTACKS)
    .filter((file) => vulnerability(facts, file).status === 'vulnerable')
    // A Zen 5 guest reports TSA when its host does not tell it that the CPU is immune.
    .filter((file) => !(file === 'tsa' && SINCE_ZEN_5.test(microarchitecture ?? '')));
  const { status, fields } = vulnerability(facts, 'spectre_v2');
  const skipsHistory = status !== 'vulnerable' && fields.includes('bhi vulnerable');
  return [...open.map((file) => ATTACKS[file] as string), ...(skipsHistory ? ['BHI'] : [])];
}

export function exposureOf(facts: MachineFacts, microarchitecture: string | null): Exposure {
  const inNullCall = nullCallMitigations(facts).map(({ id }) => id);
  const avoidable = avoidableOn(facts, microarchitecture)
    .filter(({ id }) => inNullCall.includes(id))
    .map(({ short, name }) => short ?? inSentence(name));
  return {
    unprotected: listed(attacksOpenOn(facts, microarchitecture)) || null,
    avoidable: listed(avoidable) || null
  };
}
