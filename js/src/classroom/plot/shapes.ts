// The outlines of a chart's marks, as SVG paths around a point. `size` is their radius.

const COLOURS = 4;

function polygon(x: number, y: number, radii: number[], corners: number, turn = 0): string {
  const points = Array.from({ length: corners }, (_, index) => {
    const angle = (2 * Math.PI * (index + turn)) / corners;
    const radius = radii[index % radii.length] as number;
    return `${(x + radius * Math.sin(angle)).toFixed(1)} ${(y - radius * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${points.join("L")}z`;
}

/** A circle, a square, a diamond, a star or a pentagon. With the colours, twenty series differ. */
export function shape(series: number, x: number, y: number, size: number): string {
  switch (series % 5) {
    case 1:
      return polygon(x, y, [1.25 * size], 4, 0.5);
    case 2:
      return polygon(x, y, [1.4 * size, size], 4);
    case 3:
      return polygon(x, y, [1.5 * size, 0.7 * size], 10);
    case 4:
      return polygon(x, y, [1.15 * size], 5);
    default:
      return `M${x - size} ${y}a${size} ${size} 0 1 0 ${2 * size} 0a${size} ${size} 0 1 0 ${-2 * size} 0`;
  }
}

/** The class that gives a series its colour and its curve's dashes. */
export function tint(series: number): string {
  return `series-${series % COLOURS}`;
}

/** `up` is 1 or −1. */
export function triangle(x: number, y: number, size: number, up: number): string {
  return `M${x} ${y - up * size * 1.3}l${size * 1.15} ${up * size * 2}h${-size * 2.3}z`;
}

/** An arrowhead just above or below a mark. */
export function arrow(x: number, y: number, size: number, up: number): string {
  return `M${x - size} ${y - up * size * 1.5}l${size} ${-up * size}l${size} ${up * size}`;
}

export function tick(x: number, y: number, size: number): string {
  return `M${x} ${y - size * 1.3}v${size * 2.6}`;
}

export function cross(x: number, y: number, size: number): string {
  const arm = 1.6 * size;
  return `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
}
