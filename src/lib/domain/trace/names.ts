/** Words and links for what a path holds. */
import { MITIGATIONS } from '../machine/mitigations-catalogue.ts';
import type { Cause } from './attribute.ts';
import type { Path } from './path.ts';
import type { Setting } from './set.ts';

const OTHER_CAUSES = {
  vmscape: {
    name: 'VMScape check',
    does: 'Asks whether this CPU has just run a guest, after which it would flush the branch predictor.'
  },
  'process-switch': {
    name: 'Mitigations between processes',
    does: 'Refills the return predictor, and flushes the branch predictor if either process asked.'
  },
  unattributed: {
    name: 'Not attributed',
    does: 'Absent with all mitigations off, but no single switch accounts for it. A long call’s path can also vary from boot to boot.'
  }
};

export const describeCause = (cause: Cause): { name: string; does: string } =>
  MITIGATIONS.find(({ id }) => id === cause) ?? OTHER_CAUSES[cause as keyof typeof OTHER_CAUSES];

export function settingName(setting: Setting): string {
  if (setting === 'default') return 'Default mitigations';
  if (setting === 'off') return 'Mitigations off';
  return `${describeCause(setting.slice('no-'.length) as Cause).name} off`;
}

/** The stable release that a Debian version is made from, as git tags it: 7.2.0 is "7.2". */
export const upstreamVersion = (version: string) => version.replace(/(\.0)?-.*/, '');

export const fileLink = (release: string, file: string) =>
  `https://git.kernel.org/pub/scm/linux/kernel/git/stable/linux.git/tree/${file}?h=v${release}`;

/** The function's definition in the release that was traced. Null for user and generated code. */
export function sourceLink({ sources, recorded }: Path, name: string): string | null {
  const [file, line] = Object.hasOwn(sources, name) ? String(sources[name]).split(':') : [];
  if (!file || !recorded.kernel.version) return null;
  return `${fileLink(upstreamVersion(recorded.kernel.version), file)}#n${line}`;
}
