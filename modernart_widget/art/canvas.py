"""A canvas of 80×100 and the few brushes that all five artists share."""

import math
import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")
Point = tuple[float, float]
Style = str | float

WIDTH, HEIGHT = 80, 100

_DECIMAL = re.compile(r"-?\d+\.\d{2,}(?:e-\d+)?")


def _short(number: float, digits: int = 1) -> str:
    return f"{round(number, digits) + 0:g}"  # adding 0 turns -0.0 into 0.0


def _attribute(name: str, value: Style) -> str:
    if not isinstance(value, str):
        value = _short(value, 2 if "opacity" in name or name in ("offset", "stroke_width") else 1)
    elif name in ("d", "transform", "stroke_dasharray"):
        digits = 2 if name == "transform" else 1
        value = _DECIMAL.sub(lambda match: _short(float(match[0]), digits), value).replace(" -", "-")
    return f' {name.replace("_", "-")}="{value}"'


def _tag(name: str, content: str = "", /, **style: Style) -> str:
    start = name + "".join(_attribute(key, value) for key, value in style.items() if value != "")
    return f"<{start}>{content}</{name}>" if content else f"<{start}/>"


def polar(x: float, y: float, radius: float, degrees: float) -> Point:
    """The point at this distance from (x, y); 0° is to the right and 90° is down."""
    return x + radius * math.cos(math.radians(degrees)), y + radius * math.sin(math.radians(degrees))


def through(points: Iterable[Point]) -> str:
    """A path of straight lines."""
    return "M" + " ".join(f"{x} {y}" for x, y in points)


def smooth(points: Sequence[Point]) -> str:
    """A curve from the first point to the last, drawn towards those in between."""
    path = f"M{points[0][0]} {points[0][1]}Q"
    for (x, y), (next_x, next_y) in pairwise(points[1:-1]):
        path += f"{x} {y} {(x + next_x) / 2} {(y + next_y) / 2} "
    return path + " ".join(f"{x} {y}" for x, y in points[-2:])


def disc(x: float, y: float, radius: float) -> str:
    """A circle as a path."""
    return f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0 {radius} {radius} 0 1 0 {-2 * radius} 0"


def box(x: float, y: float, width: float, height: float) -> str:
    """A rectangle as a path."""
    return f"M{x} {y}h{width}v{height}h{-width}z"


def leaf(x: float, y: float, length: float, degrees: float, girth: float = 0.25) -> str:
    """A pointed leaf, petal or ray that grows from (x, y)."""
    dx, dy = polar(0, 0, length, degrees)
    across, down = -dy * girth, dx * girth
    out_x, out_y = dx / 2 + across, dy / 2 + down
    return f"M{x} {y}q{out_x} {out_y} {dx} {dy} {-out_x} {-out_y} {-dx} {-dy}"


def crescent(x: float, y: float, radius: float) -> str:
    """A moon that is lit from the lower left."""
    inner = radius * 0.82
    outside = f"a{radius} {radius} 0 1 0 {radius} {radius * 1.3}"
    return f"M{x - radius * 0.05} {y - radius}{outside}a{inner} {inner} 0 0 1 {-radius} {-radius * 1.3}"


