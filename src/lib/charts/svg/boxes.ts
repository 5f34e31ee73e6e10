/** What CSS paints for one element: its background, its unblurred shadows and its borders. */
import { COLOUR, create, define, isSeen, numbersIn, paint, type Attributes } from './elements.ts';

type Box = Record<'x' | 'y' | 'width' | 'height' | 'rx', number>;

const SIDES = ['top', 'right', 'bottom', 'left'] as const;

const rect = ({ x, y, width, height, rx }: Box, grown: number, look: Attributes): Element =>
  create('rect', {
    x: x - grown,
    y: y - grown,
    width: Math.max(0, width + 2 * grown),
    height: Math.max(0, height + 2 * grown),
    ...(rx > 0 && { rx: Math.max(0, rx + grown) }),
    ...look
  });

/** Each colour in a list, with the text between it and the next. */
function coloured(list: string): [colour: string, rest: string][] {
  const rests = list.split(COLOUR).slice(1);
  return list.match(COLOUR)?.map((colour, at) => [colour, rests[at] ?? '']) ?? [];
}

function gradient(box: Box, image: string): Element[] {
  const colours = coloured(image);
  if (!colours[0]) return [];
  const across = image.includes('to right');
  const stops = colours.map(([colour, rest], at) => {
    const whole = rest.includes('%') ? 100 : across ? box.width : box.height;
    const [place = (whole * at) / (colours.length - 1)] = numbersIn(rest);
    return create('stop', { offset: String(place / whole), ...paint('stop-color', colour) });
  });
  // The one repeating gradient is .hatched.
  const [definition, fill] = image.startsWith('repeating')
    ? define(
        'pattern',
        {
          width: 4.24,
          height: 4,
          patternUnits: 'userSpaceOnUse',
          patternTransform: `translate(${box.x} ${box.y}) rotate(45)`
        },
        create('rect', { width: 1.3, height: 4, ...paint('fill', colours[0][0]) })
      )
    : define('linearGradient', { x2: Number(across), y2: Number(!across) }, ...stops);
  return [definition, rect(box, 0, { fill })];
}

function withinBorders({ x, y, width, height, rx }: Box, style: CSSStyleDeclaration): Box {
  const [top = 0, right = 0, bottom = 0, left = 0] = SIDES.map((side) =>
    parseFloat(style.getPropertyValue(`border-${side}-width`))
  );
  return {
    x: x + left,
    y: y + top,
    width: width - left - right,
    height: height - top - bottom,
    rx
  };
}

function shadows(outer: Box, style: CSSStyleDeclaration): Element[] {
  return coloured(style.boxShadow).flatMap(([colour, rest]) => {
    const [right = 0, down = 0, blur = 0, spread = 0] = numbersIn(rest);
    const inset = rest.includes('inset');
    if (blur) return [];
    const box = inset ? withinBorders(outer, style) : outer;
    if (spread) {
      const ring = { fill: 'none', ...paint('stroke', colour), 'stroke-width': spread };
      return rect(box, (inset ? -spread : spread) / 2, ring);
    }
    // A shadow with no blur and no spread is a bar along one side.
    const [width, height] = [Math.abs(right) || box.width, Math.abs(down) || box.height];
    const start = (shift: number, length: number) =>
      inset ? (shift < 0 ? length + shift : 0) : shift > 0 ? length : shift;
    const [x, y] = [box.x + start(right, box.width), box.y + start(down, box.height)];
    return create('rect', { x, y, width, height, ...paint('fill', colour) });
  });
}

function borders(box: Box, style: CSSStyleDeclaration): Element[] {
  const border = (side: string, part = '') => style.getPropertyValue(`border-${side}${part}`);
  const drawn = SIDES.filter(
    (side) => parseFloat(border(side, '-width')) > 0 && isSeen(border(side, '-color'))
  );
  const isFrame = SIDES.every((side) => border(side) === border('top'));
  // As browsers space them: a side begins and ends with a whole dash.
  function dashes(side: string, thickness: number): string {
    const length = side === 'top' || side === 'bottom' ? box.width : box.height;
    const gaps = Math.max(1, Math.round((length - 3 * thickness) / (5 * thickness)));
    return `${3 * thickness} ${(length - 3 * thickness) / gaps - 3 * thickness}`;
  }
  return (isFrame ? drawn.slice(0, 1) : drawn).map((side) => {
    const thickness = parseFloat(border(side, '-width'));
    const look = {
      fill: 'none',
      ...paint('stroke', border(side, '-color')),
      'stroke-width': thickness,
      ...(border(side, '-style') !== 'solid' && { 'stroke-dasharray': dashes(side, thickness) })
    };
    if (isFrame) return rect(box, -thickness / 2, look);
    const { x, y, width, height } = box;
    const d = {
      top: `M${x} ${y + thickness / 2}h${width}`,
      right: `M${x + width - thickness / 2} ${y}v${height}`,
      bottom: `M${x} ${y + height - thickness / 2}h${width}`,
      left: `M${x + thickness / 2} ${y}v${height}`
    }[side];
    return create('path', { d, ...look });
  });
}

export function traceBox(element: HTMLElement, style: CSSStyleDeclaration): Element[] {
  const turned = parseFloat(style.rotate);
  // An inline element has one box for each line that it is on.
  return [...element.getClientRects()].flatMap((seen) => {
    const [width, height] = turned
      ? [element.offsetWidth, element.offsetHeight]
      : [seen.width, seen.height];
    const [across, down] = [seen.x + seen.width / 2, seen.y + seen.height / 2];
    const corner = style.borderTopLeftRadius;
    const radius = parseFloat(corner) * (corner.endsWith('%') ? width / 100 : 1);
    const rx = Math.min(radius, width / 2, height / 2);
    const box = { x: across - width / 2, y: down - height / 2, width, height, rx };
    const { backgroundColor: colour } = style;
    const shapes = [
      ...(isSeen(colour) ? [rect(box, 0, paint('fill', colour))] : []),
      ...gradient(box, style.backgroundImage),
      ...shadows(box, style),
      ...borders(box, style)
    ];
    if (element instanceof HTMLCanvasElement) {
      shapes.push(create('image', { ...box, href: element.toDataURL() }));
    }
    return turned
      ? create('g', { transform: `rotate(${turned} ${across} ${down})` }, ...shapes)
      : shapes;
  });
}
