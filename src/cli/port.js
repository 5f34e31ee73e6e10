import { once } from 'node:events';
import { createServer } from 'node:net';

const DEFAULT_PORT = 4173;
const ANY_PORT = 0;

/** @param {number} port */
async function tryPort(port) {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  await once(server.close(), 'close');
  return port;
}

/**
 * Tries the port before the slow steps, so that a busy one is reported at once.
 * @param {string | undefined} asked
 */
export async function freePort(asked) {
  if (asked === undefined) return tryPort(DEFAULT_PORT).catch(() => ANY_PORT);
  if (!/^\d{1,5}$/.test(asked) || Number(asked) > 65535) {
    throw new Error(`--port takes a number from 0 to 65535, not “${asked}”.`);
  }
  return tryPort(Number(asked)).catch((error) => {
    const why = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${error.code})`;
    throw new Error(`Port ${asked} ${why}. Choose another with --port, or leave the flag out.`);
  });
}
