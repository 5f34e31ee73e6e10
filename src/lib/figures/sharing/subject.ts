import { mount, unmount } from 'svelte';
import { isShared, ownRuns } from '../../data/own-runs.svelte.ts';
import type { Run } from '$lib/domain/result/schema.ts';
import { address } from '../../ui/address.svelte.ts';
import type { Parameters } from '../../ui/codec.ts';
import { setLinker } from '../../ui/link-context.ts';
import { link } from '../../ui/links.ts';

/** The runs that a page's figures are drawn from. */
export interface Subject {
  /** Where a link leads, if this page cannot draw another's runs. */
  page?: `/${string}`;
  /** That page's parameter for them. */
  name: string;
  runs: Run[];
  /** The only run, with its other half. */
  pair?: { on: Run; off: Run } | null;
  /** What a link shows in place of a private run that its sender keeps back. */
  instead?: Run | null;
  /** For a page that needs no run: what it then shows, and the parameters that may tell of them. */
  rest?: { label: string; cleared: Parameters };
}

export const isPrivate = ({ id }: Run): boolean => ownRuns.isPrivate(id);

export const idsOf = (runs: { id: string }[]): string[] =>
  runs.length > 0 ? [runs.map(({ id }) => id).join()] : [];

/** For a page: its figures' links carry these runs, and ask before they give a private one away. */
export function linkFiguresTo(getSubject: () => Subject | null): void {
  setLinker((needs) => {
    const subject = getSubject();
    if (!subject) return { parameters: {} };
    const { page, name, runs, pair } = subject;
    const path = page && link(page);
    const drawsPair = pair && (!needs || needs.includes('machine'));
    const halves = drawsPair ? [pair.on.id === runs[0]?.id ? pair.off : pair.on] : [];
    if (![...runs, ...halves].some(isPrivate)) return { path, parameters: { [name]: idsOf(runs) } };
    if (needs?.length === 0) return { parameters: { [name]: [] } };
    return {
      path,
      async ask(linkWith) {
        const { default: ShareDialog } = await import('./ShareDialog.svelte');
        const onclose = (): unknown => unmount(dialog);
        const props = { subject, halves, needs, linkWith, onclose };
        const dialog = mount(ShareDialog, { target: document.body, props });
      }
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
