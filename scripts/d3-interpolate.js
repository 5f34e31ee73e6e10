// Stands in for the package in the build. Our scales give only numbers, and the package's general
// `interpolate` would put d3's parser of colours into every page's first load.
/** @type {(from: number, to: number) => (part: number) => number} */
export const interpolateNumber = (from, to) => (part) => from * (1 - part) + to * part;
export const interpolate = interpolateNumber;

// d3-scale imports these too, for rounded and diverging scales.
function absent() {
  throw new Error('To use this scale, remove the alias of d3-interpolate from vite.config.ts.');
}
export { absent as interpolateRound, absent as piecewise };
