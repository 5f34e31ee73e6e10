import { loadChaptersUnlessPrerendered } from '$lib/pages/explainer/page/chapters.ts';
import type { PageLoad } from './$types';

export const load: PageLoad = async ({ data }) => ({
  ...data,
  chapters: await loadChaptersUnlessPrerendered()
});
