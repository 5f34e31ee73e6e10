/** What a figure's link carries beside its controls. */
import { getContext, setContext } from 'svelte';
import type { Parameters } from './codec.ts';

/** Ids of probes, sweeps and toggles, and `machine` for its facts and other half. Null is all. */
export type Needs = readonly string[] | null;

/** The page's own parameters, or a question for the sender if those would give something away. */
export type PageLink = { path?: string } & (
  | { parameters: Parameters }
  | { ask: (linkWith: (parameters: Parameters) => string) => Promise<void> }
);

type Linker = (needs: Needs) => PageLink;

const [LINKER, NEEDS] = [Symbol('linker'), Symbol('needs')];

export const setLinker = (linker: Linker) => void setContext(LINKER, linker);

/**
 * All that a figure reads of a run beside the headline, so that its link shares no more of a private
 * one. A figure that reads no run says `[]`; one that says nothing asks to share every timing.
 */
export const drawnFrom = (needs: readonly string[] | (() => readonly string[])) =>
  void setContext(NEEDS, typeof needs === 'function' ? needs : () => needs);

export function getPageLink(): () => PageLink {
  const linker = getContext<Linker | undefined>(LINKER);
  const needs = getContext<(() => Needs) | undefined>(NEEDS);
  return () => linker?.(needs?.() ?? null) ?? { parameters: {} };
}
