export type Attributes = Record<string, string | number>;

/** Text goes in as text nodes, never as markup. */
export function create(name: string, attributes: Attributes, ...children: (Node | string)[]) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) {
    element.setAttribute(key, typeof value === 'number' ? String(Number(value.toFixed(2))) : value);
  }
  element.append(...children);
  return element;
}

/** A colour, as getComputedStyle writes it. */
export const COLOUR = /(?:rgba?|color)\([^)]*\)/g;

export const numbersIn = (text: string): number[] =>
  text.match(/-?[\d.]+(e-?\d+)?/g)?.map(Number) ?? [];

/** Drawing programs read only the oldest colour syntax, and color-mix() computes to a newer one. */
export function paint(property: 'fill' | 'stroke' | 'stop-color', colour: string): Attributes {
  const [red = 0, green = 0, blue = 0, alpha = 1] = numbersIn(colour);
  const scale = colour.startsWith('color(') ? 255 : 1;
  const rgb = `rgb(${[red, green, blue].map((part) => Math.round(part * scale))})`;
  return {
    [property]: colour === 'none' ? colour : rgb,
    ...(alpha < 1 && { [`${property.replace('-color', '')}-opacity`]: alpha })
  };
}

export const isSeen = (colour: string): boolean => numbersIn(colour)[3] !== 0;

let defined = 0;

/** A pattern, gradient or clip, and the address by which a shape uses it. */
export function define(name: string, attributes: Attributes, ...children: Element[]) {
  const id = `d${defined++}`;
  return [create(name, { id, ...attributes }, ...children), `url(#${id})`] as const;
}
