"""Krypto, a surrealist: moons, signs and riddles that glow in a violet night."""

import math

from modernart_widget.art.canvas import Canvas, box, crescent, disc, polar, smooth, through

VOID, PLUM, VIOLET, IRIS = "#1c0d38", "#41207a", "#7440b8", "#a071dc"
LILAC, ORCHID, BLUSH, MOON, GOLD = "#d0b3f0", "#cf62bd", "#f6b3cf", "#fdf2e2", "#f4cd78"


def _stars(c: Canvas, count: int = 22, bottom: float = 100) -> None:
    c.dots(c.scatter(count, 0, bottom), LILAC, 0.5)
    c.dots(c.scatter(count // 4, 0, bottom), MOON, 1)


def _spark(x: float, y: float, size: float) -> str:
    tips = ((x + size, y), (x, y + size), (x - size, y), (x, y - size))
    return f"M{x} {y - size}" + "".join(f"Q{x} {y} {tip_x} {tip_y}" for tip_x, tip_y in tips)


def constellation(c: Canvas) -> None:
    c.ground(VIOLET)
    c.circle(22, 30, 44, c.glow(ORCHID, VIOLET + "!"))
    c.circle(66, 84, 46, c.glow(VOID, PLUM + "!"))
    c.line("M10 84C-4 40 62 70 48 34S10 28 28 62s50 22 40-6M12 12l22 8 10-12M52 92l18-4", VOID, 0.7)
    c.fill("M22 56q14-18 32-2-16 14-32 2", MOON)
    c.circle(38, 54, 5, ORCHID)
    c.dots(((38, 54), (10, 84), (68, 56), (12, 12), (34, 20), (44, 8)), VOID, 4.6)
    c.fill(crescent(64, 20, 10), GOLD)
    c.fill("M26 92l8-17 9 15zM6 44l9-5-1 11", LILAC)
    c.line("M54 80h14M61 73v14M56 75l10 10M66 75 56 85", MOON, 0.8)


def eclipse(c: Canvas) -> None:
    c.ground(c.fade(VOID, PLUM, VIOLET))
    _stars(c, bottom=76)
    c.circle(40, 38, 40, c.glow(MOON, BLUSH, ORCHID, VIOLET + "!"))
    c.circle(40, 38, 20, VOID, stroke=MOON, stroke_width=0.8)
    c.fill(_spark(54, 24, 9), MOON)
    c.fill("M0 84q22-9 44-2t36-3v21H0", PLUM)
    c.fill("M0 94q36-13 80-1v7H0M25 89l1-9h2l1 9" + disc(27, 78, 1.4), VOID)


def doorway(c: Canvas) -> None:
    c.ground(c.fade(VOID, VIOLET, IRIS))
    _stars(c, bottom=60)
    c.fill(box(0, 68, 80, 32), c.fade(PLUM, VOID))
    c.fill("M28 74h24l22 26H14", c.fade(BLUSH, ORCHID + "!"))
    c.fill("M28 74V32a12 12 0 0 1 24 0v42", c.fade(ORCHID, BLUSH, MOON))
    c.circle(40, 58, 6, MOON)
    c.fill(box(28, 62, 24, 12), c.fade(IRIS, BLUSH))
    c.fill("M28 74V32q-2-12-12-6v54", VOID, stroke=LILAC, stroke_width=0.4)
    c.circle(19, 55, 0.9, GOLD)
    c.fill("M42 42q2-5 6-3 3-6 9-2 6-1 7 5z", MOON)


def altar(c: Canvas) -> None:
    c.ground(c.fade(PLUM, VOID))
    c.circle(40, 27, 30, c.glow(ORCHID, VIOLET, PLUM + "!"))
    c.ring(40, 27, 19, GOLD, 5, pathLength=80, stroke_dasharray=".4 1.6", stroke_linecap="butt")
    c.circle(40, 27, 14, c.glow(MOON, GOLD))
    with c.inside("M40 27 76 94H4"):
        for step, paint in enumerate((VOID, MOON, BLUSH, LILAC, ORCHID, IRIS, VIOLET, PLUM)):
            c.fill(box(0, 27 + step * 9, 80, 10), paint)
    c.line("M40 27 22 94M40 27l18 67M40 27 4 94h72z", GOLD, 0.4)
    c.dots(((40, y) for y in range(50, 92, 9)), GOLD, 3.2)


def cipher(c: Canvas) -> None:
    c.ground(c.fade(VIOLET, PLUM))
    signs = (
        "m-5 0q5-6 10 0-5 6-10 0m5 0h0",
        "m-4 4 4-9 4 9zm4-3h0",
        "m-4 5v-6a4 4 0 0 1 8 0v6zm4-5h0",
        "m-5-2 3-2 2 2 3-2 2 2m-10 5 3-2 2 2 3-2 2 2",
        "m2-5a5 5 0 1 0 2 8 5 5 0 0 1-2-8",
        "m0 0h2v2h-5v-6h7v9h-8",
        "m0 5v-5a2.5 2.5 0 1 1 .1 0m-3 3h6",
        "m-4-5h8l-8 10h8z",
        "m-4 0h8m-4-4v8m-3-7 6 6m0-6-6 6",
    )
    cells = [(10 + place % 5 * 15, 12 + place // 5 * 15.2) for place in range(30)]
    c.fill(box(33, 35, 14, 15) + box(63, 65, 14, 15) + box(3, 5, 14, 15), VOID)
    c.fill(box(18, 65, 14, 15) + box(48, 5, 14, 15), ORCHID)
    written = [
        f"M{x} {y}{signs[(place * 4 + place // 5 * 2) % len(signs)]}" for place, (x, y) in enumerate(cells)
    ]
    c.line(written.pop(12), GOLD, 1.3)
    c.line("".join(written), MOON, 1)


def vespers(c: Canvas) -> None:
    c.ground(c.fade(PLUM, VIOLET))
    fields = ((10, 40, ORCHID, IRIS), (57, 4, BLUSH, GOLD), (68, 23, VOID, PLUM))
    for top, height, upper, lower in fields:
        paint = c.fade(upper, lower)
        for spread in (3.5, 2.5, 1.5, 0.5, -1):  # thin washes, one over another, leave a soft edge
            left, right, bottom = 9 - spread, 71 + spread, top + height + spread
            edge = [(x, top - spread) for x in (left, 40, right)] + [(x, bottom) for x in (right, 40, left)]
            d = through((x + c.between(-0.6, 0.6), y + c.between(-0.6, 0.6)) for x, y in edge)
            c.fill(d, paint, opacity=0.36)


def moth(c: Canvas) -> None:
    c.ground(c.glow(VIOLET, PLUM, VOID))
    _stars(c)
    c.fill(crescent(40, 15, 7), GOLD)
    upper, lower = c.fade(LILAC, IRIS, across=True), c.fade(BLUSH, ORCHID)
    for mirror in ("", "matrix(-1 0 0 1 80 0)"):
        with c.group(transform=mirror):
            c.fill("M40 52C10 50 10 72 25 76q4 6-1 16Q40 80 40 52", lower)
            c.fill("M40 46Q22 26 3 30q2 26 18 28 12 0 19-6", upper)
            c.line("M38 49 8 34M38 50 16 53M38 56 28 76M39 41q-2-10-9-12", PLUM, 0.4)
            c.circle(19, 43, 4.4, VOID, stroke=GOLD, stroke_width=1.4)
            c.circle(26, 66, 2.4, PLUM, stroke=MOON)
            c.line("M39 41q-2-10-9-12", GOLD, 0.9)
    c.oval(40, 54, 2.6, 14, MOON)


def nebula(c: Canvas) -> None:
    c.ground(c.fade(VOID, PLUM))
    c.circle(40, 50, 46, c.glow(BLUSH, VIOLET, PLUM + "!"))
    for start, paint in ((0, LILAC), (120, ORCHID), (240, IRIS)):
        arm = [polar(40, 50, 2 * 1.3**step, start + step * 42) for step in range(14)]
        d = smooth([(round(x), round(y)) for x, y in arm])
        c.line(d, paint, 6, opacity=0.35)
        c.line(d, paint, 2)
        c.line(d, MOON, 1.2, stroke_dasharray="0 5", transform="rotate(24 40 50)")
    c.circle(40, 50, 10, c.glow(MOON, MOON, GOLD + "!"))


def island(c: Canvas) -> None:
    c.ground(c.fade(PLUM, IRIS, BLUSH))
    _stars(c, 14, 40)
    c.circle(50, 26, 15, MOON)
    c.fill("M14 44h52l-5 13-9 5-8 17-9-11-11-5z", VOID)
    c.fill("M14 44h22l-4 11 12 24-9-11-11-5M48 44h12l-8 13", PLUM)
    c.fill("M24 45V33h4v-9l3-8 3 8v12h8v-6l3-6 3 6v8h6v7", VOID)
    c.line("M31 26v2M45 32v2M37 40v2", GOLD, 1.2)
    c.line("M57 46v42M61 46v42" + "".join(f"M57 {y}h4" for y in range(60, 88, 4)), MOON, 0.4)
    c.fill(box(0, 86, 80, 14), c.fade(VIOLET, VOID))
    c.oval(40, 92, 18, 1.6, VOID)


def keyhole(c: Canvas) -> None:
    c.ground(PLUM, c.pattern(10, _spark(5, 5, 3), VIOLET, 45))
    hole = "M30 53a21 21 0 1 1 20 0l9 36H21z"
    c.fill(hole, c.fade(VOID, VIOLET, ORCHID, GOLD), stroke=GOLD, stroke_width=1.2)
    with c.inside(hole):
        _stars(c, 30, 60)
        c.fill("M20 80q10-9 20-2t22-4v16H20", PLUM)
    c.fill("M25 34q15-15 30 0-15 14-30 0", MOON)
    c.circle(40, 33.6, 6.4, c.glow(ORCHID, VIOLET))
    c.fill(crescent(40, 33.6, 4), VOID)


def phases(c: Canvas) -> None:
    c.ground(c.fade(PLUM, VIOLET, ORCHID))
    c.line("M16 0v100M40 0v100M64 0v100", GOLD, 0.3)
    for place, belly in enumerate((-7, -4, 0, 4, 7, 9.9, 9.9, 7, 4, 0, -4, -7)):
        x, y = 16 + place % 3 * 24, 14 + place // 3 * 24
        c.circle(x, y, 10, VOID)
        waxing = int(place < 6)
        bend = waxing if belly > 0 else 1 - waxing
        lit = f"M{x} {y - 10}a10 10 0 0 {waxing} 0 20a{abs(belly)} 10 0 0 {bend} 0-20"
        c.fill(lit, GOLD if place == 5 else MOON if place == 6 else LILAC)
    c.fill("".join(_spark(x, y, 2) for x in (28, 52) for y in (26, 50, 74)), MOON)


def medusa(c: Canvas) -> None:
    c.ground(c.fade(VIOLET, PLUM, VOID))
    _stars(c)
    c.circle(42, 32, 38, c.glow(ORCHID, VIOLET + "!"))
    with c.at(42, 38, 12):
        threads = "".join(
            f"M{x} 0q{c.pick((-4, 3, 5))} 9 0 18t0 18 0 {c.pick((6, 14, 22))}" for x in range(-20, 21, 5)
        )
        c.line(threads, c.fade(MOON, LILAC, IRIS + "!"), 0.5)
        c.line("M-4 0q-7 7 0 14t0 14 0 16M5 0q6 6 0 12t0 12 0 12", c.fade(BLUSH, ORCHID, ORCHID + "!"), 3)
        c.fill("M-24 0c0-34 48-34 48 0" + "q-4 5-8 0" * 6, c.fade(MOON, BLUSH, ORCHID), opacity=0.92)
        c.line("M0-25Q-16-18-16 0M0-25Q-8-16-8 0M0-25V0M0-25Q8-16 8 0M0-25Q16-18 16 0", VIOLET, 0.35)
        c.dots(((x, -3) for x in range(-20, 21, 8)), GOLD, 1.6)


def sleeper(c: Canvas) -> None:
    c.ground(c.fade(VIOLET, PLUM))
    c.fill(box(33, 70, 14, 30), ORCHID)
    c.fill("M8 100q4-14 32-14t32 14", VOID)
    with c.at(40, 44, -9):
        c.oval(0, 0, 27, 34, VOID)
        with c.inside("M0-34a27 34 0 0 1 0 68"):
            c.dots(((round(c.between(2, 26)), round(c.between(-32, 32))) for _ in range(20)), LILAC, 0.6)
        c.fill("M0-34a27 34 0 0 0 0 68V12h6L0-10", c.fade(MOON, LILAC))
        c.line("M-21-5q7 7 15 0M-18-2l-2 3M-13-1v3M-9-2l2 3M-22-13q9-7 19 0", VOID, 0.9)
        c.fill("M6-5q8-8 16 0-8 7-16 0", MOON)
        c.circle(14, -5.3, 3, VIOLET)
        c.circle(-14, 11, 5, BLUSH)
        c.fill("M-7 21q4-4 7-2 3-2 7 2-7 7-14 0", ORCHID)
        c.fill(_spark(13, -19, 5), GOLD)


def labyrinth(c: Canvas) -> None:
    c.ground(PLUM)
    c.circle(40, 50, 62, c.glow(ORCHID, VIOLET, PLUM, VOID))
    for step in range(1, 10):
        gap = 9 // step + 1
        dashes = f"{round(c.between(22, 40))} {gap} {round(c.between(8, 20))} {gap}"
        turn = f"rotate({round(c.between(0, 360))} 40 50)"
        paint = (MOON, LILAC, IRIS, VIOLET)[(step + 1) // 3]
        c.ring(40, 50, 4 + step * 6, paint, 2, pathLength=100, stroke_dasharray=dashes, transform=turn)
        spokes = (c.between(0, 360) for _ in range(2))
        c.line(
            "".join(
                through((polar(40, 50, 4 + step * 6, a), polar(40, 50, 10 + step * 6, a))) for a in spokes
            ),
            paint,
            2,
        )
    c.fill(_spark(40, 50, 7), GOLD)


def visitor(c: Canvas) -> None:
    c.ground(c.fade(VOID, VIOLET, BLUSH, BLUSH))
    _stars(c, bottom=50)
    with c.at(44, 32, -20):
        c.oval(0, 0, 32, 7, "", stroke=GOLD, stroke_width=1.6)
        c.circle(0, 0, 17, c.fade(MOON, ORCHID, PLUM))
        c.line("M-32 0a32 7 0 0 0 64 0", GOLD, 1.6)
    c.fill("M0 70q18-10 36-3t44-5v38H0", c.fade(IRIS, PLUM))
    c.fill("M0 76q22-2 34 6t46-8v26H0", c.fade(VIOLET, VOID))
    c.fill("M0 96q24-14 48-7t32 2v9H0", VOID)
    c.fill("M15 91q-3-9 3-15l-1-8 3 2h2l3-2v8q4 8 1 14", VOID)
    c.line("M25 88q9 0 7-8", VOID, 1.4)


def transmission(c: Canvas) -> None:
    c.ground(c.fade(VOID, VIOLET, ORCHID))
    _stars(c, 12, 30)
    c.circle(40, 24, 13, c.fade(GOLD, ORCHID))
    for row in range(13):
        level, height = 38 + row * 5, 20 * math.sin((row + 1.5) / 4.8)
        peaks = [
            (x, round(level - height * math.exp(-(((x - 40) / 19) ** 2)) * c.between(0.1, 1)))
            for x in range(-2, 83, 7)
        ]
        c.fill(
            through(peaks) + "V102H-2",
            PLUM if row % 2 else "#53289a",
            stroke=BLUSH if row < 5 else LILAC,
            stroke_width=0.6,
        )


WORKS = (
    constellation,
    eclipse,
    doorway,
    altar,
    cipher,
    vespers,
    moth,
    nebula,
    island,
    keyhole,
    phases,
    medusa,
    sleeper,
    labyrinth,
    visitor,
    transmission,
)
