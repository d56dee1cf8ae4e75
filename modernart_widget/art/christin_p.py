"""Christin P., a pop artist: everyday things in red and pink, with black outlines and printer's dots."""

from modernart_widget.art.canvas import Canvas, box, disc, leaf, polar, through

RED, WINE, CORAL, PINK = "#de2f2a", "#941423", "#f46a50", "#f9b4ac"
CREAM, BLACK, SUN = "#fff3e0", "#1c1216", "#fcc53b"


def _inked(c: Canvas, d: str, paint: str, width: float = 1.4) -> None:
    c.fill(d, paint, stroke=BLACK, stroke_width=width)


def _burst(c: Canvas, x: float, y: float, inner: float, outer: float, spikes: int) -> str:
    radii = (c.between(0.75, 1.1) * outer if step % 2 else inner for step in range(2 * spikes))
    return through(polar(x, y, radius, step * 180 / spikes) for step, radius in enumerate(radii)) + "z"


def kiss(c: Canvas) -> None:
    c.ground(PINK, c.halftone(RED, 4, 1.2))
    with c.at(40, 50, -12):
        _inked(c, "M-35 0C-22-8-14-24 0-15 14-24 22-8 35 0 22 30-22 30-35 0z", RED, 2)
        c.fill("M-35 0Q-14-7 0-4 14-7 35 0 0 16-35 0", BLACK)
        c.fill("M-20-1Q-10-4 0-2q10-2 20 1Q0 6-20-1", CREAM)
        c.line("M-15 13q6 4 13 4M4 17h2M8-13q4-1 8 2", CREAM, 2)


def tear(c: Canvas) -> None:
    c.ground(CREAM, c.halftone(CORAL, 3, 0.9))
    _inked(c, "M-2-2h84v44Q60 6 22 16 6 22-2 34z", RED)
    c.line("M10 12Q46-4 76 22M30 3q30-4 50 10", BLACK, 0.9)
    c.fill("M12 38q26-20 54 0-28-11-54 0", BLACK)
    eye = "M10 56q28-26 58 0-28 20-58 0z"
    c.fill(eye, CREAM)
    with c.inside(eye):
        _inked(c, disc(39, 53, 12), RED)
        c.circle(39, 53, 5.5, BLACK)
    c.line(eye, BLACK, 1.4)
    c.line("M10 56q28-26 58 0M54 47l5-7M60 50l7-6M65 54l8-4M47 44l3-6", BLACK, 2.4)
    c.circle(43, 49, 2.4, CREAM)
    _inked(c, "M58 64q-13 20 0 21 13-1 0-21z", CREAM)
    _inked(c, "M-2 78q14 6 22 24H-2", RED)


def bang(c: Canvas) -> None:
    c.ground(RED)
    c.rays(40, 50, 16, WINE, 0.4)
    outer = _burst(c, 40, 50, 23, 44, 12)
    c.fill(outer, BLACK, transform="translate(2 3)")
    _inked(c, outer, CREAM)
    c.fill(outer, c.halftone(RED))
    _inked(c, _burst(c, 40, 50, 14, 27, 9), SUN)
    _inked(c, "M37 37l9 1-5 17h-4z" + disc(38, 61, 2.6), RED, 1.1)


def cherries(c: Canvas) -> None:
    c.ground(PINK)
    c.fill("M0 62 80 40v60H0", c.halftone(RED, 4, 1.4))
    c.line("M23 56Q28 28 46 12q-2 26 10 50", BLACK, 2.2)
    _inked(c, leaf(46, 12, 28, 18, 0.45), WINE)
    c.line("M46 12l20 7", BLACK, 0.8)
    for x, y in ((23, 66), (55, 74)):
        _inked(c, disc(x, y, 17), WINE, 1.8)
        c.circle(x - 2, y - 2, 13.4, RED)
        c.line(f"M{x - 11} {y}q0-7 5-9", CREAM, 2.4)
        c.line(f"M{x - 3} {y - 12}q4 3 8 0", BLACK, 1.2)


