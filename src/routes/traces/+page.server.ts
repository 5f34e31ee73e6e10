import { loadTraceIndex } from '$lib/server/page-data.ts';

export const load = () => ({ index: loadTraceIndex() });
