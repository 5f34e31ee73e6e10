/** The small part of gdb's remote protocol that is needed to step a QEMU guest. */
import type { Socket } from 'node:net';

export class GuestGone extends Error {}

const fromHex = (hex: string) => Buffer.from(hex, 'hex');

export class Stub {
  #socket: Socket;
  #packets: AsyncGenerator<string>;

  constructor(socket: Socket) {
    this.#socket = socket;
    this.#packets = packetsFrom(socket);
  }

  async #next(): Promise<string> {
    const { value } = await this.#packets.next().catch(() => ({ value: undefined }));
    // "W" and "X" say that the guest has ended.
    if (value === undefined || /^[WX]/.test(value)) throw new GuestGone();
    return value;
  }

  /** The leading "+" acknowledges the reply before. */
  ask(command: string): Promise<string> {
    const sum = Buffer.from(command).reduce((total, byte) => total + byte, 0) % 256;
    this.#socket.write(`+$${command}#${sum.toString(16).padStart(2, '0')}`);
    return this.#next();
  }

  step = () => this.ask('s');
  resume = () => this.ask('c');
  breakAt = (address: bigint) => this.ask(`Z1,${address.toString(16)},1`);
  unbreak = (address: bigint) => this.ask(`z1,${address.toString(16)},1`);
  registers = async () => fromHex(await this.ask('g'));
  register = async (number: number) =>
    fromHex(await this.ask(`p${number.toString(16)}`)).readBigUInt64LE();

  setRegister(number: number, value: bigint) {
    const bytes = Buffer.alloc(8);
    bytes.writeBigUInt64LE(value);
    return this.ask(`P${number.toString(16)}=${bytes.toString('hex')}`);
  }

  /** Reads at most 2 KB of the guest's memory. */
  memory = async (address: bigint, size: number) =>
    fromHex(await this.ask(`m${address.toString(16)},${size.toString(16)}`));

  setMemory = (address: bigint, bytes: Buffer) =>
    this.ask(`M${address.toString(16)},${bytes.length.toString(16)}:${bytes.toString('hex')}`);

  /** One of the XML files that describe the registers. */
  async description(name: string): Promise<string> {
    for (let text = ''; ;) {
      const part = await this.ask(`qXfer:features:read:${name}:${text.length.toString(16)},7d0`);
      text += part.slice(1);
      if (!part.startsWith('m')) return text;
    }
  }

  /** Runs a command of QEMU's own monitor. */
  async monitor(command: string): Promise<string> {
    let output = '';
    let reply = await this.ask(`qRcmd,${Buffer.from(command).toString('hex')}`);
    for (; reply !== 'OK'; reply = await this.#next()) output += fromHex(reply.slice(1));
    return output;
  }
}

async function* packetsFrom(socket: Socket): AsyncGenerator<string> {
  let pending = '';
  for await (const chunk of socket.setEncoding('latin1')) {
    pending += chunk;
    for (let found; (found = /\$([^#]*)#../.exec(pending));) {
      pending = pending.slice(found.index + found[0].length);
      yield found[1] as string;
    }
  }
}
