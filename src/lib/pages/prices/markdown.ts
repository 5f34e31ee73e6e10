import { escaped, markdownTable } from '$lib/domain/text/markdown.ts';
import { formatTime } from '$lib/domain/text/units.ts';
import { ALL } from '$lib/domain/cost/operations.ts';
import type { View } from '$lib/figures/chosen/view.ts';
import { cpuOf } from '$lib/figures/cpu-of.ts';
import { HEADINGS, originOf, pricesOf, rateText, shareText } from '$lib/figures/prices/prices.ts';

/** The full price list, with the machine that it is for and the page that it came from. */
export function asMarkdown(view: View, address: string): string {
  const rows = pricesOf(view, ALL).map((price) => {
    const { text, range } = shareText(price);
    return [
      `${price.label} (${price.note})`,
      formatTime(price.ns) + (price.isBorrowed ? ` (on ${escaped(cpuOf(price.run))})` : ''),
      range ? `${text} (${range})` : text,
      rateText(price)
    ];
  });
  const heading = ['Operation', 'Latency', `${HEADINGS.share}, estimated`, HEADINGS.rate];
  const table = markdownTable({ rows: [heading, ...rows], numeric: 3 });
  const source = `${escaped(originOf(view.run))}. Timed by syscost: <${address}>`;
  return `${table}\n\n${source}\n`.replaceAll('\u00a0', ' ');
}
