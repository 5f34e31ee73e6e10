/**
 * What CPUs are sold and rented as. The facts are from the instance tables of AWS, Google Cloud and
 * Azure, and from CPUs' own brand strings. Cores are named as the gallery's rows are.
 */

// Each maker's cores are listed oldest first.
const AMD = ['Zen', 'Zen+', 'Zen 2', 'Zen 3', 'Zen 4', 'Zen 5'];
// prettier-ignore
const INTEL = ['Sandy Bridge', 'Ivy Bridge', 'Haswell', 'Broadwell', 'Skylake', 'Kaby Lake',
  'Coffee Lake', 'Whiskey Lake', 'Cascade Lake', 'Comet Lake', 'Ice Lake', 'Tiger Lake',
  'Rocket Lake', 'Alder Lake', 'Raptor Lake', 'Sapphire Rapids', 'Emerald Rapids', 'Meteor Lake',
  'Granite Rapids', 'Lunar Lake', 'Arrow Lake'];
// prettier-ignore
const ARM = ['Cortex-A53', 'Cortex-A72', 'Cortex-A76', 'Neoverse N1', 'Neoverse V1', 'Neoverse N2',
  'Azure Cobalt 100', 'Neoverse V2'];
const APPLE = ['Apple M1', 'Apple M2', 'Apple M3', 'Apple M4', 'Apple M5'];
const LINES = [AMD, INTEL, ARM, APPLE];

/** A pattern of whole words, and the cores that it may mean. In a table, the first match wins. */
type Product = [words: string, ...cores: string[]];

// prettier-ignore
const AWS: Product[] = [
  ['a1', 'Cortex-A72'], ['[cmr]6g[dn]*|t4g', 'Neoverse N1'], ['[cmr]7g[dn]*', 'Neoverse V1'],
  ['[cimr]8g[bdn]*', 'Neoverse V2'],
  ['m3', 'Sandy Bridge', 'Ivy Bridge'], ['[cr]3', 'Ivy Bridge'], ['c4', 'Haswell'],
  ['m4', 'Haswell', 'Broadwell'], ['r4|i3', 'Broadwell'], ['[cmr]5d?|t3', 'Skylake', 'Cascade Lake'],
  ['[cmr]6i[dn]*|i4i', 'Ice Lake'], ['[cmr]7iz?', 'Sapphire Rapids'], ['[cmr]8id?', 'Granite Rapids'],
  ['[mr]5ad?|t3a', 'Zen'], ['c5ad?', 'Zen 2'], ['[cmr]6a', 'Zen 3'], ['[cmr]7a', 'Zen 4'],
  ['[cmr]8a', 'Zen 5']
];

// prettier-ignore
const GOOGLE: Product[] = [
  ['t2a', 'Neoverse N1'], ['c4a', 'Neoverse V2'],
  ['n2d', 'Zen 2', 'Zen 3'], ['[ct]2d', 'Zen 3'], ['c3d', 'Zen 4'], ['[cn]4d', 'Zen 5'],
  ['m1', 'Broadwell', 'Skylake'], ['[cm]2', 'Cascade Lake'], ['n2', 'Cascade Lake', 'Ice Lake'],
  ['m3', 'Ice Lake'], ['c3', 'Sapphire Rapids'], ['[mn]4', 'Emerald Rapids'],
  ['c4', 'Emerald Rapids', 'Granite Rapids']
];

// prettier-ignore
const AZURE: Product[] = [
  ['d\\d*pl?d?s ?v5', 'Neoverse N1'], ['d\\d*pl?d?s ?v6', 'Azure Cobalt 100'],
  ['d\\d*ad?s ?v5', 'Zen 3', 'Zen 4'], ['d\\d*al?d?s ?v6', 'Zen 4'],
  ['d\\d*l?d?s ?v5', 'Ice Lake', 'Sapphire Rapids', 'Emerald Rapids'],
  ['d\\d*l?d?s ?v6', 'Emerald Rapids']
];

