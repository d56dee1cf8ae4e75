"""Karl Gitter, a concrete artist: everything is a grid, in blues, with one touch of amber."""

import math
from itertools import pairwise, product

from modernart_widget.art.canvas import Canvas, Point, box, polar, through

NAVY, INDIGO, BLUE, AZURE = "#0b1f4d", "#153f93", "#2268cc", "#529be6"
SKY, ICE, WHITE, AMBER = "#9ccaf3", "#d5e8f8", "#f6f7f2", "#f7a838"
SCALE = (NAVY, INDIGO, BLUE, AZURE, SKY, ICE, WHITE)


def _shade(light: float) -> str:
    """From 0, the darkest blue, to 1."""
    return SCALE[max(0, min(len(SCALE) - 1, int(light * len(SCALE))))]


def composition(c: Canvas) -> None:
    c.ground(WHITE)
    c.fill(box(22, 0, 58, 58), BLUE)
    c.fill(box(0, 58, 22, 42), INDIGO)
    c.fill(box(0, 0, 22, 22) + box(22, 86, 42, 14), SKY)
    c.fill(box(64, 58, 16, 16), AMBER)
    c.fill(box(64, 74, 16, 26), AZURE)
    c.line("M22 0v100M0 58h80M0 22h22M64 58v42M64 74h16M22 86h42M0 28h22", NAVY, 2.6, stroke_linecap="butt")


def magic_squares(c: Canvas) -> None:
    c.ground(NAVY)
    columns, rows = (0, 14, 26, 35, 42, 49, 57, 67, 80), (0, 15, 28, 38, 46, 53, 61, 71, 84, 100)
    cells = []
    for (left, right), (top, bottom) in product(pairwise(columns), pairwise(rows)):
        light = 1.05 - math.hypot(left - 38, (top - 46) * 0.85) / 52 + c.between(-0.16, 0.16)
        paint = AMBER if (left, top) == (42, 46) else _shade(light)
        cells.append((box(left, top, right - left, bottom - top), paint))
    c.fill_all(cells)
    c.ground(c.pattern(1, "M0 0h1v.2H.2V1H0", "#ffffff22"))


def bulge(c: Canvas) -> None:
    def swollen(x: float, y: float) -> Point:
        push = 1 + 0.85 * math.exp(-((math.hypot(x, y) / 25) ** 2))
        return 40 + x * push, 50 + y * push

    c.ground(INDIGO)
    c.circle(40, 50, 58, c.glow(WHITE, ICE, AZURE, BLUE, INDIGO))
    squares = []
    for x, y in product(range(-44, 44, 8), range(-52, 52, 8)):
        if (x + y) % 16 == 8:
            corners = (swollen(x, y), swollen(x + 8, y), swollen(x + 8, y + 8), swollen(x, y + 8))
            squares.append((through(corners), AMBER if x == y == -4 else INDIGO))
    c.fill_all(squares)


def homage(c: Canvas) -> None:
    c.ground(NAVY)
    for step, paint in enumerate((INDIGO, BLUE, AZURE, SKY, ICE), 1):
        c.fill(box(step * 6, step * 11, 80 - step * 12, 100 - step * 15.5), paint)
    c.fill(box(36, 65, 8, 8), AMBER)


def blocks(c: Canvas) -> None:
    c.ground(BLUE)
    faces = []
    for row in range(7):
        for x in range(row % 2 * 10, 81, 20):
            y = row * 18 - 4
            top = AMBER if (row, x) == (2, 60) else _shade(1 - row / 14 - c.between(0, 0.15))
            faces += [
                (f"M{x} {y}l-10-6 10-6 10 6", top),
                (f"M{x} {y}l10-6v12l-10 6", c.pick((NAVY, NAVY, INDIGO))),
            ]
    c.fill_all(faces)


