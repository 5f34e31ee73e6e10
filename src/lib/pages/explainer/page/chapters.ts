import type { Component } from 'svelte';
import type { View } from '$lib/figures/chosen/view.ts';

export type ChapterComponent = Component<{ view: View; data: object }>;

export interface Chapter {
  id: string;
  title: string;
  load: () => Promise<{ default: ChapterComponent }>;
}

export const CHAPTERS: Chapter[] = [
  { id: 'the-number', title: 'The number', load: () => import('../chapters/1-number.svx') },
  { id: 'anatomy', title: 'Anatomy of a call', load: () => import('../chapters/2-anatomy.svx') },
  {
    id: 'the-price-of-safety',
    title: 'Mitigations',
    load: () => import('../chapters/3-mitigations.svx')
  },
  { id: 'copying', title: 'The copy curve', load: () => import('../chapters/4-copy.svx') },
  {
    id: 'afterwards',
    title: 'The bill afterwards',
    load: () => import('../chapters/5-afterwards.svx')
  },
  { id: 'cross-less', title: 'Cross less', load: () => import('../chapters/6-cross-less.svx') },
  {
    id: 'does-it-matter',
    title: 'Does it matter for you?',
    load: () => import('../chapters/7-does-it-matter.svx')
  },
  {
    id: 'scripting',
    title: 'From a scripting language',
    load: () => import('../chapters/8-scripting.svx')
  }
];

/** Nothing when the chapters' prerendered HTML is in the page: each then loads when it is needed. */
export async function loadChaptersUnlessPrerendered(): Promise<ChapterComponent[]> {
  if (!import.meta.env.SSR && document.querySelector('[data-chapter]')) return [];
  return Promise.all(CHAPTERS.map(async ({ load }) => (await load()).default));
}
