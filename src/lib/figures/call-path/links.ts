import { fragment } from '$lib/ui/address.svelte.ts';
import { link } from '$lib/ui/links.ts';

export const tracesLink = (anchor?: 'kernels' | 'calls' | 'limits'): string =>
  link('/traces/') + (anchor ? `#${anchor}` : '');

/** Give it two ids from the index of traces. */
export const sideBySideLink = (a: string, b: string): string =>
  link('/traces/') + fragment('side-by-side', { a: [a], b: [b] });
