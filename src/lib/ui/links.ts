import { resolve } from '$app/paths';

/** An address on this site, under whatever base path it is served from. */
export const link = (path: `/${string}`): string => resolve('/') + path.slice(1);
