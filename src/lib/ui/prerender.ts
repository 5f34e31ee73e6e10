import { getAllContexts, type Snippet } from 'svelte';
import Render from './Render.svelte';

const server = import.meta.env.SSR ? await import('svelte/server') : null;

/**
 * A snippet's HTML for an `@html` tag, and a blank in the browser. Hydration keeps the server's
 * value of such a tag: see https://svelte.dev/e/hydration_html_changed.
 */
export function prerender(contents: Snippet, idPrefix: string): string {
  if (!server) return ' ';
  const { body } = server.render(Render, {
    props: { contents },
    context: getAllContexts(),
    idPrefix
  });
  // This HTML is never hydrated, so it needs none of the comments that guide hydration.
  return body.replace(/<!--.*?-->/g, '');
}
