"""Yoko, a printmaker: gardens, water and mist in greens, with one touch of coral."""

import math

from modernart_widget.art.canvas import Canvas, box, disc, leaf, polar, smooth

NIGHT, PINE, GREEN, JADE = "#0b3229", "#14573f", "#23885a", "#5fb283"
SAGE, MIST, PAPER, LIME, CORAL = "#a3d0a2", "#d9ebcb", "#f7f3df", "#b9d463", "#f0805f"


def far_hills(c: Canvas) -> None:
    c.ground(c.fade(SAGE, PAPER, PAPER))
    c.circle(54, 26, 11, CORAL)
    ridges = (
        (((0, 44), (10, 38), (24, 22), (36, 40), (50, 42), (66, 28), (80, 42)), JADE, MIST),
        (((0, 58), (14, 46), (26, 60), (40, 50), (50, 34), (62, 54), (80, 58)), GREEN, SAGE),
        (((0, 56), (8, 58), (24, 76), (44, 72), (58, 66), (70, 48), (80, 58)), PINE, JADE),
        (((0, 86), (10, 78), (20, 62), (34, 84), (50, 90), (66, 92), (80, 82)), NIGHT, PINE),
    )
    for peaks, crest, valley in ridges:
        c.fill(smooth(peaks) + "V100H0", c.fade(crest, valley, valley))
    c.line("M14 15q2-2 4 1 2-3 4-2M24 9q2-1 3 1 1-2 3-2M30 18q1-1 3 1 1-2 3-2", PINE, 0.6)


def bamboo(c: Canvas) -> None:
    c.ground(c.fade(MIST, JADE))
    c.circle(50, 30, 17, PAPER)
    canes = (
        ("M8 104 4-4M36 104 40-4M72 104l4-108", JADE, 3),
        ("M62 104 66-9", GREEN, 5),
        ("M17 110 25-9", PINE, 7),
    )
    for d, paint, width in canes:
        c.line(d, paint, width, stroke_dasharray=f"{width * 3 + 4} 1", stroke_linecap="butt")
    sprays = ((23, 20, 25, NIGHT), (64, 48, 150, PINE), (20, 62, 35, NIGHT), (65, 10, 110, GREEN))
    for x, y, turn, paint in sprays:
        fan = (leaf(x, y, c.between(18, 28), turn + spread, 0.17) for spread in (-38, -10, 18, 50))
        c.fill("".join(fan), paint)
    c.circle(70, 90, 2.6, CORAL)


def cut_paper(c: Canvas) -> None:
    c.ground(GREEN)
    c.fill("M0 0h44l-2 56L0 60", PINE)
    c.fill("M46 50l34-3v53H42", LIME)
    c.circle(63, 17, 8, CORAL)
    for x, y, turn, size, paint in ((22, 98, 6, 1.15, PAPER), (66, 102, -4, 0.72, NIGHT)):
        with c.at(x, y, turn, size):
            c.line("M0 0Q-3-40 2-74", paint, 5)
            for step, reach in enumerate((11, 16, 17, 14, 9)):
                top = -9 - step * 12
                c.line(f"M-1 {top}q{-reach} -1 {-reach} -11M0 {top - 4}q{reach} 0 {reach} -10", paint, 5.4)
    c.fill("".join(leaf(62, 37, 6, turn, 0.5) for turn in range(10, 360, 72)), PAPER)


def pond(c: Canvas) -> None:
    c.ground(c.fade(NIGHT, PINE, GREEN))
    c.line("".join(disc(42, 52, radius) for radius in (14, 22, 31, 41)), JADE, 0.4, opacity=0.6)
    for x, y, turn, size, paint in ((46, 40, 25, 1, CORAL), (33, 63, 205, 0.8, PAPER)):
        with c.at(x, y, turn, size):
            fins = (
                leaf(-4, -6, 8, 140, 0.4)
                + leaf(3, -6, 8, 35, 0.4)
                + leaf(7, 16, 10, 20)
                + leaf(7, 16, 10, 85)
            )
            c.fill(fins, paint, opacity=0.7)
            c.fill("M0-16C-8-14-8 8 8 17 0 6 9-13 0-16", paint)
            c.dots(((-1, -8), (-0.5, -5), (0, 3)), PAPER if paint == CORAL else CORAL, 3.6)
    pads = (
        (14, 16, 1.5, JADE),
        (70, 12, 0.9, GREEN),
        (66, 82, 1.6, SAGE),
        (10, 86, 1.1, LIME),
        (6, 46, 0.7, GREEN),
    )
    for x, y, size, paint in pads:
        with c.at(x, y, round(c.between(0, 360)), size):
            c.fill("M0 0 9.8-2a10 10 0 1 0 0 4", paint)
            c.line("M-8 0h8M-5-6l10 12M5-6-5 6", PINE, 0.2)
    c.fill("".join(leaf(18, 19, 8, turn, 0.4) for turn in range(0, 360, 40)), PAPER)
    c.circle(18, 19, 1.8, CORAL)


