/** Why a run has no partner in a gallery, as far as its index can tell. */
import { least } from 'd3-array';
import { hasLess, isSlowerWithout } from './sides.ts';
import type { Summary } from './summary.ts';

export interface Unpaired {
  nearest: Summary;
  /** Each with its fix. */
  reasons: string[];
}

function whyNoContrast(a: Summary, b: Summary): string | null {
  if (a.mitigations === 'unknown' || b.mitigations === 'unknown')
    return 'A kernel does not report its mitigations, so neither run can be called on or off.';
  const [off, on] = hasLess(a, b) ? [a, b] : [b, a];
  if (hasLess(off, on))
    return isSlowerWithout(off, on) || off.doubt === 'backwards'
      ? 'The run with fewer mitigations is slower, so something else changed. Measure it again.'
      : null;
  return a.mitigations === 'off'
    ? 'Mitigations are off in both. Measure once with the default settings.'
    : 'Neither has fewer mitigations. Boot once with mitigations=off for the other half.';
}

const reasonsBetween = (a: Summary, b: Summary): string[] =>
  [
    a.kernel !== b.kernel &&
      `The kernels differ (${a.kernel} and ${b.kernel}). Boot the same kernel for both.`,
    a.conditions !== b.conditions &&
      (a.environment !== b.environment
        ? `The environments differ (${a.environment} and ${b.environment}). Run both in the same place.`
        : a.method !== b.method
          ? 'The measuring methods differ. Use the same version of syscost for both.'
          : 'The kind of core, microcode, seccomp state or build differs. Measure both sides the same way.'),
    whyNoContrast(a, b),
    [a, b].some((run) => run.disturbed || run.doubt === 'contradictory') &&
      'One of the runs was disturbed, or contradicts itself. Measure that side again.'
  ].filter((reason) => typeof reason === 'string');

/** Against the run of the same machine that comes nearest. Null if the machine has no other. */
export function whyUnpaired(run: Summary, gallery: Summary[]): Unpaired | null {
  const candidates = gallery
    .filter((row) => row.machine === run.machine && row.id !== run.id)
    .map((nearest) => ({ nearest, reasons: reasonsBetween(run, nearest) }))
    .map((found) => ({
      ...found,
      reasons: found.reasons.length
        ? found.reasons
        : ['The gallery pairs the most protected boot with the least, and this one lies between.']
    }));
  return least(candidates, ({ reasons }) => reasons.length) ?? null;
}
