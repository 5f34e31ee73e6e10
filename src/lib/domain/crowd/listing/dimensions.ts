/** The ways in which results can be filtered. */
import { compareVersions } from '../../machine/versions.ts';

/** The value of a dimension that a result or a source does not state. */
export const UNKNOWN = 'unknown';

export const DIMENSIONS = {
  source: 'Source',
  vendor: 'Vendor',
  core: 'CPU',
  arch: 'Architecture',
  kernel: 'Kernel',
  environment: 'Environment',
  mitigations: 'Boot setting',
  running: 'Mitigations running',
  wipes: 'What a call flushes',
  study: 'Publication'
};
export type Dimension = keyof typeof DIMENSIONS;
export const ALL_DIMENSIONS = Object.keys(DIMENSIONS) as Dimension[];

/** Dimensions with a fixed set of values, in their natural order. */
const NAMED: Partial<Record<Dimension, Map<string, string>>> = {
  source: new Map([
    ['private', 'Your files'],
    ['measured', 'Measured'],
    ['published', 'Cited']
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

/** A boot setting in the middle of a sentence. */
export const settingPhrase = (mitigations: string): string =>
  mitigations === 'off' ? 'mitigations off' : `${mitigations} mitigations`;

/** Versions as versions, named values in their order, the rest by name, and the unknown last. */
export function compareValues(dimension: Dimension, a: string, b: string): number {
  const names = [...(NAMED[dimension]?.keys() ?? [])];
  return (
    Number(a === UNKNOWN) - Number(b === UNKNOWN) ||
    names.indexOf(a) - names.indexOf(b) ||
    compareVersions(a, b)
  );
}
