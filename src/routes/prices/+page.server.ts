import { loadEnvironments, loadOverview } from '$lib/server/page-data.ts';

export const load = () => ({ overview: loadOverview(), environments: loadEnvironments() });
