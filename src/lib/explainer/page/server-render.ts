/** Svelte's server renderer, imported so that the browser's build never resolves it. */
export const render = import.meta.env.SSR ? (await import('svelte/server')).render : undefined;
