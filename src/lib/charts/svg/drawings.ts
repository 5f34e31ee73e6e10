/** A shape of an inline SVG, freed from the page's styles and from its parents' scaling. */
import { create, numbersIn, paint, type Attributes } from './elements.ts';
import { fontOf } from './text.ts';

const GEOMETRY = /^(d|points|[cdr]?[xy][12]?|r|width|height)$/;
const STROKE = ['width', 'dasharray', 'linecap', 'linejoin'].map((part) => `stroke-${part}`);

/** Many drawing programs stretch a stroke along with its path, so the points are moved instead. */
function movedPath(path: string, matrix: DOMMatrix): string {
  let [x, y] = [0, 0];
  return path.replace(/([MLHV])([^MLHV]*)/g, (_, command: string, rest: string) => {
    const [first = 0, second = 0] = numbersIn(rest);
    [x, y] = command === 'H' ? [first, y] : command === 'V' ? [x, first] : [first, second];
    const moved = new DOMPoint(x, y).matrixTransform(matrix);
    return `${command === 'M' ? 'M' : 'L'}${moved.x.toFixed(1)} ${moved.y.toFixed(1)}`;
  });
}

export function traceShape(shape: SVGGraphicsElement, style: CSSStyleDeclaration): Element {
  const look: Attributes = { ...paint('fill', style.fill), ...paint('stroke', style.stroke) };
  for (const name of STROKE) look[name] = style.getPropertyValue(name).replaceAll('px', '');
  for (const name of ['fill-opacity', 'stroke-opacity']) {
    look[name] = Number(look[name] ?? 1) * Number(style.getPropertyValue(name));
  }
  for (const { name, value } of shape.attributes) {
    if (!GEOMETRY.test(name)) continue;
    const length = value.endsWith('%') && Reflect.get(shape, name).baseVal;
    look[name] = length ? (length[0] ?? length).value : value;
  }
  const matrix = DOMMatrix.fromMatrix(shape.getScreenCTM() ?? undefined);
  const path = String(look.d ?? '');
  if (style.vectorEffect !== 'none' && /^([MLHV][-\d.]+([ ,][-\d.]+)?\s*)+$/.test(path)) {
    return create('path', { ...look, d: movedPath(path, matrix) });
  }
  Object.assign(look, { transform: String(matrix), 'vector-effect': style.vectorEffect });
  if (!(shape instanceof SVGTextElement)) return create(shape.localName, look);
  const setting = { 'text-anchor': style.textAnchor, 'dominant-baseline': style.dominantBaseline };
  return create('text', { ...look, ...fontOf(style), ...setting }, shape.textContent.trim());
}
