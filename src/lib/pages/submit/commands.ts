/** The lines that a visitor pastes. Each leaves the result on the computer where it was typed. */
import { BUILD, installLine, plainAddress } from '../../ui/install.ts';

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

/** A neighbour's busy stretch is mostly over within 20 s, and a quiet machine waits for nothing. */
const RUN = './syscost --until-quiet 20';
const BUILD_AND_RUN = `${BUILD} && ${RUN}`;
const RUN_BINARY = `chmod +x syscost && ${RUN}`;

/** Without its default filter, the container measures the kernel alone. */
const CONTAINER = 'run --rm -i --network none --security-opt seccomp=unconfined docker.io/library/';

/** The ways to measure a system, by name. */
export function linesFor(system: System, setup: Setup): Record<string, string> {
  const [downloads, inPowerShell] = [plainAddress(setup.downloads), setup.visitor === 'windows'];
  const archive = `-fsSL ${downloads}syscost.tar.gz`;
  const fromSource = `${installLine(downloads)} && ${RUN}`;
  // Oh My Zsh escapes the brackets in an address that is pasted outside quotes. A guest's script is
  // inside single quotes already, and Windows PowerShell would mangle double quotes within those.
  const fromBinary = (quote: string) =>
    `curl -fsSLo syscost ${quote}${downloads}syscost-$(uname -m)${quote} && ${RUN_BINARY}`;
  const inGuest = setup.hasBinaries ? fromBinary('') : fromSource;
  // No guest or server can fetch from the site of `npm start`.
  const isLocal = /^http:\/\/(127\.0\.0\.1|localhost)[:/]/.test(downloads);
  const savedByPowerShell = '> "syscost-$(Get-Date -Format yyyy-MM-dd-HHmmss).json"';
  const saved = '> syscost-$(date +%F-%H%M%S).json';

  switch (system) {
    case 'linux':
      return {
        'From source': fromSource,
        ...(setup.hasBinaries && { 'No compiler': fromBinary('"') })
      };
    case 'windows': {
      const script = isLocal ? `curl.exe ${archive} | ${BUILD_AND_RUN}` : inGuest;
      return { 'WSL 2': `wsl -e sh -c 'cd && ${script} -o -' ${savedByPowerShell}` };
    }
    case 'server': {
      // Before version 7.4, PowerShell pipes everything as text, so the archive goes as a file.
      const sent = inPowerShell
        ? `curl.exe -O ${archive}; scp syscost.tar.gz HOST:.; ssh HOST '<syscost.tar.gz ${BUILD_AND_RUN} -o -'`
        : `curl ${archive} | ssh HOST '${BUILD_AND_RUN} -o -'`;
      const ssh = isLocal ? sent : `ssh HOST '${inGuest} -o -'`;
      return { ssh: `${ssh} ${inPowerShell ? savedByPowerShell : saved}` };
    }
    case 'macos': {
      const [file, image, run] = setup.hasBinaries
        ? [
            `-fsSL "${downloads}syscost-$(uname -m | sed s/arm64/aarch64/)"`,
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
