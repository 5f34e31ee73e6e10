/// <reference lib="webworker" />
import type { Files } from './core.ts';
import { FILE_PREFIX, removeLabFiles } from './leftovers.ts';

const FILL_BYTES = 2 ** 20;

export interface Storage extends Files {
  /** Makes both files at least this long, and rewinds them. */
  prepare(length: number): Promise<void>;
  /** Deletes the files. `prepare` makes them again. */
  release(): Promise<void>;
}

export function storageProblem(error: unknown): string {
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  if (name === 'QuotaExceededError') return 'This site’s storage is full.';
  if (name === 'NotSupportedError')
    return 'This browser gives the page no private files; they need a recent browser and https.';
  if (['SecurityError', 'NotAllowedError', 'UnknownError'].includes(name))
    return 'The browser refused storage, as it may in a private window or when site data is blocked.';
  return `Storage failed: ${message}`;
}

async function openFile(): Promise<FileSystemSyncAccessHandle> {
  if (!navigator.storage?.getDirectory || !('FileSystemSyncAccessHandle' in globalThis))
    throw new DOMException('No origin-private file system', 'NotSupportedError');
  const directory = await navigator.storage.getDirectory();
  const file = await directory.getFileHandle(FILE_PREFIX + crypto.randomUUID(), { create: true });
  return file.createSyncAccessHandle();
}

/** Writes real bytes, because a file system may read a hole without copying anything. */
function fill(file: FileSystemSyncAccessHandle, length: number): void {
  let at = file.getSize();
  const bytes = new Uint8Array(at < length ? Math.min(FILL_BYTES, length) : 0).fill(0x5a);
  for (; at < length; at += bytes.length) {
    // Out of space, some browsers write less instead of throwing.
    if (file.write(bytes, { at }) !== bytes.length)
      throw new DOMException('A write fell short', 'QuotaExceededError');
  }
}

/** A source and a target in the origin-private file system. */
export function privateStorage(): Storage {
  let source: FileSystemSyncAccessHandle | undefined;
  let target: FileSystemSyncAccessHandle | undefined;
  const reading = { at: 0 };
  const writing = { at: 0 };
  const start = { at: 0 };
  const oneByte = new Uint8Array(1);

  function advance(position: { at: number }, moved = -1): number {
    position.at += moved;
    return moved;
  }
  function rewind(): void {
    reading.at = writing.at = 0;
  }

  return {
    read: (buffer) => advance(reading, source?.read(buffer, reading)),
    write: (buffer) => advance(writing, target?.write(buffer, writing)),
    readFirstByte: () => source?.read(oneByte, start) === 1,
    rewind,
    async prepare(length) {
      fill((source ??= await openFile()), length);
      fill((target ??= await openFile()), length);
      rewind();
    },
    async release() {
      source?.close();
      target?.close();
      source = target = undefined;
      // Where storage was refused there is nothing to remove.
      await removeLabFiles().catch(() => {});
    }
  };
}
