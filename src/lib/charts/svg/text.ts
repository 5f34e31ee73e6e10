import { COLOUR, create, paint } from './elements.ts';

const ruler = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;

export const fontOf = (style: CSSStyleDeclaration) => ({
  'font-family': style.fontFamily,
  'font-size': style.fontSize,
  'font-weight': style.fontWeight,
  ...(style.fontStyle !== 'normal' && { 'font-style': style.fontStyle })
});

/** One text element for each line as it wrapped, held to its width in case the font is missing. */
export function traceText(node: Text, style: CSSStyleDeclaration): Element[] {
  const lines: { start: number; end: number; first: DOMRect; right: number }[] = [];
  const range = new Range();
  for (const { 0: letter, index } of node.data.matchAll(/[^ \t\n]/gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const box = range.getBoundingClientRect();
    const reach = { end: index + letter.length, right: box.right };
    const line = lines.at(-1);
    if (line?.first.top === box.top) Object.assign(line, reach);
    else if (box.width > 0) lines.push({ start: index, first: box, ...reach });
  }
  ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const ascent = ruler.measureText('').fontBoundingBoxAscent;
  const [halo] = style.textShadow.match(COLOUR) ?? [];
  const look = {
    ...fontOf(style),
    ...paint('fill', style.color),
    ...(halo && { ...paint('stroke', halo), 'stroke-width': 2, 'paint-order': 'stroke' }),
    lengthAdjust: 'spacingAndGlyphs'
  };
  return lines.map(({ start, end, first, right }) => {
    const words = node.data.slice(start, end);
    return create(
      'text',
      { x: first.left, y: first.top + ascent, textLength: right - first.left, ...look },
      style.whiteSpace.startsWith('pre')
        ? words.replaceAll(' ', '\u00a0')
        : words.replace(/[ \t\n]+/g, ' ')
    );
  });
}
