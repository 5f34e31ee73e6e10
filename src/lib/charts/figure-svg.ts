/**
 * Figures are HTML, so that they fit before any script runs. This traces one, as the browser has
 * laid it out, into an SVG that needs no style sheet. Text goes in as text nodes, never as markup.
 */
import { saveFile } from '../ui/save-file.ts';

const LEFT_OUT = '.screen-only, .visually-hidden, .controls, input, select, label:has(input)';
const PAINT = [
  'fill',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'stroke-linejoin',
  'vector-effect'
];
const SIDES = ['top', 'right', 'bottom', 'left'] as const;

type Attributes = Record<string, string | number>;

function create(name: string, attributes: Attributes, ...children: (Node | string)[]): Element {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) {
    element.setAttribute(key, typeof value === 'number' ? String(Number(value.toFixed(2))) : value);
  }
  element.append(...children);
  return element;
}

/** Drawing programs read only the oldest colour syntax, and color-mix() computes to a newer one. */
function paint(property: 'fill' | 'stroke', colour: string): Attributes {
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  const scale = colour.startsWith('color(') ? 255 : 1;
  const rgb = `rgb(${[red, green, blue].map((part) => Math.round(part * scale))})`;
  return {
    [property]: alpha ? rgb : 'none',
    ...(alpha % 1 ? { [`${property}-opacity`]: alpha } : {})
  };
}

function hatching(id: string, colour: string): Element {
  const tile = {
    id,
    width: 5,
    height: 5,
    patternUnits: 'userSpaceOnUse',
    patternTransform: 'rotate(45)'
  };
  return create('pattern', tile, create('rect', { width: 1.5, height: 5, fill: colour }));
}

function traceBox(element: Element, style: CSSStyleDeclaration): Element[] {
  const { x, y, width, height, top, right, bottom, left } = element.getBoundingClientRect();
  const radius = style.borderTopLeftRadius.endsWith('%')
    ? Infinity
    : parseFloat(style.borderTopLeftRadius);
  const box = { x, y, width, height, rx: Math.min(radius, width / 2, height / 2) };
  if (element.matches('.hatched')) {
    const colour = style.getPropertyValue('--tone') || style.getPropertyValue('--neutral');
    const id = `hatch-${Math.round(x)}-${Math.round(y)}`;
    return [hatching(id, colour), create('rect', { ...box, fill: `url(#${id})`, stroke: colour })];
  }

  const fill = paint('fill', style.backgroundColor);
  const shapes = fill.fill === 'none' ? [] : [create('rect', { ...box, ...fill })];
  const border = (side: string, property: string) =>
    style.getPropertyValue(`border-${side}-${property}`);
  const stroke = (side: string) => ({
    fill: 'none',
    ...paint('stroke', border(side, 'color')),
    'stroke-width': parseFloat(border(side, 'width')),
    'stroke-dasharray': border(side, 'style') === 'solid' ? 'none' : '3 3'
  });
  const bordered = SIDES.filter((side) => parseFloat(border(side, 'width')) > 0);
  if (bordered.length === SIDES.length)
    return [...shapes, create('rect', { ...box, ...stroke('top') })];
  const edges = {
    top: `M${left} ${top}H${right}`,
    right: `M${right} ${top}V${bottom}`,
    bottom: `M${left} ${bottom}H${right}`,
    left: `M${left} ${top}V${bottom}`
  };
  return [
    ...shapes,
    ...bordered.map((side) => create('path', { d: edges[side], ...stroke(side) }))
  ];
}

/** One text element for each line as it wrapped, held to its width in case the font is missing. */
function traceText(node: Text, style: CSSStyleDeclaration): Element[] {
  const lines: { words: string[]; first: DOMRect; right: number }[] = [];
  const range = new Range();
  for (const { 0: word, index } of node.data.matchAll(/[^ \t\n-]*-|[^ \t\n-]+/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const box = range.getBoundingClientRect();
    const line = lines.at(-1);
    const gap = /[ \t\n]/.test(node.data.charAt(index - 1)) ? ' ' : '';
    if (line?.first.top === box.top)
      Object.assign(line, { words: [...line.words, gap + word], right: box.right });
    else if (box.width > 0) lines.push({ words: [word], first: box, right: box.right });
  }
  const font = {
    'font-family': style.fontFamily,
    'font-size': style.fontSize,
    'font-weight': style.fontWeight
  };
  return lines.map(({ words, first, right }) => {
    const place = {
      x: first.left,
      y: first.top + first.height * 0.74,
      textLength: right - first.left
    };
    const look = { ...font, ...paint('fill', style.color), lengthAdjust: 'spacingAndGlyphs' };
    return create('text', { ...place, ...look }, words.join(''));
  });
}

function traceDrawing(drawing: SVGSVGElement): Element[] {
  return [...drawing.querySelectorAll<SVGPathElement>('path')].map((path) => {
    const style = getComputedStyle(path);
    const look = Object.fromEntries(PAINT.map((name) => [name, style.getPropertyValue(name)]));
    const { a, b, c, d, e, f } = path.getScreenCTM() ?? new DOMMatrix();
    return create('path', {
      d: path.getAttribute('d') ?? '',
      transform: `matrix(${[a, b, c, d, e, f]})`,
      ...look
    });
  });
}

function trace(element: Element): Element[] {
  const style = getComputedStyle(element);
  if (style.display === 'none' || style.visibility === 'hidden') return [];
  if (element instanceof SVGSVGElement) return traceDrawing(element);
  const shapes = [
    ...traceBox(element, style),
    ...[...element.childNodes].flatMap((child) =>
      child instanceof Text ? traceText(child, style) : child instanceof Element ? trace(child) : []
    )
  ];
  return style.opacity === '1' ? shapes : [create('g', { opacity: style.opacity }, ...shapes)];
}

export function saveFigure(figure: HTMLElement, title: string): void {
  // A copy is laid out without the controls, so that they leave no gaps.
  const copy = figure.cloneNode(true) as HTMLElement;
  for (const control of copy.querySelectorAll(LEFT_OUT)) control.remove();
  copy.classList.remove('filling');
  copy.style.cssText = `position:fixed;top:0;left:0;margin:0;border:0;border-radius:0;width:${Math.min(figure.offsetWidth, 928)}px`;
  figure.after(copy);
  const { width, height } = copy.getBoundingClientRect();
  const frame = { width, height, viewBox: `0 0 ${width} ${height}`, role: 'img' };
  const svg = create(
    'svg',
    frame,
    create('title', {}, title),
    create('desc', {}, location.href),
    ...trace(copy)
  );
  copy.remove();
  saveFile(`syscall-${figure.id}.svg`, 'image/svg+xml', new XMLSerializer().serializeToString(svg));
}
