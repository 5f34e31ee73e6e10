/** The settings that a process can turn on for itself, and what each adds to the headline call. */
import { headlineOf } from '../result/headline.ts';
import { TOGGLES } from '../result/probe-catalogue.ts';
import type { Result } from '../result/schema.ts';
import { vulnerability } from '../machine/mitigations-strings.ts';

/** The control must come out within this share of the call for the toggles to be trusted. */
const CONTROL_TOLERANCE = 0.01;

export interface Toggle {
  name: string;
  label: string;
  meaning: string;
  /** The added cost to show: zero when the difference is inside the noise. */
  ns: number;
  measuredNs: number;
  errorNs: number;
  insideNoise: boolean;
  /** Measured on a shared core, where it can read half as much again. */
  noisy: boolean;
}

export const NOISY_TOGGLES =
  'The core was shared while these were measured, so they may be far too high.';

const KNOWN = new Map(Object.entries(TOGGLES));

const words = (name: string) => ({ name, label: name, meaning: '', ...KNOWN.get(name) });

/**
 * The `stibp` toggle's request succeeds wherever the kernel lets each thread choose IBPB. It also
 * sets STIBP only if the kernel reports STIBP as conditional.
 */
function whatChanged(name: string, { machine }: Result) {
  const { fields } = vulnerability(machine, 'spectre_v2');
  if (name !== 'stibp' || fields.includes('stibp conditional')) return words(name);
  return fields.includes('ibpb conditional')
    ? { name: 'ibpb', label: 'IBPB', meaning: 'predictions flushed when processes switch' }
    : {
        name: 'indirect_branch',
        label: 'Indirect-branch control',
        meaning: 'the kernel does not say what it changed'
      };
}

/** The control first. The noise is a toggle's own error plus the control's distance from zero. */
export function toggles(result: Result): Toggle[] {
  const drift = Math.abs(result.toggles.control?.added_ns ?? 0);
  return [...new Set([...KNOWN.keys(), ...Object.keys(result.toggles)])].flatMap((name) => {
    const toggle = result.toggles[name];
    if (!toggle) return [];
    const { added_ns: measuredNs, error_ns: errorNs } = toggle;
    const insideNoise = Math.abs(measuredNs) <= errorNs + (name === 'control' ? 0 : drift);
    return [
      {
        ...whatChanged(name, result),
        ns: insideNoise ? 0 : measuredNs,
        measuredNs,
        errorNs,
        insideNoise,
        noisy: result.quality.noisy?.includes(name) ?? false
      }
    ];
  });
}

export function controlIsSteady({ toggles, probes }: Result): boolean {
  const drift = toggles.control?.added_ns;
  return drift !== undefined && Math.abs(drift) <= CONTROL_TOLERANCE * headlineOf({ probes }).ns;
}

/** The toggles that this machine refused, each with the run's reason. */
export const skippedToggles = ({ skipped }: Result) =>
  [...KNOWN.keys()].flatMap((name) => {
    const reason = skipped[name];
    return reason === undefined ? [] : [{ ...words(name), reason }];
  });
