/** The shell line that fetches and builds the benchmark, and leaves it as ./syscost. */

/** An address that no shell needs quoted, since quotes do not nest alike in all of them. */
export const plainAddress = (address: string): string =>
  address.replace(/[^\w:/.%@+~-]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);

/**
 * Builds the archive that arrives on standard input. The archive's dates are fixed, so without
 * tar's -m, make would keep what it built from an older archive.
 */
export const BUILD =
  'tar -xzmf - && make -sC syscost-source >&2 && cp -f syscost-source/build/syscost .';

/** `downloads` is the full address of the site's download/. */
export const installLine = (downloads: string): string =>
  `curl -fsSL ${plainAddress(downloads)}syscost.tar.gz | ${BUILD}`;
