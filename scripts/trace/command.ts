/** What `npm run trace` and `npm run trace:set` do alike. */
import { resolve } from 'node:path';

/** The arguments are wrong, so the usage is shown too. */
export class Misuse extends Error {}

/** npm runs scripts from the project's root, but a path is meant from where it was typed. */
export const typedPath = (path: string) => resolve(process.env.INIT_CWD ?? '', path);

export function secondsIn(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new Misuse('--timeout takes a whole number of seconds.');
  return Number(text);
}

export function refuseIfMissing(lacks: string[]) {
  if (lacks.length > 0) throw new Error([...new Set(lacks)].join('\n'));
}

export async function runCommand(usage: string, command: () => Promise<void>) {
  // A signal ends the command through process.exit, whose handlers stop the guest and clear up.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(130));
  if (process.argv.some((word) => word === '--help' || word === '-h')) return console.log(usage);
  try {
    await command();
  } catch (error) {
    const { message, code = '' } = error as NodeJS.ErrnoException;
    const misused = error instanceof Misuse || code.startsWith('ERR_PARSE_ARGS');
    console.error(misused ? `${message}\n\n${usage}` : message);
    process.exitCode = misused ? 2 : 1;
  }
}
