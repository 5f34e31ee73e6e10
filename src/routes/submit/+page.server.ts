import { checksums } from '$lib/server/downloads.ts';

export const load = () => ({ checksums: checksums() });
