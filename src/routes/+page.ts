import { loadChaptersUnlessPrerendered } from '$lib/explainer/page/chapters.ts';
import type { PageLoad } from './$types';

export const load: PageLoad = async ({ data }) => ({
  ...data,
  chapters: await loadChaptersUnlessPrerendered()
});
