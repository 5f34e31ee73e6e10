import type { Entry } from './entries.ts';

/** Eight digits or more are taken as an id. Shorter words such as "e5" and "7763" are hex too. */
const ID = /^[0-9a-f]{8,16}$/;

/** Words that say how a CPU was run, and not which CPU it is. */
export const QUALIFIER = /^(\d+\.\d+(\.\S*)?|off|default|custom|vm|container|sandbox|bare-metal)$/;

const escaped = (text: string) => text.replace(/[$(-+.?[-^{-}]/g, '\\$&');

export const termsOf = (text: string): string[] =>
  text
    .toLowerCase()
    // A name that is pasted from /proc/cpuinfo has marks, and numbers that are no kernel's.
    .replace(/\((r|tm)\)|(\bcpu\s+)?@\s*[\d.]+\s*ghz|\brev\s+[\d.]+/g, ' ')
    .replace(/\bvirtual( machine)?\b/, 'vm')
    .replace('bare metal', 'bare-metal')
    .replace(/\b(linux|kernel|mitigations)[\s=]+(?=\d|off|default)/g, '')
    .split(/\s+/)
    .filter(Boolean);

function testFor(term: string): (entry: Entry) => boolean {
  if (QUALIFIER.test(term)) {
    const version = new RegExp(`^${escaped(term)}(?!\\d)`);
    return ({ release, mitigations, environment }) =>
      term === mitigations || term === environment || version.test(release);
  }
  // From the start of a word, spaces and dashes do not count: "zen3", "icelake", "e52680".
  const letters = [...term.replace(/[ -]/g, '')].map(escaped);
  const name = new RegExp(`(?<![a-z\\d])${letters.join('[ -]?')}`);
  const mayBeInside = term.length > 2 && !term.includes(' ');
  return ({ searchText, id, machine, citation }) =>
    name.test(searchText) ||
    (mayBeInside && searchText.includes(term)) ||
    (!citation && ID.test(term) && (id.startsWith(term) || machine.startsWith(term)));
}

/** Every word must occur. A version matches only whole parts, so that 6.1 does not find 6.12. */
export function searchFor(text: string): (entry: Entry) => boolean {
  // "zen 4" means the name, not any Zen with a 4 somewhere.
  const terms = termsOf(text)
    .join('\n')
    .replace(/([a-z])\n(\d)$/gm, '$1 $2');
  const tests = terms.split('\n').filter(Boolean).map(testFor);
  return (entry) => tests.every((test) => test(entry));
}

/** The text must occur as whole words, so that "Mac" does not find "build machine". */
export function namedExactly(text: string): (entry: Entry) => boolean {
  const words = text.match(/[a-z\d+]+/g)?.map(escaped) ?? [];
  const phrase = new RegExp(`(?<![a-z\\d])${words.join('[^a-z\\d\\n]+')}(?![a-z\\d+])`);
  return ({ searchText }) => phrase.test(searchText);
}
