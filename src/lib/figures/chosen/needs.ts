/** Finds what a figure draws of some runs, by drawing it off the screen with parts of them left out. */
import { mount, unmount } from 'svelte';
import type { LinkedFigure } from '$lib/charts/figure-context.ts';
import { withStandIns } from '$lib/data/stand-ins.svelte.ts';
import { excerptOf, partsOf } from '$lib/domain/result/excerpt.ts';
import { HEADLINE, headlineOf } from '$lib/domain/result/headline.ts';
import type { Result, Run } from '$lib/domain/result/schema.ts';
import Render from '$lib/ui/Render.svelte';

/** Svelte numbers the ids of a component afresh each time that it is mounted. */
const GENERATED_IDS = /\bc\d+/g;

/** The figure's markup, or null if it cannot be drawn from these results. */
function pictureWith({ contents, context }: LinkedFigure, results: Record<string, Result>) {
  const target = document.createElement('div');
  try {
    return withStandIns(results, () => {
      const copy = mount(Render, { target, context, props: { contents } });
      const picture = target.innerHTML.replace(GENERATED_IDS, '');
      void unmount(copy);
      return picture;
    });
  } catch {
    return null;
  }
}

/** Every result has a headline, so it cannot be left out. It is changed instead. */
function unlike(result: Result): Result {
  const { ns, cycles, ...rest } = headlineOf(result);
  const probes = { [HEADLINE]: { ...rest, ns: 3 * ns, cycles: 3 * cycles } };
  return { ...excerptOf(result, []), probes };
}

/** Which of the runs the figure draws, and the parts of them without which it would look different. */
export function needsOf(figure: LinkedFigure, runs: Run[]): { drawn: Run[]; parts: string[] } {
  const cutTo = (parts: string[]) =>
    Object.fromEntries(runs.map(({ id, result }) => [id, excerptOf(result, parts)]));
  const all = [...new Set(runs.flatMap(({ result }) => partsOf(result)))];
  const whole = pictureWith(figure, cutTo(all));

  /** Leaves out all of `tried` if the picture stays the same, or else tries each half of it. */
  function without(tried: string[], kept: string[]): string[] {
    const rest = kept.filter((part) => !tried.includes(part));
    if (pictureWith(figure, cutTo(rest)) === whole) return rest;
    if (tried.length < 2) return kept;
    const middle = Math.ceil(tried.length / 2);
    return without(tried.slice(middle), without(tried.slice(0, middle), kept));
  }

  const parts = without(all, all);
  const isDrawn = ({ id, result }: Run) =>
    pictureWith(figure, { ...cutTo(parts), [id]: unlike(result) }) !== whole;
  return { drawn: runs.filter(isDrawn), parts };
}
