/** What the full list adds to a price, and the list as Markdown. */
import { median } from 'd3-array';
import { switchAndMitigations } from '$lib/domain/cost/causes.ts';
import { rateToCare } from '$lib/domain/cost/rate.ts';
import { headlineOf } from '$lib/domain/result/headline.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { escaped, markdownTable } from '$lib/domain/text/markdown.ts';
import { formatCount } from '$lib/domain/text/units.ts';
import type { View } from '$lib/figures/chosen/view.ts';
import { nsOf, originOf, type Price } from '$lib/figures/prices/prices.ts';

export const HEADINGS = {
  share: 'Mode switch and mitigations',
  rate: 'Per second at 1% of a core'
};

/** With a clock source that user space cannot read, libc makes a system call after all. */
const callsIn = ({ id, calls }: Price, run: Run) =>
  id === 'clock_gettime_vdso' && nsOf(run, id) > headlineOf(run.result).ns ? 1 : calls;

/** What the operation's calls pay to enter and leave the kernel, or why there is no such share. */
export function shareText(view: View, price: Price): string {
  const shares = price.runs.flatMap((run) => {
    const [calls, causes] = [callsIn(price, run), view.causes[run.id]];
    if (typeof calls === 'string' || !causes) return [];
    const { ns, isLowerBound } = switchAndMitigations(causes);
    return ns ? { share: Math.min(1, (calls * ns) / nsOf(run, price.id)), isLowerBound } : [];
  });
  const share = median(shares, (each) => each.share);
  if (share === undefined) return typeof price.calls === 'string' ? price.calls : 'unknown';
  const percent = Math.round(100 * share);
  if (shares.some(({ isLowerBound }) => isLowerBound)) return percent ? `≥${percent}%` : 'unknown';
  return percent ? `${percent}%` : '<1%';
}

export const rateText = ({ ns, waits }: Price): string =>
  waits ? 'waits' : formatCount(rateToCare(ns, 0.01));

export function asMarkdown(view: View, prices: Price[], address: string): string {
  const rows = prices.map((price) => [
    `${price.label} (${price.note})`,
    price.remark ? `${price.text} (${price.remark})` : price.text,
    shareText(view, price),
    rateText(price)
  ]);
  const heading = ['Operation', 'Latency', `${HEADINGS.share}, estimated`, HEADINGS.rate];
  const table = markdownTable({ rows: [heading, ...rows], numeric: 3 });
  const source = `${escaped(originOf(view))}. Measured on Linux by syscost: <${address}>`;
  return `${table}\n\n${source}\n`.replaceAll('\u00a0', ' ');
}
