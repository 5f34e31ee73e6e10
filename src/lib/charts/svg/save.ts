/**
 * Figures are HTML, so that they fit before any script runs. This traces one, as the browser has
 * laid it out, into plain SVG that a drawing program can edit. It knows no figure in particular.
 */
import sans from '@fontsource-variable/source-sans-3/files/source-sans-3-latin-wght-normal.woff2?inline';
import { saveFile } from '../../ui/save-file.ts';
import { traceBox } from './boxes.ts';
import { traceShape } from './drawings.ts';
import { create, define, numbersIn } from './elements.ts';
import { traceText } from './text.ts';

/** What an element's ancestors do to it. Higher layers are painted later. */
interface Setting {
  layer: number;
  opacity: number;
  clips: DOMRect[];
}
type Traced = Setting & { shapes: Element[] };

const STYLE = `@font-face{font-family:'Source Sans 3';font-weight:200 900;src:url(${sans})}text{font-variant-numeric:tabular-nums}`;

const pokesOut = (box: DOMRect, clip: DOMRect): boolean =>
  box.left < clip.left || box.right > clip.right || box.top < clip.top || box.bottom > clip.bottom;
const isOutside = (box: DOMRect, clip: DOMRect): boolean =>
  box.right < clip.left || box.left > clip.right || box.bottom < clip.top || box.top > clip.bottom;

function insetOf({ x, y, width, height }: DOMRect, clipPath: string): DOMRect[] {
  if (!clipPath.startsWith('inset(')) return [];
  const [top = 0, right = top, bottom = top, left = right] = numbersIn(
    clipPath.replace(/round.*/, '')
  );
  return [new DOMRect(x + left, y + top, width - left - right, height - top - bottom)];
}

/** A pseudo-element cannot be measured, so a real one takes its place for a moment. */
function tracePseudo(element: Element, which: 'before' | 'after', setting: Setting): Traced[] {
  const style = getComputedStyle(element, `::${which}`);
  if (['none', 'normal', ''].includes(style.content)) return [];
  const double = document.createElement('span');
  for (const name of style) double.style.setProperty(name, style.getPropertyValue(name));
  double.textContent = /^"(.*?)"/.exec(style.content)?.[1] ?? '';
  element.setAttribute('data-doubled', which);
  element[which === 'before' ? 'prepend' : 'append'](double);
  const traced = trace(double, setting);
  double.remove();
  element.removeAttribute('data-doubled');
  return traced;
}

function trace(element: Element, around: Setting): Traced[] {
  const style = getComputedStyle(element);
  // This also leaves out the inside of a closed <details>, which still has a size.
  if (style.display !== 'contents' && !element.checkVisibility()) return [];
  const box = element.getBoundingClientRect();
  const lifted = style.position === 'static' ? 0 : 1 + (parseInt(style.zIndex) || 0);
  const opacity = around.opacity * Number(style.opacity);
  const setting = { ...around, layer: Math.max(around.layer, lifted), opacity };
  const seen = style.visibility === 'visible' && !around.clips.some((clip) => isOutside(box, clip));
  const own = (shapes: Element[], { clips } = setting): Traced[] =>
    seen && shapes.length ? [{ ...setting, clips, shapes }] : [];
  const clips = [...around.clips, ...insetOf(box, style.clipPath)];
  const cut = { ...setting, clips: clips.filter((clip) => pokesOut(box, clip)) };

  if (element instanceof SVGGeometryElement || element instanceof SVGTextElement) {
    return own([traceShape(element, style)], cut);
  }
  const inside = style.overflow === 'visible' ? setting : { ...cut, clips: [...cut.clips, box] };
  const children = (): Traced[] =>
    [...element.childNodes].flatMap((child) => {
      if (child instanceof Element) return trace(child, inside);
      const isShown = !element.matches('details:not([open])');
      return child instanceof Text && isShown ? own(traceText(child, style), inside) : [];
    });
  if (!(element instanceof HTMLElement)) return children();
  return [
    ...own(traceBox(element, style), cut),
    ...tracePseudo(element, 'before', inside),
    ...children(),
    ...tracePseudo(element, 'after', inside)
  ];
}

function painted({ shapes, opacity, clips }: Traced): Element[] {
  const faded = opacity < 1 ? [create('g', { opacity }, ...shapes)] : shapes;
  return clips.reduce((inner, { x, y, width, height }) => {
    const [clip, address] = define('clipPath', {}, create('rect', { x, y, width, height }));
    return [clip, create('g', { 'clip-path': address }, ...inner)];
  }, faded);
}

export function saveFigure(figure: HTMLElement, title: string): void {
  const { scrollX, scrollY } = window;
  // Lays the figure out without its controls (see print.css), and is undone before the next frame.
  figure.classList.add('saving');
  const { x, y, width, height } = figure.getBoundingClientRect();
  const traced = trace(figure, { layer: 0, opacity: 1, clips: [] });
  figure.classList.remove('saving');
  scrollTo(scrollX, scrollY);

  const svg = create(
    'svg',
    { width, height, viewBox: `${x} ${y} ${width} ${height}`, role: 'img' },
    create('title', {}, title),
    // The query and the fragment are left out, because they may name a private run.
    create('desc', {}, location.origin + location.pathname),
    create('style', {}, STYLE),
    ...traced.sort((a, b) => a.layer - b.layer).flatMap(painted)
  );
  saveFile(`syscall-${figure.id}.svg`, 'image/svg+xml', new XMLSerializer().serializeToString(svg));
}
