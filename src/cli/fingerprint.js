import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/**
 * A short name that changes whenever these files or folders do, or the setting.
 * @param {string[]} paths
 */
export function fingerprint(paths, setting = '') {
  const hash = createHash('sha256').update(setting);
  /** @param {string} path */
  function add(path) {
    const status = statSync(path, { throwIfNoEntry: false });
    if (status?.isFile()) hash.update(`${path}\0`).update(readFileSync(path));
    if (!status?.isDirectory()) return;
    for (const name of readdirSync(path).sort()) if (name !== 'build') add(join(path, name));
  }
  paths.forEach(add);
  return hash.digest('hex').slice(0, 12);
}
