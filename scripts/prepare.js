// Builds dist/ for the package. `prepare` is the one hook that npm runs both for `npm pack` and for
// an install from git, but it also runs after a plain install here, which needs no package.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../src/cli/places.js';
import { buildSite, PACKAGED_SITE } from '../src/cli/site.js';

const { npm_command: command = '', npm_config_local_prefix: project } = process.env;

if (['pack', 'publish', 'run', 'run-script'].includes(command) || project !== root) {
  const outDir = join(root, 'dist');
  rmSync(outDir, { recursive: true, force: true });
  buildSite(PACKAGED_SITE, join(root, 'results'));
  const { build } = await import('vite');
  await build({
    root,
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: { ssr: 'src/cli/commands.ts', outDir, emptyOutDir: false }
  });
}
