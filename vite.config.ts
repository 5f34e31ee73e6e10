import { sveltekit } from '@sveltejs/kit/vite';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [sveltekit()],
  test: { include: ['tests/unit/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 120_000 }
});
