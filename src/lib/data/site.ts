/** The GitHub `owner/name` that takes this site's submissions. The build checks it. */
export const REPOSITORY: string | null = import.meta.env.REPOSITORY ?? null;
