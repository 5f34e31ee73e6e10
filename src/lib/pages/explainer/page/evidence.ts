/** The sources cut down to what the explainer draws, since they are part of its first load. */
import { MITIGATIONS } from '$lib/domain/machine/mitigations-catalogue.ts';
import { publishedFigures } from '$lib/domain/cost/published.ts';
import type { Instruction, PublishedSource } from '$lib/domain/result/published-schema.ts';

const DRAWN = new Set<string | undefined>([
  ...(['syscall', 'sysret'] satisfies Instruction[]),
  ...MITIGATIONS.map((row) => ('citedAs' in row ? row.citedAs : undefined))
]);

const drawnCosts = ({ instructions }: PublishedSource) =>
  instructions.flatMap((row) => {
    const costs = Object.entries(row.costs).filter(([instruction]) => DRAWN.has(instruction));
    return costs.length > 0 ? { ...row, costs: Object.fromEntries(costs) } : [];
  });

/** A dot in the range has a CPU and a value, and a pair also its sides' core and note. */
function drawnFigures(source: PublishedSource, dots: Set<string>): PublishedSource['syscalls'] {
  const sides = source.pairs.flatMap(({ on, off }) => [on, off]);
  const keys = publishedFigures([source]).map(({ key }) => key);
  return source.syscalls.flatMap((figure, index) => {
    const blank = { vendor: null, arch: null, kernel: null, setting: null, url: null, call: '' };
    const bare = { ...figure, ...blank, series: null, mitigated: null };
    if (figure.id && sides.includes(figure.id)) return bare;
    const dot = { ...bare, id: null, microarchitecture: null, note: null };
    return dots.has(keys[index] as string) ? dot : [];
  });
}

export function explainerEvidence(sources: PublishedSource[]): PublishedSource[] {
  const dots = new Set<string>();
  return sources.flatMap((source) => {
    const syscalls = drawnFigures(source, dots);
    const instructions = drawnCosts(source);
    const { pairs, copy_slowdowns, languages } = source;
    const cut = {
      ...source,
      syscalls,
      instructions,
      copies: [],
      models: [],
      where: '',
      tool: null,
      license: null
    };
    const isCited = [pairs, instructions, copy_slowdowns, languages].some((rows) => rows.length);
    if (isCited) return cut;
    return syscalls.length > 0 ? { ...cut, title: '', url: '', caveats: [] } : [];
  });
}