def terraces(c: Canvas) -> None:
    c.ground(PAPER)
    c.circle(22, 15, 7, CORAL)
    for step, paint in enumerate((SAGE, JADE, GREEN, LIME, PINE, JADE, MIST, GREEN, LIME, PINE, NIGHT)):
        level, swell = 20 + step * 7.4, 4 + step * 0.9
        edge = [(x, round(level + swell * math.sin(x / 15 + step * 0.42 + 0.6))) for x in range(-10, 95, 20)]
        c.fill(smooth(edge) + "V110H-9", paint, stroke=NIGHT, stroke_width=0.4)
    c.fill(leaf(60, 26, 18, -90, 0.35) + leaf(67, 27, 13, -90, 0.35), PINE)


def palm(c: Canvas) -> None:
    c.ground(NIGHT)
    c.circle(58, 22, 12, CORAL)
    for x, y, length, turn, paint in (
        (76, 62, 44, 190, PINE),
        (4, 30, 36, -10, PINE),
        (34, 70, 48, -78, JADE),
    ):
        c.fill("".join(leaf(x, y, length - abs(a) / 9, turn + a, 0.11) for a in range(-120, 121, 15)), paint)
    c.fill("".join(leaf(34, 70, 30, turn - 78, 0.07) for turn in range(-105, 106, 30)), MIST)
    c.line("M34 70q-4 16-2 32", SAGE, 1.6)


def ginkgo(c: Canvas) -> None:
    c.ground(c.fade(GREEN, PINE))
    c.circle(40, 48, 30, JADE, opacity=0.4)
    veins = "".join("M0 0L{} {}".format(*polar(0, 0, 17, turn)) for turn in (-138, -122, -106, -74, -58, -42))
    leaves = (
        (22, 32, -24, 1.15, MIST),
        (57, 34, 28, 0.8, LIME),
        (50, 70, 12, 1.3, PAPER),
        (19, 80, -48, 0.8, SAGE),
        (66, 90, 50, 0.45, CORAL),
    )
    for x, y, turn, size, paint in leaves:
        with c.at(x, y, turn, size):
            c.fill("M0 3Q-3-5-17-9q0-7 6-9 3-4 9-3l2 8 2-8q6-1 9 3 6 2 6 9Q3-5 0 3", paint)
            c.line(veins, GREEN, 0.25)
            c.line("M0 0q-1 10 3 18", paint, 0.9)


def swell(c: Canvas) -> None:
    c.ground(c.fade(SAGE, PAPER, MIST))
    c.circle(63, 50, 7, CORAL)
    c.fill("M30 100V72q16-10 28-4t22-4v36", JADE)
    c.fill("M0 100V48C8 14 46 4 60 28 44 20 30 36 35 54s26 30 45 20v26", c.fade(GREEN, NIGHT))
    c.line(
        "M50 21C20 14 10 80 80 84M38 18C6 26 4 92 80 92M20 27C-4 50 6 98 60 99M5 44Q-2 84 30 99", SAGE, 0.7
    )
    crest = [polar(37, 42, 26.5, turn) for turn in range(-150, -24, 9)]
    c.dots(crest, PAPER, 5.4)
    c.dots([polar(37, 42, 21.5, turn) for turn in range(-126, -24, 12)], PAPER, 2.6)
    c.dots([polar(40, 40, c.between(24, 36), c.between(-70, 0)) for _ in range(16)], GREEN, 1)


def cedars(c: Canvas) -> None:
    c.ground(c.fade(MIST, SAGE))
    c.circle(24, 20, 9, CORAL)
    stands = (
        (58, 3, JADE, (4, 16, 33, 45, 60, 74)),
        (80, 4, GREEN, (8, 26, 44, 72)),
        (104, 7, NIGHT, (14, 58)),
    )
    for foot, size, paint, places in stands:
        down, up = f"l{size} {size * 1.6}h{-size / 2}" * 5, f"h{-size / 2}l{size} {-size * 1.6}" * 5
        tops = ((x, round(foot - size * 8 - c.between(0, size * 3))) for x in places)
        trees = "".join(f"M{x} {y}{down}v20h{-size * 5}v-20{up}" for x, y in tops)
        c.fill(trees, c.fade(paint, paint, PINE if paint == NIGHT else MIST + "!"))
    c.fill(box(0, 74, 80, 27), c.fade(JADE + "!", JADE, PINE))


