import { getAllContexts, type Snippet } from 'svelte';
import type { render } from 'svelte/server';
import Render from './Render.svelte';

let renderer: typeof render | undefined;

/** hooks.server.ts supplies Svelte's renderer, which keeps it out of the browser's script. */
export const setRenderer = (given: typeof render): void => void (renderer = given);

/**
 * A snippet's HTML for an `@html` tag, and a blank in the browser. Hydration keeps the server's
 * value of such a tag: see https://svelte.dev/e/hydration_html_changed.
 */
export function prerender(contents: Snippet, idPrefix: string): string {
  if (!renderer) return ' ';
  const { body } = renderer(Render, { props: { contents }, context: getAllContexts(), idPrefix });
  // This HTML is never hydrated, so it needs none of the comments that guide hydration.
  return body.replace(/<!--.*?-->/g, '');
}
