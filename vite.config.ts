import { sveltekit } from '@sveltejs/kit/vite';
import { defineConfig } from 'vitest/config';
import { devData } from './scripts/dev-data.ts';
import { readRepository } from './scripts/settings.ts';

export default defineConfig({
  plugins: [devData(), sveltekit()],
  define: { 'import.meta.env.REPOSITORY': JSON.stringify(readRepository()) },
  test: { include: ['tests/unit/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 120_000 }
});