/** The clouds reuse each other's family names, and Apple's. Only the size says whose one is. */
const CLOUDS: [size: RegExp, families: Product[]][] = [
  [/\b(nano|micro|small|medium|\d*x?large|aws|ec2)\b|^\w+( flex)? metal/, AWS],
  [/^\w+ (standard|high(cpu|mem)|(mega|ultra|hyper)mem|custom)\b|\b(gc[ep]|google)\b/, GOOGLE],
  [/^standard /, AZURE]
];

// prettier-ignore
const CHIPS: Product[] = [
  ['graviton ?2|altra', 'Neoverse N1'], ['graviton ?3e?', 'Neoverse V1'],
  ['graviton ?4|axion', 'Neoverse V2'], ['grav[iton]*', 'Neoverse N1', 'Neoverse V1', 'Neoverse V2'],
  ['cobalt', 'Azure Cobalt 100'], ['milan', 'Zen 3'], ['genoa', 'Zen 4'], ['turin', 'Zen 5'],

  ['core m[357]'],
  ['m1', 'Apple M1'], ['m2', 'Apple M2'], ['m3', 'Apple M3'], ['m4', 'Apple M4'], ['m5', 'Apple M5'],
  ['r?pi ?3b?', 'Cortex-A53'], ['r?pi ?4b?', 'Cortex-A72'], ['r?pi ?5', 'Cortex-A76'],

  // Intel Core. The first digits are the generation.
  ['i[357] 2\\d{3}[kmqst]*|2\\d00k', 'Sandy Bridge'], ['i[357] 3[0-7]\\d\\d[kmqstuy]*|3\\d70k', 'Ivy Bridge'],
  ['i[357] 4[0-7]\\d\\d[hkmqstuy]*|4[67]\\d0k', 'Haswell'], ['i[357] 5[0-7]\\d\\d[chqru]+', 'Broadwell'],
  ['i[357] 6[1-7]\\d\\d[hkqtu]*|6[67]00k|i[79] [79][89]\\d0xe?', 'Skylake'],
  ['i[357] (7[1-7]\\d\\d[hkqtu]*|8\\d[35]0u)|7[67]00k', 'Kaby Lake'], ['8\\d[46]5u', 'Whiskey Lake'],
  ['i[3579] [89]\\d{3}[fhkst]*|[89]\\d00k[fs]?', 'Coffee Lake'],
  ['109\\d0xe?', 'Cascade Lake'], ['10\\d\\dg\\d', 'Ice Lake'], ['10\\d{3}[fhktu]*', 'Comet Lake'],
  ['11\\d\\dg\\d|11\\d{3}hk?', 'Tiger Lake'], ['11\\d{3}[fkt]*', 'Rocket Lake'],
  ['12\\d{3}[fhkstx]*|12\\d\\d[pu]', 'Alder Lake'],
  ['1[34][1-5]\\d\\d[ft]?|1[34]600t?', 'Alder Lake', 'Raptor Lake'],
  ['1[34]\\d{3}[fhkstx]*|13\\d\\d[pu]', 'Raptor Lake'],
  ['1\\d5[hu]', 'Meteor Lake'], ['2\\d\\dv', 'Lunar Lake'], ['2\\d5(kf?|hx?|u)', 'Arrow Lake'],
  // Other Intel numbers look like those below.
  ['i[3579] \\d{4}\\w*|pentium|celeron'],

  // Xeon. The second digit is the generation.
  ['e[357] \\d{4}[a-z]? ?v2', 'Ivy Bridge'], ['e[357] \\d{4}[a-z]? ?v3', 'Haswell'],
  ['e[357] \\d{4}[a-z]? ?v4', 'Broadwell'], ['6[579]\\d\\dp', 'Granite Rapids'],
  ...['Skylake', 'Cascade Lake', 'Ice Lake', 'Sapphire Rapids', 'Emerald Rapids'].map(
    (core, at): [string, string] => [
      `(bronze|silver|gold|platinum) \\d${at + 1}\\d\\d[a-z]*|8${at + 1}\\d\\dcl?`, core
    ]
  ),

  // EPYC's last digit is the generation, and so is the third of a laptop's Ryzen 7000.
  ['epyc 7\\w\\d1p?', 'Zen'], ['(epyc )?7\\w\\d2p?|rome', 'Zen 2'], ['(epyc )?7\\w\\w3[pvx]?', 'Zen 3'],
  ['(epyc )?[89]\\w\\w4[fpx]?', 'Zen 4'], ['(epyc )?9\\w\\w5[fp]?', 'Zen 5'],
  ['7\\d20[cu]|5[357]00u|steam deck', 'Zen 2'], ['7\\d3[05](u|hs?)', 'Zen 3'],
  ['2[24]00ge?|2\\d00[hu]', 'Zen'], ['3[24]00ge?|3\\d\\d0[hu]', 'Zen+'],
  ...['Zen', 'Zen+', 'Zen 2', 'Zen 2', 'Zen 3', 'Zen 3', 'Zen 4', 'Zen 4', 'Zen 5'].map(
    (core, at): [string, string] => [
      `ryzen( \\d)?( pro)? ${at + 1}\\d{3}\\w*${at > 3 ? `|${at + 1}\\d{3}(w?x|x3d|xt|g)` : ''}`, core
    ]
  ),
  ['1[6-9]\\d0x', 'Zen'], ['2[679]\\d0w?x', 'Zen+'], ['3[6-9]\\d[05]w?xt?|4[6-9]00(u|hs?)', 'Zen 2'],
  ['5[68]00(u|hs?)|5900hx|6[689]00(u|h[sx]?)', 'Zen 3'], ['[78]\\d4[05](u|h[sx]?)', 'Zen 4'],
  ['ryzen ai', 'Zen 5'],

  // A brand alone stands for all of its generations.
  ['^(amd )?(ryzen|epyc|threadripper)( \\d)?$', ...AMD], ['^(apple|i?mac(book)?)( [a-z]+)?$', ...APPLE],
  ['^(raspberry( pi)?|r?pi)$', 'Cortex-A53', 'Cortex-A72', 'Cortex-A76'],
  ['^(arm|arm64|aarch64)$', ...ARM, ...APPLE]
];

