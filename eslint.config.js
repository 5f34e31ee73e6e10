import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const FIGURES = ['result', 'analysis', 'trace', 'data', 'ui', 'charts', 'figures'];

/** Each folder of src/lib, and those that it may import. Imports point one way. */
const MAY_IMPORT = {
  result: [],
  counts: ['result'],
  analysis: ['result'],
  trace: ['result', 'analysis'],
  data: ['result', 'analysis', 'trace'],
  server: ['result', 'analysis', 'trace', 'data'],
  ui: ['data'],
  charts: ['ui'],
  figures: FIGURES,
  articles: FIGURES,
  lab: FIGURES,
  tracing: FIGURES,
  calculator: [...FIGURES, 'counts'],
  explainer: [...FIGURES, 'calculator', 'lab'],
  gallery: [...FIGURES, 'calculator'],
  teach: [...FIGURES, 'articles', 'explainer'],
  upgrade: ['result', 'analysis', 'gallery'],
  submit: [...FIGURES, 'gallery']
};
const PURE = ['result', 'counts', 'analysis', 'trace', 'upgrade'];

const layers = Object.entries(MAY_IMPORT).map(([folder, allowed]) => {
  const barred = [...Object.keys(MAY_IMPORT), 'routes', 'cli', 'scripts', 'tests'].filter(
    (other) => other !== folder && !allowed.includes(other)
  );
  const patterns = [
    {
      regex: `^(\\$lib/|(\\.\\./)+)(${barred.join('|')})/`,
      message: `Of our folders, ${folder} may import only: ${allowed.join(', ') || 'none'}.`
    },
    folder !== 'server' && { regex: '^node:', message: 'This code also runs in the browser.' },
    PURE.includes(folder) && { regex: '^(svelte|\\$)', message: 'This code also runs in Node.' }
  ].filter(Boolean);
  return {
    files: [`src/lib/${folder}/**/*.{ts,svelte}`],
    rules: { 'no-restricted-imports': ['error', { patterns }] }
  };
});

export default defineConfig(
  globalIgnores(['.svelte-kit', '.syscost', 'build', 'dist', 'native-bench/build', 'test-results']),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  layers,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    // Addresses are made by src/lib/ui/links.ts, which the rule cannot see through.
    rules: { 'svelte/no-navigation-without-resolve': 'off' }
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } }
  }
);
