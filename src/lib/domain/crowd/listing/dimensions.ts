/** The ways in which results can be filtered and grouped. */
import { compareVersions } from '../../machine/versions.ts';

/** The value of a dimension that a result or a source does not state. */
export const UNKNOWN = 'unknown';

export const DIMENSIONS = {
  source: 'Source',
  vendor: 'Vendor',
  microarchitecture: 'Microarchitecture',
  arch: 'Architecture',
  kernel: 'Kernel',
  mitigations: 'Mitigations',
  environment: 'Environment',
  wipes: 'What a call wipes',
  study: 'Publication',
  cpu: 'CPU model'
};
export type Dimension = keyof typeof DIMENSIONS;
export const ALL_DIMENSIONS = Object.keys(DIMENSIONS) as Dimension[];

export const GROUPINGS = [
  'microarchitecture',
  'kernel',
  'environment',
  'mitigations',
  'vendor',
  'cpu',
  'wipes'
] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** Dimensions with a fixed set of values, in their natural order. */
const NAMED: Partial<Record<Dimension, Map<string, string>>> = {
  source: new Map([
    ['private', 'Your files'],
    ['measured', 'Measured'],
    ['published', 'Published']
  ]),
  environment: new Map([
    ['bare-metal', 'Bare metal'],
    ['vm', 'Virtual machine'],
    ['container', 'Container'],
    ['sandbox', 'Sandbox']
  ]),
  mitigations: new Map([
    ['off', 'Off'],
    ['default', 'Default'],
    ['custom', 'Custom']
  ])
};

export const valueLabel = (dimension: Dimension, value: string): string =>
  value === UNKNOWN ? 'Unknown' : (NAMED[dimension]?.get(value) ?? value);

/** A value as the subject of a sentence: "kernel 6.8", "a container". */
export function valuePhrase(dimension: Dimension, value: string): string {
  const label = valueLabel(dimension, value);
  if (value === UNKNOWN) return `unknown ${dimension === 'cpu' ? 'CPU' : dimension}`;
  if (dimension === 'wipes')
    return `a machine that wipes ${value === 'nothing' ? value : `its ${value}`}`;
  if (dimension === 'kernel') return /^\d/.test(value) ? `kernel ${value}` : value;
  if (!NAMED[dimension]?.has(value)) return label;
  if (dimension === 'mitigations')
    return value === 'off' ? 'mitigations off' : `${value} mitigations`;
  return value === 'bare-metal' ? 'bare metal' : `a ${label.toLowerCase()}`;
}

export const hasNaturalOrder = (dimension: Dimension) =>
  dimension === 'kernel' || dimension in NAMED;

/** Versions as versions, named values in their order, the rest by name, and the unknown last. */
export function compareValues(dimension: Dimension, a: string, b: string): number {
  const names = [...(NAMED[dimension]?.keys() ?? [])];
  return (
    Number(a === UNKNOWN) - Number(b === UNKNOWN) ||
    names.indexOf(a) - names.indexOf(b) ||
    compareVersions(a, b)
  );
}
