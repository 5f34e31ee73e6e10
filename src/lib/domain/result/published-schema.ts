/** One file in results/published: figures from someone else's paper, post or repository. */
import * as v from 'valibot';
import { amount, count, difference, fact, line, list } from './fields.ts';

const slug = v.pipe(
  v.string(),
  v.regex(/^[a-z0-9][a-z0-9.-]{0,63}$/, 'must be lower-case letters, digits, dots and dashes')
);
const positive = v.pipe(amount, v.gtValue(0));
const unit = v.picklist(['ns', 'cycles']);
const address = v.pipe(line(300), v.url(), v.startsWith('https://'));
const flag = v.optional(v.boolean(), false);
const some = <Schema extends v.GenericSchema>(item: Schema) => v.optional(list(item, 200), []);

/** As the source names it. The rest is looked up from the model where that is certain. */
const cpuEntries = {
  cpu: fact(line(80)),
  vendor: fact(line(40)),
  arch: fact(line(24)),
  microarchitecture: fact(line(40))
};

const syscallSchema = v.strictObject({
  /** Needed only by a figure that a pair or a page refers to. */
  id: fact(slug),
  ...cpuEntries,
  /** When the CPU went on sale, and in what kind of machine. A recent CPU is ranked by default. */
  cpu_year: fact(count),
  sold_as: fact(v.picklist(['laptop', 'desktop', 'server'])),
  kernel: fact(line(80)),
  environment: v.picklist(['bare-metal', 'vm', 'container', 'sandbox', 'unknown']),
  call: line(80),
  /** The call, or the way it was made, does more than a null call. */
  heavier: flag,
  mitigations: v.picklist(['default', 'off', 'custom', 'unknown']),
  /** The mitigation settings as the source gives them. */
  setting: fact(line(120)),
  /** Whether that setting has any mitigation on, where `mitigations` is custom or unknown. */
  mitigated: fact(v.boolean()),
  value: positive,
  unit,
  note: fact(line(400)),
  /** What a chart calls it, where the CPU does not tell the source's figures apart. */
  label: fact(line(40)),
  /** Shared, in any source, by the figures of one machine on several kernels. */
  series: fact(slug),
  /** Where this figure is, if not at the source's address. */
  url: fact(address)
});

const pairSchema = v.strictObject({
  on: slug,
  off: slug,
  switched: line(80),
  /** The catalogue's ids of all that runs in `on` and not in `off`, where the source says. */
  removed: fact(list(slug, 16)),
  /** False where page-table isolation ran without PCID, and so flushed the TLB. */
  pcid: fact(v.boolean()),
  /** How the two sides were obtained. */
  obtained: line(120),
  /** Why the pair is doubted. */
  disputed: fact(line(280)),
  /** Drawn on the explainer, unless it is disputed, in the order of the year its CPU came out. */
  featured: flag,
  cpu_year: fact(count)
});

const INSTRUCTIONS = [
  'syscall',
  'sysret',
  'cr3_switch',
  'verw',
  'indirect_branch',
  'ibrs_extra',
  'retpoline_extra',
  'lfence_retpoline_extra',
  'ibpb',
  'rsb_fill',
  'lfence',
  'function_call',
  'clock_gettime_vdso'
] as const;

const instructionsSchema = v.strictObject({
  ...cpuEntries,
  unit,
  costs: v.record(v.picklist(INSTRUCTIONS), amount),
  where: fact(line(120)),
  url: fact(address)
});

const copySchema = v.pipe(
  v.strictObject({
    ...cpuEntries,
    path: line(80),
    bytes: list(count, 64),
    bytes_per_second: list(positive, 64)
  }),
  v.forward(
    v.check((curve) => curve.bytes.length === curve.bytes_per_second.length, 'must match bytes'),
    ['bytes_per_second']
  )
);

/** How much longer a copy takes with a mitigation than without, by the size of its buffer. */
const slowdownSchema = v.pipe(
  v.strictObject({
    ...cpuEntries,
    kernel: fact(line(80)),
    path: line(80),
    switched: line(80),
    obtained: line(120),
    bytes: list(count, 64),
    percent_slower: list(difference, 64)
  }),
  v.forward(
    v.check((curve) => curve.bytes.length === curve.percent_slower.length, 'must match bytes'),
    ['percent_slower']
  )
);

/** One operation on one machine: plain, and where `label` says. */
const overheadSchema = v.strictObject({
  cpu: line(80),
  label: line(40),
  plain_ns: positive,
  ns: positive
});

const languageSchema = v.strictObject({
  language: line(40),
  system: line(80),
  /** By the id of the probe that times the same operation today. */
  operations_per_second: v.record(line(48), positive)
});

const modelSchema = v.strictObject({
  basis: v.literal('illustrative'),
  unit,
  stages: list(
    v.strictObject({
      name: line(60),
      value: amount,
      concept: v.optional(v.picklist(['crossing', 'mitigation', 'kernel', 'after']), 'crossing')
    }),
    32
  )
});

export const publishedSchema = v.strictObject({
  id: slug,
  title: line(200),
  authors: v.pipe(list(line(80), 16), v.minLength(1)),
  /** For an author who is no person, and has no surname to be cited by. */
  cited_as: fact(line(80)),
  year: fact(count),
  url: address,
  /** Where in the source the figures are. */
  where: line(400),
  tool: fact(line(80)),
  license: fact(line(40)),
  caveats: some(line(400)),
  syscalls: some(syscallSchema),
  /** Not Linux, and so kept out of the gallery. */
  other_systems: some(syscallSchema),
  pairs: some(pairSchema),
  instructions: some(instructionsSchema),
  copies: some(copySchema),
  copy_slowdowns: some(slowdownSchema),
  overheads: some(overheadSchema),
  languages: some(languageSchema),
  models: some(modelSchema)
});

export type PublishedSource = v.InferOutput<typeof publishedSchema>;