def weave(c: Canvas) -> None:
    c.ground(NAVY)
    warp = (
        (3, 9, BLUE),
        (14, 4, ICE),
        (20, 13, AZURE),
        (35, 3, SKY),
        (40, 10, BLUE),
        (52, 3, AMBER),
        (57, 12, SKY),
        (71, 7, BLUE),
    )
    weft = ((3, 7), (13, 12), (28, 4), (35, 9), (47, 14), (64, 4), (71, 11), (85, 4), (92, 6))
    c.fill_all((box(left, 0, width, 100), paint) for left, width, paint in warp)
    for row, (top, height) in enumerate(weft):
        over = (box(left - 2, top, width + 4, height) for left, width, _ in warp[row % 2 :: 2])
        c.fill("".join(over), (INDIGO, WHITE, INDIGO, AZURE)[row % 4])
    c.ground(c.pattern(1.4, "M0 0h1.4v.4H0", "#0b1f4d33", 45))


def meander(c: Canvas) -> None:
    c.ground(c.fade(BLUE, NAVY))
    turns = ("m5 0a5 5 0 0 1-5 5m10 0a5 5 0 0 0-5 5", "m5 0a5 5 0 0 0 5 5m-10 0a5 5 0 0 1 5 5")
    with c.at(0, -6, 0, 1.6):
        maze = "".join(f"M{x} {y}{c.pick(turns)}" for x, y in product(range(0, 50, 10), range(0, 70, 10)))
        c.line(maze, c.fade(WHITE, SKY, AZURE), 3.2)
        c.fill(box(28, 28, 4, 4), AMBER)


def gravel(c: Canvas) -> None:
    c.ground(c.fade(INDIGO, BLUE))
    squares = []
    for column, row in product(range(6), range(8)):
        slip = (row / 7) ** 2
        x, y = 12.5 + column * 11 + slip * c.between(-4, 4), 11 + row * 11 + slip * c.between(-3, 4)
        turn = slip * c.between(-50, 50)
        paint = AMBER if (column, row) == (4, 6) else _shade(1 - row / 14 - c.between(0, 0.12))
        squares.append((through(polar(x, y, 6.6, turn + corner) for corner in (45, 135, 225, 315)), paint))
    c.fill_all(squares)


def pool(c: Canvas) -> None:
    c.ground(c.fade(SKY, AZURE, BLUE, INDIGO))
    c.line(
        "".join(f"M{x} {-x % 7 - 14}q3 7 0 14" + "t0 14" * 8 for x in range(5, 80, 10)), ICE, 0.7, opacity=0.8
    )
    c.line(
        "".join(f"M{-y % 9 - 14} {y}q7 3 14 0" + "t14 0" * 6 for y in range(22, 100, 10)),
        ICE,
        0.7,
        opacity=0.8,
    )
    c.fill(box(0, 0, 80, 16), WHITE)
    c.line("M0 8h80" + "".join(f"M{x} 0v16" for x in range(8, 80, 8)), SKY, 0.5)
    c.fill(box(0, 16, 80, 3), INDIGO, opacity=0.6)
    c.line("M14 9v24M25 9v24M14 22h11M14 29h11", NAVY, 1.4)
    c.fill("M45 62l19-7 7 19-19 7", NAVY, opacity=0.45)
    c.fill("M41 55l19-7 7 19-19 7", AMBER)
    c.line("M46 54l7 18M51 52l7 18M55 50l7 18", WHITE, 0.5)


def night_shift(c: Canvas) -> None:
    c.ground(c.fade(BLUE, SKY))
    windows = []
    for left, top, columns, wall in ((0, 34, 3, INDIGO), (56, 22, 4, INDIGO), (21, 9, 5, NAVY)):
        c.fill(box(left, top, columns * 7 + 3, 100), wall)
        for x, y in product(range(left + 3, left + columns * 7, 7), range(top + 4, 98, 9)):
            paint = c.pick((BLUE, BLUE, AZURE, ICE) if wall == NAVY else (NAVY, BLUE))
            windows.append((box(x, y, 4, 6), AMBER if (x, y) == (45, 31) else paint))
    c.fill_all(windows)


