"""Lite Metal, a constructivist: hard edges in brass, black and bone."""

from modernart_widget.art.canvas import Canvas, box, disc, polar, through

YELLOW, LEMON, BRASS, BRONZE = "#f2bd22", "#fbdc6b", "#d8940f", "#935c0c"
BLACK, BONE, STEEL, RUST = "#1d1a17", "#fbf2d8", "#8d8b84", "#d2521c"


def lift_off(c: Canvas) -> None:
    c.ground(YELLOW)
    c.circle(52, 30, 22, BONE)
    with c.at(40, 54, -38):
        c.fill(box(-38, -5, 66, 12) + box(-12, 22, 20, 5) + box(-30, -22, 9, 9), BLACK)
        c.fill(box(-26, 11, 58, 3) + box(-16, -30, 5, 17), BRONZE)
        c.fill(box(-34, 18, 16, 7) + box(-4, 31, 24, 2), BONE)
        c.fill(box(8, -27, 3, 66) + box(-44, -10, 92, 0.6) + box(18, 18, 22, 1), BLACK)
        c.fill(box(22, -21, 8, 8), RUST)
    c.circle(65, 85, 4, BLACK)


def metropolis(c: Canvas) -> None:
    c.ground(c.fade(BRASS, LEMON))
    c.rays(40, 52, 22, YELLOW)
    c.circle(40, 46, 24, BONE)
    c.fill("M0 100V74h7V62h11v10h44V58h10v10h8v32", BRONZE)
    c.fill("M12 100V78h10V64h7V47h4V35h4V26l3-19 3 19v9h4v12h4v17h7v18h12v18", BLACK)
    c.line("M40 30v70M36 42v58M44 42v58M32 54v46M48 54v46", YELLOW, 0.7)
    c.line("M26 69v31M54 69v31M17 83v17M64 87v13", LEMON, 1.4, stroke_dasharray="1.6", stroke_linecap="butt")


def wedge(c: Canvas) -> None:
    c.ground(YELLOW)
    c.fill("M80 0H58L14 100h66", BRASS)
    c.circle(48, 58, 27, BLACK)
    c.ring(48, 58, 31, BLACK, 0.5)
    c.fill("M-2 6 22-2 55 63Z", BONE)
    c.fill("M-2 6 9 2.3 55 63Z", LEMON)
    c.fill("M6 66l16-4-12 12ZM62 12l10 3-7 7Z", BLACK)
    c.line("M4 92 36 78M8 95l22-10M50 5l27 26", BLACK, 0.7)
    c.circle(62, 71, 3.5, RUST)


