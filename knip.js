/** Finds files, exports and packages that nothing uses. */
export default {
  entry: [
    'src/cli/commands.ts',
    'src/lib/pages/browser/worker.ts',
    'tests/unit/**/*.test.ts',
    'tests/browser/{*.spec,support/serve}.ts'
  ],
  project: ['{bin,scripts,src,tests}/**/*.{js,ts,svelte,svx}'],
  compilers: { svx: (text) => text.match(/^<script.*?>(.*?)<\/script>/s)?.[1] ?? '' },
  // Debian's programs are not npm's business.
  exclude: ['binaries']
};