def egret(c: Canvas) -> None:
    c.ground(c.fade(PINE, GREEN, NIGHT))
    c.circle(44, 32, 24, JADE, opacity=0.55)
    c.line("M22 88h34M28 92h20M8 82h14M56 80h16", JADE, 0.6)
    reeds = (
        leaf(x, 102, c.between(36, 66), c.between(-100, -80), 0.04) for x in (2, 6, 11, 15, 66, 71, 75, 79)
    )
    c.fill("".join(reeds), LIME)
    c.line("M38 64v24M42 62l7 10-10 3", NIGHT, 1)
    c.fill("M50 20c-9-4-13 4-8 13s3 10-4 12Q24 50 19 72q10-6 21-7c14-4 15-16 8-29q-6-10 3-12", PAPER)
    c.fill("M50 20l14 5-13-1", CORAL)
    c.circle(47.5, 21.4, 0.6, NIGHT)
    c.line("M44 51q-5 9-18 14M40 50q-4 7-11 10M44 19q-6-1-10 3", SAGE, 0.6)


def raked_garden(c: Canvas) -> None:
    c.ground(SAGE, c.pattern(3, "M0 0h3v.8H0", JADE))
    for x, y, rings in ((54, 68, 9), (22, 27, 7)):
        c.circle(x, y, rings * 3 + 1, MIST)
        c.line("".join(disc(x, y, ring * 3 + 1) for ring in range(2, rings + 1)), GREEN, 0.8)
    c.fill("M41 70q-1-12 12-14 13 1 14 12-1 11-14 11-11 0-12-9M13 28q1-10 10-9t8 9q-2 8-10 7t-8-7", GREEN)
    c.fill("M45 70l3-11 9-3 6 11-7 8zM17 28l4-8 6 3v8l-6 1", NIGHT)
    c.fill("M48 59l9-3-2 10-10 4M21 20l6 3-5 4-5 1", PINE)
    c.fill("".join(leaf(16, 80, 8 - abs(turn) / 45, turn - 60, 0.35) for turn in range(-100, 101, 50)), CORAL)


def willow(c: Canvas) -> None:
    c.ground(c.fade(NIGHT, PINE, JADE))
    c.circle(46, 40, 19, PAPER)
    c.fill("M0 76h80v24H0", c.fade(PINE, NIGHT))
    c.line("M34 79h24M38 83h18M41 87h10M44 91h5", MIST, 0.9)
    for paint, first in ((GREEN, 2), (LIME, 6), (SAGE, 10)):
        strands = "".join(
            f"M{x - 6} -2q8 16 6 {round(14 + abs(x - 50) * c.between(0.9, 1.4))}"
            for x in range(first, 84, 11)
        )
        c.line(strands, paint, 0.3)
        c.line(strands, paint, 1.5, stroke_dasharray="2 3")
    c.fill("M15 84q10 3 21-1-3 5-10 5t-11-4", CORAL)
    c.line("M28 84v-5M31 76l-7 14", PAPER, 0.7)


def still_life(c: Canvas) -> None:
    c.ground(JADE, c.pattern(10, "M0 0h5v10H0", "#6dbb8e"))
    c.fill("M0 78h80v22H0", PINE)
    c.oval(46, 90, 20, 3, NIGHT)
    for turn, length, paint in ((-128, 42, PINE), (-58, 46, PINE), (-92, 48, NIGHT)):
        with c.at(38, 60, turn):
            pairs = (leaf(x, 0, 13, side, 0.42) for x in range(14, length - 4, 10) for side in (-50, 50))
            c.fill("".join(pairs) + leaf(length - 6, 0, 12, 0, 0.42), paint)
            c.line(f"M0 0h{length}", paint, 0.8)
    c.fill("M33 56h10q-2 7 5 12 9 12-3 22H31q-12-10-3-22 7-5 5-12", c.fade(PAPER, PAPER, SAGE, across=True))
    c.line("M25 75q13 5 26 0M25 79q13 5 26 0", GREEN, 0.8)
    c.circle(62, 87, 5.5, CORAL)
    c.fill(leaf(62, 82, 6, -40, 0.4), LIME)


WORKS = (
    far_hills,
    bamboo,
    cut_paper,
    pond,
    terraces,
    palm,
    ginkgo,
    swell,
    cedars,
    egret,
    raked_garden,
    willow,
    still_life,
)
