import { loadSectionsUnlessPrerendered } from '$lib/pages/explainer/sections.ts';
import type { PageLoad } from './$types';

export const load: PageLoad = async ({ data }) => ({
  ...data,
  sections: await loadSectionsUnlessPrerendered()
});