def four_poppies(c: Canvas) -> None:
    petals = [polar(0, 0, 8.5, turn) for turn in range(0, 360, 72)]
    prints = ((RED, CREAM, BLACK), (PINK, RED, BLACK), (BLACK, CORAL, CREAM), (WINE, PINK, RED))
    for place, (back, flower, heart) in enumerate(prints):
        x, y = place % 2 * 40, place // 2 * 50
        c.fill(box(x, y, 40, 50), back)
        with c.at(x + 20, y + 25, place * 25):
            c.dots(petals, RED if back == BLACK else BLACK, 16, transform="translate(1.5 1.5)")
            c.dots(petals, flower, 16)
            c.circle(0, 0, 4, heart)
            c.ring(0, 0, 6.4, heart, 1.1, stroke_dasharray="0 2.5")


def heartbeat(c: Canvas) -> None:
    c.ground(RED)
    heart = "M0 20C-34-4-14-28 0-11 14-28 34-4 0 20z"
    for size, paint in ((3.3, WINE), (2.6, CORAL), (2, PINK), (1.45, CREAM), (0.95, RED)):
        with c.at(40, 48, 0, size):
            _inked(c, heart, paint, 1.3 / size)
            if paint == PINK:
                c.fill(heart, c.halftone(RED, 1.6, 0.4))
    c.line("M27 43q0-6 5-6", CREAM, 1.8)


def collector(c: Canvas) -> None:
    c.ground(RED, c.halftone(WINE, 4, 1))
    c.fill("M11 68C6 2 74 2 69 68q-29 8-58 0", BLACK)
    _inked(c, "M33 64v14Q10 82 6 102h68Q70 82 47 78V64", PINK)
    _inked(c, "M21 35h38c2 26-10 38-19 38S19 61 21 35z", CREAM)
    _inked(c, disc(30, 45, 7.5) + disc(50, 45, 7.5), WINE, 2)
    c.line("M38 44h4M38 56q2 1.5 4 0", BLACK, 1.1)
    c.line("M26 45l4-4M46 45l4-4M22 27q4-7 12-8", CREAM, 1.3)
    _inked(c, "M32 63q5-5 8-2 3-3 8 2-8 9-16 0h16", RED, 0.8)
    beads = [polar(40, 74, 16, turn) for turn in range(30, 151, 15)]
    c.dots(beads, BLACK, 4.8)
    c.dots(beads, CREAM, 3.4)


def near_miss(c: Canvas) -> None:
    c.ground(WINE, c.halftone(RED, 4, 1.4))
    for radius, paint in ((35, RED), (28, CREAM), (21, RED), (14, CREAM), (7, RED)):
        _inked(c, disc(38, 56, radius), paint, 1.2)
    c.line("M46 49 80 44", BLACK, 2.4, opacity=0.3)
    with c.at(46, 49, -58):
        _inked(c, "M27 0l6-6h13l-5 6 5 6H33z", SUN, 1.2)
        c.line("M0 0h42", BLACK, 2.2)


def happy_ending(c: Canvas) -> None:
    c.ground(PINK, c.halftone(CORAL))
    c.rays(40, 62, 14, RED)
    _inked(c, disc(40, 60, 18), SUN)
    _inked(c, "M-2 36q4-8 11-4 5-9 13-2 8-1 9 6zM52 22q3-7 9-4 6-8 13-1 6-1 8 5z", CREAM, 1.2)
    _inked(c, "M-2 66h84v36H-2", WINE)
    c.line("M24 71h32M29 77h22M33 83h14M37 89h6", SUN, 2)
    c.line("M4 76q4-3 8 0t8 0M58 82q4-3 8 0t8 0M8 91q4-3 8 0t8 0M52 94q4-3 8 0t8 0", CORAL, 1.2)


def telephone_bid(c: Canvas) -> None:
    c.ground(PINK, c.halftone(CORAL))
    c.fill(box(0, 80, 80, 20), WINE)
    c.line("M0 80h80M24 14l-4-6M37 10V3M50 11l4-6", BLACK, 1.4)
    c.line("M13 44" + "c-9 2-7 9-1 6s-3-4-4 0" * 6, BLACK, 1.1, transform="matrix(1 0 .5 1-21 0)")
    _inked(c, "M28 52v-7h5v7h16v-7h5v7q11 8 14 30v7H14v-7q3-22 14-30z", RED)
    c.fill(box(14, 85, 54, 5), BLACK)
    _inked(c, disc(41, 69, 12), CREAM)
    c.dots((polar(41, 69, 8.2, turn) for turn in range(80, 370, 32)), BLACK, 3)
    _inked(c, disc(41, 69, 4), SUN, 1)
    with c.at(40, 29, -10):
        _inked(c, "M-31 11c0-26 62-26 62 0H13q0-6 3-9-16-5-32 0 3 3 3 9z", RED)
        c.fill(box(-31, 10, 18, 4) + box(13, 10, 18, 4), BLACK)
        c.line("M-24 2q6-6 16-7", CREAM, 1.8)


