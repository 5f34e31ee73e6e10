import adapter from '@sveltejs/adapter-static';
import { mdsvex } from 'mdsvex';
import manifest from './package.json' with { type: 'json' };

const base = (process.env.BASE_PATH ?? '').replace(/^\/*/, '/').replace(/\/+$/, '');

export default {
  extensions: ['.svelte', '.svx'],
  preprocess: [mdsvex({ highlight: false })],
  kit: {
    adapter: adapter({ pages: process.env.BUILD_DIR ?? 'build' }),
    paths: { base },
    prerender: {
      // The build adds data/ after the pages; any other broken link fails it.
      handleHttpError({ path, message }) {
        if (!path.startsWith(`${base}/data/`)) throw new Error(message);
      }
    },
    // The default is the time of the build, which would make identical builds differ.
    version: { name: manifest.version }
  }
};
