/** "6.8" from "6.8.0-51-generic". A release that does not start with a version stays as it is. */
export const kernelSeries = (release: string): string => /^\d+\.\d+/.exec(release)?.[0] ?? release;

let natural: Intl.Collator | undefined;
const CANDIDATE = /^([\d.]+)-rc\d/;

/** 6.9 before 6.10, a release candidate before its release, and names after all versions. */
export function compareVersions(a: string, b: string): number {
  natural ??= new Intl.Collator('en', { numeric: true });
  const [versionA = a, versionB = b] = [a, b].map((release) => /^[\d.]+/.exec(release)?.[0]);
  const withoutZeros = (version: string) => version.replace(/(\.0)+$/, '');
  return (
    natural.compare(withoutZeros(versionA), withoutZeros(versionB)) ||
    Number(CANDIDATE.test(b)) - Number(CANDIDATE.test(a)) ||
    natural.compare(a, b)
  );
}