class Canvas:
    """Collects shapes, back to front. `style` keywords are SVG attributes, with `_` for `-`."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random  # the one stream that Python keeps the same for good
        self._prefix = f"p{seed % 16**4:x}"  # several paintings may share a page, and so its ids
        self._defs: list[str] = []
        self._shapes: list[str] = []

    def svg(self) -> str:
        defs = _tag("defs", "".join(self._defs)) if self._defs else ""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" fill="none" '
            f'stroke-linecap="round" stroke-linejoin="round">{defs}{"".join(self._shapes)}</svg>'
        )

    # Chance

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random()

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]

    def scatter(self, count: int, top: float = 0, bottom: float = HEIGHT) -> list[Point]:
        return [(round(self.between(1, WIDTH - 1)), round(self.between(top, bottom))) for _ in range(count)]

    # Paints, to use in place of a colour

    def _define(self, name: str, content: str, **style: Style) -> str:
        key = f"{self._prefix}_{len(self._defs)}"
        self._defs.append(_tag(name, content, id=key, **style))
        return f"url(#{key})"

    def _stops(self, colours: Sequence[str]) -> str:
        """A colour with a "!" after it is clear."""
        return "".join(
            _tag(
                "stop",
                offset=place / (len(colours) - 1) or "",
                stop_color=colour.rstrip("!"),
                stop_opacity=0 if colour.endswith("!") else "",
            )
            for place, colour in enumerate(colours)
        )

    def fade(self, *colours: str, across: bool = False) -> str:
        """From a shape's top to its bottom, or from its left to its right."""
        return self._define("linearGradient", self._stops(colours), **({} if across else {"x2": 0, "y2": 1}))

    def glow(self, *colours: str) -> str:
        """From a shape's middle to its edge."""
        return self._define("radialGradient", self._stops(colours))

    def pattern(self, step: float, d: str, colour: str, degrees: float = 0) -> str:
        """A shape repeated on a square grid."""
        turn = f"rotate({degrees})" if degrees else ""
        tile = _tag("path", d=d, fill=colour)
        return self._define(
            "pattern", tile, width=step, height=step, patternUnits="userSpaceOnUse", patternTransform=turn
        )

    def halftone(self, colour: str, step: float = 3, radius: float = 0.8) -> str:
        return self.pattern(step, disc(step / 2, step / 2, radius), colour, 45)

    # Brushes

    def ground(self, *paints: str) -> None:
        for paint in paints:
            self.fill(box(0, 0, WIDTH, HEIGHT), paint)

    def fill(self, d: str, paint: str, **style: Style) -> None:
        self._shapes.append(_tag("path", d=d, fill=paint, **style))

    def line(self, d: str, paint: str, width: float, **style: Style) -> None:
        self._shapes.append(_tag("path", d=d, stroke=paint, stroke_width=width, **style))

    def circle(self, x: float, y: float, radius: float, paint: str, **style: Style) -> None:
        self._shapes.append(_tag("circle", cx=x, cy=y, r=radius, fill=paint, **style))

    def ring(self, x: float, y: float, radius: float, paint: str, width: float, **style: Style) -> None:
        self.circle(x, y, radius, "", stroke=paint, stroke_width=width, **style)

    def oval(self, x: float, y: float, across: float, down: float, paint: str, **style: Style) -> None:
        self._shapes.append(_tag("ellipse", cx=x, cy=y, rx=across, ry=down, fill=paint, **style))

    def rays(self, x: float, y: float, count: int, paint: str, share: float = 0.5) -> None:
        """Wedges from a point to beyond the edges: the dashes of one very thick circle."""
        dashes = f"{round(share * 10)} {10 - round(share * 10)}"
        self.ring(x, y, 60, paint, 120, pathLength=count * 10, stroke_dasharray=dashes, stroke_linecap="butt")

    def dots(self, points: Iterable[Point], paint: str, size: float, **style: Style) -> None:
        self.line("".join(f"M{x} {y}h0" for x, y in points), paint, size, **style)

    def fill_all(self, shapes: Iterable[tuple[str, str]]) -> None:
        """Many (path, paint) that do not overlap, written once for each paint."""
        by_paint: dict[str, str] = {}
        for d, paint in shapes:
            by_paint[paint] = by_paint.get(paint, "") + d
        for paint, d in by_paint.items():
            self.fill(d, paint)

    @contextmanager
    def group(self, **style: Style) -> Iterator[None]:
        outer, self._shapes = self._shapes, []
        yield
        outer.append(_tag("g", "".join(self._shapes), **style))
        self._shapes = outer

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0, scale: float = 1) -> Iterator[None]:
        """Draw around (0, 0), to be moved to (x, y)."""
        turn, size = f"rotate({degrees})" if degrees else "", f"scale({scale})" if scale != 1 else ""
        with self.group(transform=f"translate({x} {y}){turn}{size}"):
            yield

    @contextmanager
    def inside(self, d: str) -> Iterator[None]:
        """Draw through a stencil."""
        with self.group(clip_path=self._define("clipPath", _tag("path", d=d))):
            yield


Work = Callable[[Canvas], None]