const squeezed = (name: string) => name.toLowerCase().replace(/[\s-]/g, '');

/** The cores that a product, a cloud instance or the start of a core's own name may mean. */
export function coresNamed(text: string): string[] {
  const words = text
    .toLowerCase()
    .replace(/\((r|tm)\)/g, '')
    .replace(/[^a-z\d]+/g, ' ')
    .trim();
  const lookIn = (table: Product[]) =>
    table.find(([pattern]) => new RegExp(`\\b(${pattern})\\b`).test(words))?.slice(1);

  const cloud = CLOUDS.find(([size]) => size.test(words));
  if (cloud) return lookIn(cloud[1]) ?? [];
  const start = squeezed(text);
  const named = LINES.flat().filter((core) => start.length > 2 && squeezed(core).startsWith(start));
  if (named.length > 0) return named;
  return lookIn(CHIPS) ?? [...new Set(CLOUDS.flatMap(([, families]) => lookIn(families) ?? []))];
}

/** Of the `known` cores, the one of the same maker that is the fewest generations from these. */
export function nearestCore(cores: string[], known: string[]): string | undefined {
  const newest = cores.at(-1) ?? '';
  const line = LINES.find((each) => each.includes(newest)) ?? [];
  // The tenth of a generation makes the newer core win a tie.
  const distance = (other: string) => Math.abs(line.indexOf(other) - line.indexOf(newest) - 0.1);
  return line.filter((core) => known.includes(core)).sort((a, b) => distance(a) - distance(b))[0];
}
