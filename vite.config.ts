import { sveltekit } from '@sveltejs/kit/vite';
import { defineConfig } from 'vitest/config';
import { devData } from './scripts/dev-data.ts';
import { readOrigin, readRepository } from './scripts/settings.ts';

// One stylesheet: SvelteKit does not link all those of prerendered sections that load late.
const STYLES = { name: 'styles', test: /\.css$/ };
// Left alone, a page asks for up to sixty scripts, most of them tiny, and a phone waits on each.
// A group takes what its files import too, unless an earlier group has it.
const SCRIPTS = Object.entries({
  frame: /node_modules\/svelte\/|ui\/(Page|PageHead|links|address|Later|Segmented|DropZone)\./,
  runs: /data\/(client|fetched|run-links)\.|figures\/(RunDrop|machine-label|chosen\/sharing)\./,
  figure: /charts\/(Figure|Axis|axes)\.|cost\/(causes|difference)\./,
  opening: /chosen\/ChosenPage\.|figures\/breakdown\/BreakdownFigure\./,
  machines: /machine\/machine\.|figures\/(cpu-of|RunSource)\.|charts\/(Strip|Stack)\./,
  crowd: /crowd\/(summary|pairs)\.|data\/other-half\./,
  plots: /charts\/(Plot|Bars|Readouts)\.|ui\/Slider\.|figures\/(Cite|copy-axes)\.|cost\/copy\./
}).map(([name, test]) => ({ name, test }));

export default defineConfig(({ isSsrBuild }) => ({
  plugins: [devData(), sveltekit()],
  server: { fs: { allow: ['native-bench/runtimes'] } },
  define: {
    'import.meta.env.REPOSITORY': JSON.stringify(readRepository()),
    'import.meta.env.ORIGIN': JSON.stringify(readOrigin())
  },
  build: {
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: {
        codeSplitting: { groups: isSsrBuild ? [STYLES] : [STYLES, ...SCRIPTS] }
      }
    }
  },
  test: {
    include: ['tests/unit/**/*.test.ts'],
    maxWorkers: '100%',
    // Importing the source again for each file took as long as the tests.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 120_000
  }
}));
