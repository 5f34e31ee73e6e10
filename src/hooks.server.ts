import { render } from 'svelte/server';
import { setRenderer } from '$lib/ui/prerender.ts';

export const init = () => setRenderer(render);
