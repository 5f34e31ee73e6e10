import type { Entry } from './entries.ts';

/** Enough of an id to be meant as one: "e5" and "7763" are hexadecimal too. */
const ID = /^[0-9a-f]{8,16}$/;

function testFor(term: string): (entry: Entry) => boolean {
  if (/^\d+\.\d+$/.test(term)) {
    const version = new RegExp(`(?<![\\d.])${term.replace('.', '\\.')}(?!\\d)`);
    return ({ searchText }) => version.test(searchText);
  }
  // From the start of a word, spaces and dashes do not count: "zen3", "icelake", "e52680".
  const letters = [...term.replace(/[ -]/g, '')].map((each) =>
    each.replace(/[$(-+.?[-^{-}]/, '\\$&')
  );
  const name = new RegExp(`(?<![a-z\\d])${letters.join('[ -]?')}`);
  const mayBeInside = term.length > 2 && !term.includes(' ');
  return ({ searchText, id, machine, citation }) =>
    name.test(searchText) ||
    (mayBeInside && searchText.includes(term)) ||
    (!citation && ID.test(term) && (id.startsWith(term) || machine.startsWith(term)));
}

/** Every word must occur. A version matches only whole parts, so that 6.1 does not find 6.12. */
export function searchFor(text: string): (entry: Entry) => boolean {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  // "zen 4" means the name, not any Zen with a 4 somewhere.
  const terms = words.join('\n').replace(/([a-z])\n(\d)$/gm, '$1 $2');
  const tests = terms.split('\n').filter(Boolean).map(testFor);
  return (entry) => tests.every((test) => test(entry));
}
