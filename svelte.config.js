import adapter from '@sveltejs/adapter-static';
import { mdsvex } from 'mdsvex';
import manifest from './package.json' with { type: 'json' };

const base = (process.env.BASE_PATH ?? '').replace(/^\/*/, '/').replace(/\/+$/, '');

/** mdsvex would end a paragraph at a line that starts with a tag, even an inline one. */
const joinInlineTags = {
  name: 'join-inline-tags',
  markup: ({ content, filename }) =>
    filename.endsWith('.svx') ? { code: content.replace(/(?<=\S)\n(?=<b )/g, ' ') } : undefined
};

export default {
  extensions: ['.svelte', '.svx'],
  preprocess: [joinInlineTags, mdsvex({ highlight: false })],
  // SvelteKit's own generated root uses a tag that this Svelte deprecates.
  compilerOptions: { warningFilter: ({ filename }) => !filename?.includes('.svelte-kit/') },
  kit: {
    adapter: adapter({ pages: process.env.BUILD_DIR ?? 'build', fallback: '404.html' }),
    csp: {
      mode: 'hash',
      directives: {
        'default-src': ['self'],
        'script-src': ['self', 'wasm-unsafe-eval'],
        // Charts place their marks with style attributes.
        'style-src': ['self', 'unsafe-inline'],
        'object-src': ['none'],
        'base-uri': ['none'],
        'form-action': ['self']
      }
    },
    paths: { base },
    // Chapters and figures are absent until there are results. A browser test checks every anchor.
    prerender: { handleMissingId: 'ignore' },
    // The default is the time of the build, which would make identical builds differ.
    version: { name: manifest.version }
  }
};
