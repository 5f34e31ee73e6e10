import type { Component } from 'svelte';
import type { FeaturedPair } from '$lib/domain/cost/published.ts';
import type { View } from '$lib/figures/chosen/view.ts';
import type { Answer } from '$lib/domain/crowd/listing/answers.ts';
import type { Environments } from '$lib/domain/crowd/environments.ts';

/** What the figures need besides runs. It is sent inside the page, so it is kept small. */
export type PageData = {
  cited: FeaturedPair[];
  environments: Environments;
  arm: Answer | null;
  kernels: Answer | null;
};
export type SectionComponent = Component<{ view: View; data: PageData }>;

interface Section {
  id: string;
  title: string;
  /** A few words under its title in the contents. */
  holds: string;
  load: () => Promise<{ default: SectionComponent }>;
}

export const SECTIONS: Section[] = [
  {
    id: 'anatomy',
    title: 'Where does the time go?',
    holds: 'one call in slow motion',
    load: () => import('./sections/anatomy.svx')
  },
  {
    id: 'why-slow',
    title: 'Why is it slow?',
    holds: 'the pipeline, Spectre, and each mitigation',
    load: () => import('./sections/why-slow.svx')
  },
  {
    id: 'why-machines-differ',
    title: 'Why do machines differ?',
    holds: 'two kinds of mitigation, Arm, newer kernels',
    load: () => import('./sections/why-machines-differ.svx')
  },
  {
    id: 'real-calls',
    title: 'What do real calls cost?',
    holds: 'read, open, context switches, Docker',
    load: () => import('./sections/real-calls.svx')
  },
  {
    id: 'does-it-matter',
    title: 'Does it matter to me?',
    holds: 'calls a second, and your own program',
    load: () => import('./sections/does-it-matter.svx')
  },
  {
    id: 'what-to-do',
    title: 'What do I do about it?',
    holds: 'buffer sizes, your language, batching',
    load: () => import('./sections/what-to-do.svx')
  },
  {
    id: 'measure-yours',
    title: 'What does it cost on mine?',
    holds: 'measure your machine',
    load: () => import('./sections/measure-yours.svx')
  }
];

/** Loads no section if their prerendered HTML is in the page, since each then loads when needed. */
export async function loadSectionsUnlessPrerendered(): Promise<SectionComponent[]> {
  if (!import.meta.env.SSR && document.querySelector('[data-section]')) return [];
  return Promise.all(SECTIONS.map(async ({ load }) => (await load()).default));
}
