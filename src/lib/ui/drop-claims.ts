import { onMount } from 'svelte';

/** Resolves to true if it has taken the file. */
type Claim = (file: File) => Promise<boolean>;

const claims = new Set<Claim>();

/** Offers each dropped file to the calling component before the page takes it as a result. */
export function claimDrops(claim: Claim): void {
  onMount(() => {
    claims.add(claim);
    return () => claims.delete(claim);
  });
}

export async function unclaimed(files: File[]): Promise<File[]> {
  const left: File[] = [];
  for (const file of files) {
    const taken = await Promise.all([...claims].map((claim) => claim(file).catch(() => false)));
    if (!taken.includes(true)) left.push(file);
  }
  return left;
}
