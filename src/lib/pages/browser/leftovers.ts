export const FILE_PREFIX = 'syscall-lab-';

/** Removes the lab's files. Returns false if a running experiment has locked some of them. */
export async function removeLabFiles(): Promise<boolean> {
  const directory = await navigator.storage.getDirectory();
  const names: string[] = [];
  for await (const name of directory.keys()) names.push(name);
  const removals = await Promise.allSettled(
    names.filter((name) => name.startsWith(FILE_PREFIX)).map((name) => directory.removeEntry(name))
  );
  return removals.every(({ status }) => status === 'fulfilled');
}
