/** Puts a page's runs into the links of its figures. See docs/links.md. */
import { mount, unmount } from 'svelte';
import { setLinker } from '$lib/charts/figure-context.ts';
import { isShared, ownRuns } from '$lib/data/own-runs.svelte.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { address } from '$lib/ui/address.svelte.ts';
import type { Parameters } from '$lib/ui/codec.ts';
import { link } from '$lib/ui/links.ts';

/** The runs that a page's figures are drawn from. */
export interface Subject {
  /** The page that a link leads to, if this page cannot draw someone else's runs. */
  page?: `/${string}`;
  /** The parameter that names the runs on that page. */
  name: string;
  runs: Run[];
  /** For a page with one run: that run and its other half. */
  pair?: { on: Run; off: Run } | null;
  /** What a link shows in place of a private run that its sender keeps back. */
  instead?: Run | null;
  /** For a page that needs no run: what it shows without one, and the parameters to clear then. */
  rest?: { label: string; cleared: Parameters };
}

export const isPrivate = ({ id }: Run): boolean => ownRuns.isPrivate(id);

/** For a page: its figures' links carry these runs, and ask before they give a private one away. */
export function linkFiguresTo(getSubject: () => Subject | null): void {
  setLinker((figure) => {
    const subject = getSubject();
    if (!subject) return figure.linkWith({});
    const { page, name, runs, pair } = subject;
    const half = pair && (pair.on.id === runs[0]?.id ? pair.off : pair.on);
    const candidates = half ? [...runs, half] : runs;

    function linkTo(named: { id: string }[], more: Parameters = {}): string {
      const ids = named.length > 0 ? [named.map(({ id }) => id).join()] : [];
      return figure.linkWith({ [name]: ids, ...more }, page && link(page));
    }

    if (!candidates.some(isPrivate)) return linkTo(runs);
    return async () => {
      const { default: ShareDialog } = await import('./ShareDialog.svelte');
      const { needsOf } = await import('./needs.ts');
      const onclose = (): unknown => unmount(dialog);
      const props = { subject, half, ...needsOf(figure, candidates), linkTo, onclose };
      const dialog = mount(ShareDialog, { target: document.body, props });
    };
  });
}

export const WITHHELD = 'private.withheld';

/** Tells a link's recipient what became of its sender's private run. */
export function linkRemark(runs: Run[]): string | null {
  if (runs.some(({ id }) => isShared(id)))
    return 'This draws a private run, whose numbers the sender put in the link. They are not in the gallery, and no one has checked them.';
  return address.parameters?.[WITHHELD]?.[0]
    ? 'The sender was looking at a private run, and kept its numbers back. This is drawn from the gallery, so it may differ from what they saw.'
    : null;
}