def citadel(c: Canvas) -> None:
    c.ground(c.fade(NAVY, BLUE))
    c.fill("M60 9l9 9-9 9-9-9", AMBER)
    stones = []
    for column, storeys in enumerate((3, 5, 7, 4, 6, 3, 5, 2)):
        left, top = column * 10, 100 - storeys * 10
        stones.append((f"M{left} {top}l5-12 5 12", c.pick((WHITE, ICE, SKY))))
        for y in range(top, 100, 10):
            stones.append((box(left, y, 10, 10), _shade(c.between(0.15, 0.85))))
    c.fill_all(stones)
    c.fill(
        "".join(
            f"M{x} {y}v-5a2 2 0 0 1 4 0v5" for x, y in ((23, 40), (43, 60), (13, 70), (63, 70), (33, 100))
        ),
        NAVY,
    )
    c.fill("M0 70l10 10H0M20 60h10v10M40 80l10-10v10M50 90h10l-10 10M10 90l10 10H10", WHITE)


def fold(c: Canvas) -> None:
    c.ground(c.fade(WHITE, ICE, AZURE, ICE, across=True))
    edges = (0, 12, 23, 32, 39, 44, 47, 49, 50, 51, 53, 56, 61, 69, 80)
    squares = (
        (
            box(left, row * 10, right - left, 10),
            AMBER if (column, row) == (2, 6) else BLUE if row % 2 else INDIGO,
        )
        for (column, (left, right)), row in product(enumerate(pairwise(edges)), range(10))
        if (column + row) % 2 == 0
    )
    c.fill_all(squares)
    c.fill(box(34, 0, 32, 100), c.fade(NAVY + "!", NAVY, NAVY + "!", across=True), opacity=0.6)


def vortex(c: Canvas) -> None:
    c.ground(NAVY)
    for step in range(17):
        corners = (polar(40, 50, 74 * 0.855**step, 38 + step * 11 + corner) for corner in range(0, 360, 90))
        paint = AMBER if step == 16 else _shade(step / 22 + step % 2 * 0.3)
        c.fill(through(corners) + "z", paint, stroke=ICE, stroke_width=0.25)


def raster_moon(c: Canvas) -> None:
    c.ground(c.fade(INDIGO, BLUE))
    by_size: dict[float, list[Point]] = {}
    for x, y in product(range(4, 80, 6), range(5, 100, 6)):
        if math.hypot(x - 40, y - 41) < 32:
            by_size.setdefault(max(1, round(6 - math.hypot(x - 28, y - 29) / 11)), []).append((x, y))
    c.ground(c.pattern(6, "M3.6 4.6h.8v.8h-.8", AZURE))
    for size, points in by_size.items():
        c.dots(points, _shade(0.45 + size / 11), min(size, 5.4), stroke_linecap="square")
    c.fill(box(61, 86, 6, 6), AMBER)


def drape(c: Canvas) -> None:
    def knot(column: int, row: int) -> Point:
        x, y = column * 10 - 10, row * 10 - 10
        return round(x + 7 * math.sin(y / 16)), round(y + 8 * math.sin(x / 13 + y / 40))

    patches = []
    for column, row in product(range(10), range(12)):
        if (column + row) % 2:
            corners = (
                knot(column, row),
                knot(column + 1, row),
                knot(column + 1, row + 1),
                knot(column, row + 1),
            )
            light = 0.62 + 0.36 * math.cos(column * 0.77 + row / 4 - 0.6)
            patches.append((through(corners), AMBER if (column, row) == (3, 4) else _shade(light)))
    c.ground(c.fade(BLUE, INDIGO, NAVY))
    c.fill_all(patches)


WORKS = (
    composition,
    magic_squares,
    bulge,
    homage,
    blocks,
    weave,
    meander,
    gravel,
    pool,
    night_shift,
    citadel,
    fold,
    vortex,
    raster_moon,
    drape,
)
