import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import { readdirSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript-eslint';

const folders = (parent) => readdirSync(`src/lib/${parent}`).map((name) => `${parent}/${name}`);

const DOMAIN = ['text', 'result', 'machine', 'cost', 'crowd', 'trace', 'program'].map(
  (name) => `domain/${name}`
);
const SHARED = [...DOMAIN, 'ui', 'charts', 'data', 'figures'];

/** Each folder of src/lib, and those that it may import. */
const MAY_IMPORT = {
  ...Object.fromEntries(DOMAIN.map((folder, index) => [folder, DOMAIN.slice(0, index)])),
  ui: [],
  charts: ['ui'],
  data: [...DOMAIN, 'ui'],
  server: [...DOMAIN, 'data'],
  figures: SHARED,
  ...Object.fromEntries(folders('pages').map((page) => [page, SHARED]))
};

const folderOf = (file) => relative('src/lib', file).match(/^((domain|pages)\/)?[^/]+/)[0];

function whyBarred(file, imported) {
  const folder = folderOf(file);
  if (imported.startsWith('node:') && folder !== 'server') return 'This code runs in the browser.';
  if (/^(svelte|\$)/.test(imported) && DOMAIN.includes(folder)) return 'This code runs in Node.';
  if (!/^(\$lib\/|\.)/.test(imported)) return null;
  const target = folderOf(resolve(dirname(file), imported.replace('$lib', resolve('src/lib'))));
  const allowed = MAY_IMPORT[folder] ?? [];
  if (target === folder || allowed.includes(target)) return null;
  return `Of our folders, ${folder} may import only: ${allowed.join(', ') || 'none'}.`;
}

const direction = {
  create(context) {
    const check = ({ source }) => {
      const message = source?.value && whyBarred(context.filename, source.value);
      if (message) context.report({ node: source, message });
    };
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration': check };
  }
};

/** Of an .svx file, only the script is linted. */
const svx = {
  meta: { name: 'svx' },
  preprocess: (text) => [text.match(/^<script.*?>(.*?)<\/script>/s)?.[1] ?? ''],
  postprocess: ([messages]) => messages.filter(({ ruleId }) => !ruleId?.includes('unused'))
};

const layers = [
  {
    files: ['src/lib/**/*.{ts,svelte,svx}'],
    plugins: { imports: { rules: { direction } } },
    rules: { 'imports/direction': 'error' }
  },
  {
    files: ['**/*.svx'],
    processor: svx,
    languageOptions: { parser: ts.parser },
    rules: { 'no-undef': 'off' }
  }
];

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
