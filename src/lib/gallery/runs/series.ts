/** For lines that stand for machines or methods, which must not borrow a concept's colour. */
const COLOURS = [
  'var(--muted)',
  'color-mix(in srgb, #7c4dff 72%, var(--ink))',
  'color-mix(in srgb, #008a99 72%, var(--ink))',
  'color-mix(in srgb, #e02d6b 72%, var(--ink))',
  'color-mix(in srgb, #718000 72%, var(--ink))',
  'color-mix(in srgb, #a8653f 72%, var(--ink))'
];

export const seriesColour = (index: number): string => COLOURS[index % COLOURS.length] as string;

/** Moves heights, as percentages, apart until their labels clear each other and stay in the plot. */
export function spreadApart(heights: number[], gap: number): number[] {
  const order = [...heights.keys()].sort((a, b) => (heights[a] as number) - (heights[b] as number));
  const spread = [...heights];
  let floor = 0;
  order.forEach((index, rank) => {
    const ceiling = 100 - (order.length - 1 - rank) * gap;
    spread[index] = Math.min(ceiling, Math.max(floor, heights[index] as number));
    floor = spread[index] + gap;
  });
  return spread;
}