def workshop(c: Canvas) -> None:
    c.ground(YELLOW)
    tiles = ((BLACK, YELLOW), (LEMON, BLACK), (BRASS, BONE), (YELLOW, BRONZE), (YELLOW, BLACK), (BONE, BRASS))
    figures = ("M0 0h20A20 20 0 0 1 0 20", "M20 20H0A20 20 0 0 1 20 0", "M0 20V0a20 20 0 0 1 20 20")
    shapes = (*figures, disc(10, 10, 7), "M0 0a10 10 0 0 0 20 0M0 10a10 10 0 0 0 20 0", "M0 0l20 20H0")
    for place in range(20):
        back, front = tiles[(place + place // 4) % len(tiles)]
        with c.at(place % 4 * 20, place // 4 * 20):
            if back != YELLOW:
                c.fill(box(0, 0, 20, 20), back)
            c.fill(c.pick(shapes), RUST if place == 9 else front)


def light_modulator(c: Canvas) -> None:
    c.ground(c.fade(LEMON, YELLOW, BRASS))
    c.fill("M12 100 44 0h17L29 100", BONE, opacity=0.75)
    c.fill("M0 52 80 72v14L0 66", BRONZE, opacity=0.55)
    c.circle(30, 36, 21, BLACK, opacity=0.92)
    c.circle(47, 50, 16, BONE, opacity=0.55)
    c.fill("M38 0h5l30 100h-5", RUST, opacity=0.8)
    c.circle(59, 76, 8, BLACK)
    c.ring(47, 50, 29, BLACK, 0.4)
    c.line("M0 88 80 16M8 0v100", BLACK, 0.4)
    c.circle(24, 30, 4, YELLOW)


def dynamo(c: Canvas) -> None:
    halves = (
        (0, 44, (YELLOW, BRASS, LEMON, BLACK, YELLOW, BONE, BRONZE, BLACK)),
        (40, 56, (BRASS, YELLOW, BLACK, YELLOW, BONE, BRASS, BLACK, RUST)),
    )
    for left, middle, paints in halves:
        with c.inside(box(left, 0, 40, 100)):
            for radius, paint in zip((80, 54, 45, 36, 30, 21, 14, 6), paints, strict=True):
                c.circle(40, middle, radius, paint)


def fans(c: Canvas) -> None:
    c.ground(BLACK)
    gilt = c.fade(BONE, YELLOW, BRASS, BRONZE)
    for row in range(6):
        middles = [(x, row * 20 + 12) for x in range(row % 2 * 20, 81, 40)]
        c.fill("".join(disc(x, y, 20) for x, y in middles), BLACK if row == 2 else gilt)
        arcs = "".join(f"M{x - r} {y}a1 1 0 0 1 {2 * r} 0" for x, y in middles for r in (20, 15, 10, 5))
        c.line(arcs, YELLOW if row == 2 else BLACK, 0.9)


def signal(c: Canvas) -> None:
    c.ground(YELLOW)
    teeth = []
    for row, (top, height) in enumerate(((0, 8), (8, 12), (20, 18), (38, 26), (64, 18), (82, 11), (93, 7))):
        for left in range(-8 * (row % 2), 80, 16):
            paint = BLACK if row % 2 else c.pick((BONE, BRASS, BRONZE, LEMON))
            tooth = f"M{left} {top + height}l8 {-height} 8 {height}"
            teeth.append((tooth, RUST if (row, left) == (3, 40) else paint))
    c.fill_all(teeth)


def noon(c: Canvas) -> None:
    c.ground(YELLOW)
    c.fill("M0 0h80v12L0 46", BRASS)
    c.fill("M42 62V28a13 13 0 0 1 26 0v34", BLACK)
    c.fill("M42 62V28a13 13 0 0 1 15-12.8A13 13 0 0 0 47 28v34", BRONZE)
    c.circle(58, 30, 4.5, BONE)
    c.fill("M0 100" + "v-5.5h6" * 7 + "H80V100", BONE)
    c.fill("M12 100" + "v-5.5h6" * 6 + "v-5.5H80V100", LEMON)
    c.fill("M34 100 80 66v34", BLACK)
    c.fill("M22 78 0 70v-7l23 6", BRONZE, opacity=0.6)
    c.circle(21, 72.5, 5.5, c.fade(RUST, BLACK, across=True))


def organ(c: Canvas) -> None:
    c.ground(BLACK)
    c.circle(58, 19, 12, BONE)
    brass = c.fade(BRONZE, LEMON, YELLOW, BRASS, BRONZE, across=True)
    steel = c.fade(BLACK, BONE, STEEL, BLACK, across=True)
    pipes = ((0, 30), (11, 8), (23, 18), (34, 40), (46, 26), (57, 44), (69, 34))
    for number, (left, top) in enumerate(pipes):
        collar = round(c.between(top + 22, 88))
        c.fill(f"M{left} 100V{top + 7}l11-7V100", brass)
        c.fill(box(left, collar, 11, 3 + number % 3 * 2), steel)
        c.fill(f"M{left + 3} {top + 18}a2.5 3 0 0 1 5 0", BLACK)


def mobile(c: Canvas) -> None:
    c.ground(c.glow(LEMON, YELLOW))
    blades = ((14, 30, 105, 1.05), (62, 22, 20, 0.85), (62, 52, 60, 1), (22, 66, 130, 0.8), (50, 79, 50, 0.7))
    blade = "M0 0Q4-11 15-8q3 8-2 17Q4 8 0 0"
    for x, y, turn, size in blades:
        with c.at(x + 3, y + 5, turn, size):
            c.fill(blade, BRASS, opacity=0.5)
    wires = "M42 0v17M14 30Q34 9 62 22M42 17v23.4M27 50Q42 30 62 52M35 43v19M22 66Q42 52 50 79M44 67 34 86"
    c.line(wires, BLACK, 0.6)
    for (x, y, turn, size), paint in zip(blades, (BLACK, BONE, BLACK, BLACK, BONE), strict=True):
        with c.at(x, y, turn, size):
            c.fill(blade, paint)
    c.circle(26, 51, 4.5, RUST)
    c.circle(33, 88, 3, BLACK)


def strings(c: Canvas) -> None:
    c.ground(c.fade(YELLOW, BRASS))
    c.circle(40, 50, 33, LEMON)
    c.circle(40, 50, 13, BLACK)
    steps = range(23)
    c.line("".join(f"M7 {6 + 4 * step}L{7 + 3 * step} 94" for step in steps), BLACK, 0.35)
    c.line("".join(f"M73 {94 - 4 * step}L{73 - 3 * step} 6" for step in steps), BLACK, 0.35)
    c.line("M7 6v88h66V6z", BLACK, 1.6)
    c.line(
        "".join(through((polar(40, 50, 12, a), polar(40, 50, 12, a + 130))) for a in range(0, 360, 20)),
        YELLOW,
        0.3,
    )


WORKS = (
    lift_off,
    metropolis,
    wedge,
    workshop,
    light_modulator,
    dynamo,
    fans,
    signal,
    noon,
    organ,
    mobile,
    strings,
)
