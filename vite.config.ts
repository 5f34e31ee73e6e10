import { sveltekit } from '@sveltejs/kit/vite';
import { defineConfig } from 'vitest/config';
import { devData } from './scripts/dev-data.ts';
import { readOrigin, readRepository } from './scripts/settings.ts';

export default defineConfig({
  plugins: [devData(), sveltekit()],
  define: {
    'import.meta.env.REPOSITORY': JSON.stringify(readRepository()),
    'import.meta.env.ORIGIN': JSON.stringify(readOrigin())
  },
  build: {
    rolldownOptions: {
      checks: { bundlerTimings: false },
      // One stylesheet: SvelteKit does not link all those of prerendered chapters that load late.
      output: { codeSplitting: { groups: [{ name: 'styles', test: /\.css$/ }] } }
    }
  },
  test: { include: ['tests/unit/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 120_000 }
});
