/** The lines that a visitor pastes. Each leaves the result on the computer where it was typed. */

export type System = 'linux' | 'macos' | 'windows' | 'server';

interface Setup {
  /** The full address of the site's download/. */
  downloads: string;
  hasBinaries: boolean;
  /** Where the line is typed. Windows means PowerShell. */
  visitor: System;
}

/** A phone runs none of them, but can reach a server. */
export function systemOf(userAgent: string): System {
  if (/Android|iPhone|iPad/.test(userAgent)) return 'server';
  return /Windows/.test(userAgent) ? 'windows' : /Macintosh/.test(userAgent) ? 'macos' : 'linux';
}

/** An address that no shell needs quoted, since quotes do not nest alike in all of them. */
const plain = (address: string) =>
  address.replace(/[^\w:/.%@+~-]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);

/** A neighbour's busy stretch is mostly over within this, and a quiet machine waits for nothing. */
const PATIENCE = '--until-quiet 20';

// The archive's dates are fixed, so without -m make would keep what an older archive built.
const BUILD_AND_RUN = `tar -xzmf - && make -sC syscost-source >&2 && syscost-source/build/syscost ${PATIENCE}`;
const RUN_BINARY = `chmod +x syscost && ./syscost ${PATIENCE}`;

/** Without its default filter, the container measures the kernel alone. */
const CONTAINER = 'run --rm -i --network none --security-opt seccomp=unconfined docker.io/library/';

/** The ways to measure a system, by name. */
export function linesFor(system: System, setup: Setup): Record<string, string> {
  const [downloads, inPowerShell] = [plain(setup.downloads), setup.visitor === 'windows'];
  const archive = `-fsSL ${downloads}syscost.tar.gz`;
  const fromSource = `curl ${archive} | ${BUILD_AND_RUN}`;
  const fromBinary = `curl -fsSLo syscost ${downloads}syscost-$(uname -m) && ${RUN_BINARY}`;
  const inGuest = setup.hasBinaries ? fromBinary : fromSource;
  // No guest or server can fetch from the site of `npm start`.
  const isLocal = /^http:\/\/(127\.0\.0\.1|localhost)[:/]/.test(downloads);
  const savedByPowerShell = '> "syscost-$(Get-Date -Format yyyy-MM-dd-HHmmss).json"';
  const saved = '> syscost-$(date +%F-%H%M%S).json';

  switch (system) {
    case 'linux':
      return { 'From source': fromSource, ...(setup.hasBinaries && { 'No compiler': fromBinary }) };
    case 'windows': {
      const script = isLocal ? `curl.exe ${archive} | ${BUILD_AND_RUN}` : inGuest;
      return { 'WSL 2': `wsl -e sh -c 'cd && ${script} -o -' ${savedByPowerShell}` };
    }
    case 'server': {
      const ssh = isLocal
        ? `${inPowerShell ? 'curl.exe' : 'curl'} ${archive} | ssh HOST '${BUILD_AND_RUN} -o -'`
        : `ssh HOST '${inGuest} -o -'`;
      return { ssh: `${ssh} ${inPowerShell ? savedByPowerShell : saved}` };
    }
    case 'macos': {
      const [file, image, run] = setup.hasBinaries
        ? [
            `-fsSL ${downloads}syscost-$(uname -m | sed s/arm64/aarch64/)`,
            'busybox',
            `cat >syscost && ${RUN_BINARY}`
          ]
        : [archive, 'gcc', BUILD_AND_RUN];
      const named = "--cpu-name '$(sysctl -n machdep.cpu.brand_string)'";
      const through = (guest: string) =>
        `curl ${file} | ${guest} sh -c "cd && ${run} ${named} -o -" ${saved}`;
      return {
        Docker: through(`docker ${CONTAINER}${image}`),
        Podman: through(`podman ${CONTAINER}${image}`),
        Lima: through('limactl shell default')
      };
    }
  }
}
