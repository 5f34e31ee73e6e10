import { parseArgs } from 'node:util';
import { pathToFileURL } from 'node:url';
import { install, manifestOf } from './install.js';
import { measure } from './measure.js';
import { bundledResultsDir, isInRoot, isPackage, resultsDir, root, userDir } from './places.js';
import { freePort } from './port.js';
import { freshSite } from './site.js';

const [START, RESULTS] = isInRoot
  ? ['npm start --', 'npm run -s results --']
  : ['cost-of-a-syscall', 'cost-of-a-syscall results'];

const USAGE = `Usage: ${START} [--port N] [--full | --no-measure]

Measures this machine, then serves the site on loopback.

  --port N        serve on this port; otherwise 4173, or any free one
  --full          make a full run instead of a quick one
  --no-measure    only serve

Usage: ${RESULTS} COMMAND

  check [FILE…]   validate these files, or every stored result
  add FILE…       validate, then store
  describe FILE   print as JSON what the site derives from a result, or from "syscost machine"
  calls FILE      print as JSON the counts in strace -c, perf trace -s or bpftrace output
  compare --before FILE… --after FILE… [--fail-above PERCENT] [--json | --markdown] [--all]
          [--profile FILE | --null-call-only]
                  did an everyday operation, or the workload in that profile or count, get slower?
                  Exit 0: no; 1: yes; 2: bad input; 3: these runs cannot tell
  withdraw ID…    delete a stored result, and never accept it again
  pin ID          put this run, or this machine, on the front page

A FILE of - is standard input. Results are kept in ${resultsDir} (RESULTS_DIR).`;

const RESULT_COMMANDS = ['check', 'add', 'describe', 'calls', 'withdraw', 'pin'];

/** @returns {Promise<typeof import('./commands.ts')>} */
async function loadCommands() {
  if (isPackage) return import(pathToFileURL(`${root}/dist/commands.js`).href);
  install();
  const { register } = await import('tsx/esm/api');
  register({ tsconfig: false });
  return import('./commands.ts');
}

/** @param {string[]} args */
async function start(args) {
  const { values } = parseArgs({
    args,
    options: {
      port: { type: 'string' },
      full: { type: 'boolean' },
      'no-measure': { type: 'boolean' }
    }
  });
  const port = await freePort(values.port);
  const runFile = values['no-measure'] ? null : measure(Boolean(values.full));
  const siteDir = freshSite();
  const { serve } = await loadCommands();
  await serve({ port, siteDir, resultsDir, bundledResultsDir, runFile });
  return 0;
}

/** @param {string[]} args */
async function results([command = '', ...args]) {
  if (command === 'compare') return (await loadCommands()).compare(args, userDir);
  if (!RESULT_COMMANDS.includes(command)) {
    throw new Error(
      `${command ? `There is no command “${command}”.` : 'Give a command.'}\n\n${USAGE}`
    );
  }
  const { positionals } = parseArgs({ args, allowPositionals: true });
  const { runCommand } = await loadCommands();
  return runCommand(command, positionals, { resultsDir, bundledResultsDir, userDir }) ? 0 : 1;
}

/**
 * @param {string[]} args
 * @returns {Promise<number>} the exit code
 */
export async function main(args) {
  const [first = '-', ...rest] = args;
  try {
    if (args.includes('--help') || args.includes('-h')) console.log(USAGE);
    else if (first === '--version') console.log(manifestOf(root).version);
    else if (first === 'start') return await start(rest);
    else if (first.startsWith('-')) return await start(args);
    else return await results(first === 'results' ? rest : args);
    return 0;
  } catch (error) {
    const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
    console.error(code?.startsWith('ERR_PARSE_ARGS') ? `${message}\n\n${USAGE}` : message);
    // To those who ask for a comparison, 1 means “slower”.
    return args.slice(0, 2).includes('compare') ? 2 : 1;
  }
}