def melting(c: Canvas) -> None:
    c.ground(RED, c.pattern(14, "M0 0h7v14H0", CORAL, 35))
    with c.at(40, 48, 14):
        c.fill("M-13 26v-44h35v44H8v18H0V26", WINE)
        _inked(c, "M-4 20v18a4 4 0 0 0 8 0V20", SUN)
        bitten = "M-18-20a18 18 0 0 1 18-18q-1 9 8 8 0 9 10 8"
        _inked(c, bitten + "v44h-36z", CREAM)
        c.fill(box(-17, 0, 34, 21), c.halftone(RED))
        _inked(c, bitten + "V0q-4 6-7 0v8a3 3 0 0 1-7 0V2q-4-5-7 0v1q-3 5-6 0-4-4-9 1z", PINK)
        c.line("M-12-8v-12q0-7 5-10", CREAM, 2.4)


def espresso(c: Canvas) -> None:
    c.ground(RED)
    c.fill(box(0, 64, 80, 36), CREAM)
    c.fill(box(0, 64, 80, 36), c.pattern(12, "M0 0h6v6H0M6 6h6v6H6", RED, 45))
    c.line("M0 64h80", BLACK, 1.4)
    _inked(c, "M8 78a30 9 0 1 0 60 0 30 9 0 1 0-60 0", PINK)
    c.line("M57 52c18-4 16 18-4 17", BLACK, 6)
    c.line("M57 52c18-4 16 18-4 17", CREAM, 3.2)
    _inked(c, "M16 46q0 34 22 34t22-34", CREAM)
    c.fill("M60 46q0 34-22 34 11-10 10-34", c.halftone(RED, 2.4, 0.7))
    c.oval(38, 46, 22, 6, CREAM, stroke=BLACK, stroke_width=1.4)
    c.oval(38, 47, 17, 3.6, BLACK)
    c.fill("M30 38c-12-12 8-16 0-30 14 14-4 18 0 30M44 37c-9-9 7-13 2-23 12 12-4 14-2 23", CREAM)


def lipsticks(c: Canvas) -> None:
    c.ground(CORAL)
    c.circle(40, 40, 34, CREAM)
    c.circle(40, 40, 34, c.halftone(CORAL), stroke=BLACK, stroke_width=1.2)
    c.fill(box(0, 86, 80, 14), WINE)
    for x, top, paint in ((18, 34, WINE), (40, 12, RED), (62, 26, RED)):
        _inked(c, f"M{x - 6} 56V{top + 11}q4-10 12-11V56", paint)
        _inked(c, box(x - 7.5, 54, 15, 16), SUN)
        _inked(c, box(x - 9, 68, 18, 24), BLACK)
        c.line(f"M{x - 2.5} {top + 13}V50M{x - 4} 58v7M{x - 5} 72v16", CREAM, 1.4)


def shower(c: Canvas) -> None:
    c.ground(WINE)
    rain = "".join(f"M{x} {-c.pick((0, 5, 9, 14))}l-26 116" for x in range(4, 108, 7))
    c.line(rain, CORAL, 0.9, stroke_dasharray="7 8")
    with c.at(40, 46, 13):
        c.fill("M-34 0h68v70h-68", RED)
        c.fill("M-34 0h68v70h-68", c.halftone(CORAL))
        c.line("M0-35v69a6 6 0 0 1-12 0", BLACK, 2.6)
        _inked(c, "M-35 4a35 33 0 0 1 70 0q-7-7-14 0-7-7-14 0-7-7-14 0-7-7-14 0-7-7-14 0z", CREAM)
        _inked(c, "M0-29Q-21-22-21 4q7-7 14 0Q-7-18 0-29 7-18 7 4q7-7 14 0Q21-22 0-29z", RED, 1.1)


WORKS = (
    kiss,
    tear,
    bang,
    cherries,
    four_poppies,
    heartbeat,
    collector,
    near_miss,
    happy_ending,
    telephone_bid,
    melting,
    espresso,
    lipsticks,
    shower,
)
