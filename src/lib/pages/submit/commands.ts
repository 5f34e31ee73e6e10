/** The lines that a visitor pastes. `downloads` is the full address of the site's download/. */

const quoted = (word: string) =>
  /^[\w:/.%@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** A neighbour's busy stretch is mostly over within this, and a quiet machine waits for nothing. */
const PATIENCE = '--until-quiet 20';

// The archive's dates are fixed, so without -m make would keep what an older archive built.
export const fromSource = (downloads: string) =>
  `curl -fsSL ${quoted(`${downloads}syscost.tar.gz`)} | tar -xzmf - && make -sC syscost-source && syscost-source/build/syscost ${PATIENCE}`;

export const fromBinary = (downloads: string) =>
  `curl -fsSLo syscost ${quoted(`${downloads}syscost-`)}$(uname -m) && chmod +x syscost && ./syscost ${PATIENCE}`;
