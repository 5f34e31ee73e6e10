import { onMount } from 'svelte';

/** Resolves to true if it has taken the file. */
type Claim = (file: File) => Promise<boolean>;

const claims = new Set<Claim>();

/** While the calling component lives, it sees each file that the page's drop target gets, first. */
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
