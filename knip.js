/** Finds files, exports and packages that nothing uses. `!` marks what is not only for tests. */
export default {
  entry: [
    'src/cli/commands.ts!',
    'src/lib/pages/browser/worker.ts!',
    'tests/unit/**/*.test.ts',
    'tests/browser/{*.spec,support/serve}.ts'
  ],
  project: ['{bin,scripts,src}/**/*.{js,ts,svelte,svx}!', 'tests/**/*.{js,ts,svelte}'],
  compilers: { svx: (text) => text.match(/^<script.*?>(.*?)<\/script>/s)?.[1] ?? '' },
  // Debian's programs are not npm's business.
  exclude: ['binaries']
};
