/** The default run, for RunWithProbes alone. No view holds it, so no sentence can quote it unmarked. */
import { createContext } from 'svelte';
import type { Run } from '$lib/domain/result/schema.ts';

export const [getStandIn, setStandIn] = createContext<() => Run | null>();
