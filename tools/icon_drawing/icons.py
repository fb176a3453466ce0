"""One function for each icon, which draws it differently every time."""

from collections.abc import Callable

from screenbot.vision.icons import Icon
from tools.icon_drawing.pen import Path, Pen, arc, box, polar, rounded, symmetric


def curved_arrow(pen: Pen, end: float, sweep: float, size: float) -> None:
    """An arrow that runs clockwise round the centre."""
    radius = 0.85
    path = arc(0, 0, radius, end - sweep, end)
    heading = end + 90 - pen.between(0, 12 if pen.solid else 28)
    if pen.chance(0.5):  # the line leaves the circle, and the head is the corner of a square
        bend = pen.between(15, 38)
        path = arc(0, 0, radius, end - sweep, end - bend)
        heading = end + 90 - bend + pen.between(-5, 15)
        path.append(polar(radius * bend / 57 * pen.between(0.6 if pen.solid else 0.9, 1.25), heading, path[-1]))
    pen.curve(path)
    pen.arrowhead(path[-1], heading, size)


def looped_arrows(pen: Pen) -> None:
    """Two thick arrows that chase each other round a flattened loop, as some emoji have them, often on a full tile."""
    pen.solid, pen.round_ends, pen.width = True, False, pen.between(0.18, 0.34)
    level, reach, neck, size = (
        pen.between(0.36, 0.55),
        pen.between(0.7, 0.9),
        pen.between(0.3, 0.5),
        pen.between(0.3, 0.5),
    )
    bend = arc(reach - level, 0, level, pen.between(-15, 15), -90)
    if pen.chance(0.65):
        half, tile = pen.between(1.1, 1.3), pen.random.randint(90, 190)
        outline = rounded(box(-half, -half, half, half), pen.between(0.05, 0.4))
        light_page = pen.chance(0.5)  # then white arrows are the colour of the page, and the tile's shadow is strongest
        pen.fill(outline, 255 if light_page else tile - 40)
        with pen.placed(-0.04, -0.04, pen.between(0.93, 1)):
            pen.fill(outline, tile)
        pen.ink = pen.random.randint(0, 40) if light_page else 255
    mirror, start = pen.sign(), pen.random.choice((0, 0, 90))
    for turn in start, start + 180:
        with pen.placed(turn=turn, widen=mirror):
            pen.curve([*bend, (-neck, -level)])
            pen.arrowhead((0.03 - neck, -level), 180, size)


def again(pen: Pen) -> None:
    if pen.chance(0.12):
        looped_arrows(pen)
        return
    end = pen.random.choice((-90, -85, -45, -30, -20, pen.between(0, 360))) + pen.between(-12, 12)
    with pen.placed(widen=pen.sign()):
        if pen.chance(0.08):  # as fonts draw it: a large head at the side, whose tip nearly meets the tail
            end = pen.between(-5, 25)
            pen.curve(arc(0, 0, 0.85, end - pen.between(295, 335), end))
            pen.arrowhead(polar(0.85, end), pen.between(85, 100), pen.between(0.5, 0.85))
            return
        if pen.chance(0.6):
            curved_arrow(pen, end, pen.between(262, 335), pen.between(0.3, 0.65))
            return
        sweep, size, apart = pen.between(105, 162), pen.between(0.28, 0.6), pen.random.choice((0, 0, 0.06, 0.15))
        state = pen.random.getstate()
        for turn in 0, 180:
            pen.random.setstate(state)  # both arrows are alike
            with pen.placed(*polar(apart, end + turn - sweep / 2)):
                curved_arrow(pen, end + turn, sweep, size)


def triangle(pen: Pen) -> None:
    half = pen.between(0.68, 1.0) if pen.chance(0.85) else pen.between(0.55, 1.9)
    pen.rounding *= pen.between(0.5, 1.7)
    pen.polygon([(-half, -1), (half, 0), (-half, 1)])


def play(pen: Pen) -> None:
    pen.solid = pen.chance(0.6)
    pen.width *= pen.between(1, 1.4)
    triangle(pen)


def home(pen: Pen) -> None:
    wall, eave = pen.between(0.62, 0.9), pen.between(-0.35, 0.05)
    door, lintel = pen.between(0.15, 0.32), pen.between(0.1, 0.45)
    overhang = pen.between(0.15, 0.35)
    slope = (eave + 1) / wall
    roof_end = (wall + overhang, eave + overhang * slope)
    if roof_end[1] > 0.15:
        eave = 0.15 * wall / roof_end[0] + wall / roof_end[0] - 1
        roof_end = (roof_end[0], 0.15)
    roof = pen.random.choice(("flush", "flush", "eaves", "eaves", "line", "apart"))
    side = [(0, -1), roof_end, (wall, roof_end[1])] if roof == "eaves" else [(0, -1), (wall, eave)]
    coloured = pen.chance(0.28)
    notched = not coloured and pen.chance(0.45)
    floor = [(wall, 0.9), (door, 0.9), (door, lintel)] if notched else [(wall, 0.9)]
    pen.rounding *= 0.7
    if coloured:
        _coloured_walls(pen, symmetric(side + floor), wall, eave)
    else:
        pen.polygon(symmetric(side + floor))
    if coloured or roof in ("line", "apart"):
        lift = pen.width + pen.between(0.05, 0.15) if roof == "apart" and pen.solid else 0
        pen.line((-roof_end[0], roof_end[1] - lift), (0, -1 - lift), (roof_end[0], roof_end[1] - lift))
    if pen.chance(0.25):
        x = wall * pen.between(0.65, 0.9)
        pen.line((x, -1 + (eave + 1) * x / wall), (x, pen.between(-1, -0.8)), weight=pen.between(1, 1.5))
    if not notched and not coloured and pen.chance(0.85):
        _door(pen, door, lintel)


def _coloured_walls(pen: Pen, outline: Path, wall: float, eave: float) -> None:
    """As an emoji has them: the walls, door and windows each in a shade of their own."""
    dark, light = (10, 90), (190, 255)
    walls, trim = (dark, (120, 255)) if pen.chance(0.5) else (light, (70, 190))
    shade = pen.random.randint(*walls)
    pen.fill(outline, shade)
    top, half = eave + pen.between(0.1, 0.4), pen.between(0.14, 0.24)
    x = pen.random.choice((0, 0, -1, 1)) * wall * 0.45
    pen.fill(box(x - half, top, x + half, 0.9), pen.random.randint(*trim))
    glass = round(shade + (pen.random.randint(*trim) - shade) * pen.between(0.2, 1))
    for window in (-x,) if x else (-wall * 0.62, wall * 0.62):
        pen.fill(box(window - half, top, window + half, top + pen.between(2, 2.6) * half), glass)
    if pen.chance(0.3):
        pen.fill(box(-half, eave - 1.7 * half, half, eave), glass)
    pen.ink = pen.random.randint(*trim)  # of the roof too
    if pen.chance(0.6):
        pen.fill(box(-wall - pen.between(0, 0.15), pen.between(0.65, 0.85), wall + pen.between(0, 0.15), 0.95))
    else:
        pen.line(*outline, closed=True, weight=0.4)


def _door(pen: Pen, half: float, top: float) -> None:
    frame = [(-half, 0.9), *(arc(0, top + half, half, 180, 360) if pen.chance(0.3) else [(-half, top), (half, top)])]
    frame.append((half, 0.9))
    with pen.erasing(pen.solid):
        if pen.chance(0.2):
            pen.line(*pen.random.choice((((-half, 0.55), (half, 0.55)), ((0, top), (0, 0.65)))))
        elif pen.chance(0.1):
            pen.fill(box(-half, top - half, half, top + half))
        elif pen.solid or pen.chance(0.2):
            sill = pen.random.choice((0.95, 0.7))
            pen.fill([(x, min(y, sill) if sill < 0.9 else y) for x, y in frame])
        else:
            pen.line(*frame)


def close(pen: Pen) -> None:
    pen.width *= pen.between(0.9, 2.1)
    strokes = [(-0.9, -0.9), (0.9, 0.9)], [(0.9, -0.9), (-0.9, 0.9)]
    for stroke in strokes:
        pen.line(*stroke)
    if pen.width > 0.5 and pen.chance(0.2):
        with pen.erasing():
            for stroke in strokes:
                pen.line(*((x * 0.9, y * 0.9) for x, y in stroke), weight=0.55)


def robot(pen: Pen) -> None:
    half, top, chin = pen.between(0.65, 0.9), pen.between(-0.55, -0.3), pen.between(0.65, 0.9)
    head = box(-half, top, half, chin)
    pen.shape(rounded(head, pen.between(0.05, 0.6)) if pen.chance(0.8) else arc(0, chin, half, 180, 360, 1.5))
    for x in (0,) if pen.chance(0.8) else (-0.4, 0.4):
        pen.line((x, top), (x * 1.4, top - 0.4), weight=0.8)
        if pen.chance(0.6):
            pen.dot(x * 1.4, top - 0.42, pen.between(0.12, 0.2))
    ear, eye, level = pen.between(0.1, 0.25), pen.between(0.1, 0.2), pen.between(-0.05, 0.2)
    ears, tall = pen.chance(0.7), pen.random.choice((1, 1, 1.6))
    for s in -1, 1:
        if ears:
            pen.line((s * (half + ear), 0), (s * (half + ear), 0.4))
        with pen.erasing(pen.solid):
            pen.fill(arc(s * half * 0.42, level, eye, squash=tall))
    if pen.chance(0.65):
        with pen.erasing(pen.solid):
            pen.line((-0.33, chin - 0.3), (0.33, chin - 0.3), weight=0.7)


def monitor(pen: Pen) -> None:
    bottom, laptop = pen.between(0.25, 0.55), pen.chance(0.4)
    half = pen.between(0.75, 0.9) if laptop else 1
    pen.rounding *= 0.6
    pen.polygon(box(-half, -0.8, half, bottom))
    if pen.solid and pen.chance(0.6):
        pen.fill(box(0.2 - half, -0.6, half - 0.2, bottom - pen.between(0.15, 0.4)), 0)
    if not laptop:
        foot, level = pen.between(0.3, 0.65), bottom + pen.between(0.2, 0.42)
        for x in (0,) if pen.chance(0.7) else (-0.2, 0.2):
            pen.line((x, bottom), (x, level), weight=pen.between(1, 2.2) if x == 0 else 1)
        pen.line((-foot, level), (foot, level))
    elif pen.chance(0.6):
        level = bottom + pen.between(0, 0.3)
        pen.line((-1.1, level), (1.1, level), weight=pen.between(1, 1.4))
    else:
        pen.polygon(symmetric([(pen.random.choice((half, 1.1)), bottom), (1.1, bottom + 0.32)]))


def chip(pen: Pen) -> None:
    half, core = pen.between(0.6, 0.78), pen.between(0.2, 0.4)
    pen.width = min(pen.width, 0.2)
    pen.polygon(box(-half, -half, half, half))
    pins = pen.random.choice(((-0.27, 0.27), (-0.4, 0, 0.4), (-0.45, -0.15, 0.15, 0.45)))
    for turn in range(0, 360, 90):
        with pen.placed(turn=turn):
            for x in pins:
                pen.line((x, half), (x, 1), weight=0.8)
    with pen.erasing(pen.solid):
        if pen.chance(0.6):
            pen.line(*box(-core, -core, core, core), closed=True, weight=0.8)
        elif pen.chance(0.7):
            pen.fill(box(-core, -core, core, core))


def computer(pen: Pen) -> None:
    pen.random.choice((robot, robot, monitor, monitor, chip))(pen)


def person(pen: Pen) -> None:
    head, half = pen.between(0.34, 0.62), pen.between(0.68, 1)
    neck = -1 + 2 * head + pen.between(-0.12, 0.35)
    feet = max(neck + 0.5, pen.between(0.7, 1))
    if pen.chance(0.5):
        body = arc(0, feet, half, 180, 360, (feet - neck) / half)
    else:
        corner = min(feet - neck, pen.between(0.35, 0.65))
        shoulder = arc(half - corner, neck + corner, corner, 270, 360)
        body = symmetric([*shoulder, (half, feet)])
        body = body[len(body) // 2 :] + body[: len(body) // 2]
    pen.shape(body, gap=True)
    if not pen.solid and pen.chance(0.45):
        pen.fill(box(pen.width / 2 - half, feet - pen.width * 0.7, half - pen.width / 2, feet + pen.width), 0)
    pen.shape(arc(0, head - 1, head, squash=pen.between(1, 1.15)))


def people(pen: Pen) -> None:
    apart, behind, level = pen.between(0.55, 0.95), pen.between(0.6, 0.85), pen.between(-0.25, 0.15)
    places = pen.random.choice(
        (
            [(apart, level / 2, behind), (-0.15, 0, 0.85)],
            [(apart, level / 2, behind), (-0.15, 0, 0.85)],
            [(0.6, 0, 0.7), (-0.6, 0, 0.7)],
            [(apart, level, behind * 0.8), (-apart, level, behind * 0.8), (0, 0.1, 0.75)],
        )
    )
    pen.width *= 0.8
    state = pen.random.getstate()
    for x, y, scale in places:
        pen.random.setstate(state)  # all are alike
        with pen.placed(x, y, scale):
            if x == -0.15:
                pen.fill(arc(0, -0.55, 0.7), 0)
            person(pen)


def bin_(pen: Pen) -> None:
    half, lid = pen.between(0.55, 0.75), pen.between(-0.72, -0.5)
    base, brim, handle = (
        half - pen.random.choice((0, 0.08, 0.17)),
        half + pen.between(0.08, 0.28),
        pen.between(0.2, 0.4),
    )
    pen.polygon(symmetric([(half, lid + (pen.between(0, 0.3) if pen.solid or pen.chance(0.2) else 0)), (base, 1)]))
    pen.line((-brim, lid), (brim, lid), weight=pen.between(1, 1.3))
    grip = [(-handle, lid), (-handle * 0.85, lid - 0.32), (handle * 0.85, lid - 0.32), (handle, lid)]
    if pen.chance(0.6):
        pen.line(*grip, weight=0.9)
    else:
        pen.fill([(x, max(y, lid - 0.24)) for x, y in grip])
    with pen.erasing(pen.solid):
        if pen.chance(0.15):
            with pen.placed(0, 0.25, 0.3):
                close(pen)
        else:
            for x in pen.random.choice(((), (-0.22, 0.22), (-0.22, 0.22), (-0.32, 0, 0.32))):
                pen.line((x, lid + 0.5), (x, 0.62), weight=0.7)


def power(pen: Pen) -> None:
    gap = pen.between(22, 58)
    if pen.chance(0.08):
        pen.line(*arc(0, 0, 0.88))
        pen.line((0, -0.45), (0, pen.between(0, 0.45)))
        return
    pen.curve(arc(0, 0, 0.88, gap - 90, 270 - gap))
    pen.line((0, pen.between(-1.2, -0.85)), (0, pen.between(-0.25, 0.2)), weight=pen.between(1, 1.15))


def gear(pen: Pen) -> None:
    teeth, root = pen.random.choice((6, 6, 6, 7, 8, 8, 8, 9, 10, 12)), pen.between(0.66, 0.85)
    pitch = 360 / teeth
    start = pen.random.choice((0, -90, pen.between(0, 90)))
    tip = pen.between(0.08, 0.24)
    foot = min(0.45, tip + pen.between(0.02, 0.2))
    profile = (root, -foot), (1, -tip), (1, tip), (root, foot)
    outline = [polar(radius, start + pitch * (tooth + at)) for tooth in range(teeth) for radius, at in profile]
    pen.width = min(pen.width, 0.24)
    pen.polygon(outline)
    hub = pen.between(0.22, 0.55 if pen.solid else 0.42)
    if pen.solid:
        pen.fill(arc(0, 0, hub), 0)
        if hub > 0.42 and pen.chance(0.4):
            pen.dot(0, 0, hub * 0.55)
    else:
        pen.line(*arc(0, 0, hub))


def speaker(pen: Pen) -> None:
    throat, mouth, neck = pen.between(0.25, 0.42), pen.between(-0.15, 0.15), pen.between(-0.68, -0.45)
    tall = pen.between(0.7, 0.95)
    pen.rounding *= 0.5
    pen.polygon([(-1, -throat), (neck, -throat), (mouth, -tall), (mouth, tall), (neck, throat), (-1, throat)])
    if pen.chance(0.25):
        with pen.placed(mouth + 0.65, 0, 0.3):
            close(pen)
        return
    spread, step = pen.between(35, 60), pen.between(0.3, 0.45)
    pen.width = min(pen.width, 0.22)
    for wave in range(pen.random.choice((0, 1, 1, 2, 2, 2, 3))):
        pen.curve(arc(mouth, 0, 0.45 + wave * step, -spread, spread))
    if pen.chance(0.2):
        slash(pen)


def slash(pen: Pen) -> None:
    s = pen.sign()
    with pen.erasing():
        pen.line((-s, -1.15), (s, 0.85), weight=1.5)
    pen.line((-s, -1), (s, 1))


def share(pen: Pen) -> None:
    if pen.chance(0.55):
        x, y, radius = pen.between(0.55, 0.75), pen.between(0.55, 0.75), pen.between(0.24, 0.4)
        pen.line((x, -y), (-x, 0), (x, y), weight=0.8)
        for across, down in (x, -y), (-x, 0), (x, y):
            pen.shape(arc(across, down, radius))
    elif pen.chance(0.6):
        half, rim, lip = pen.between(0.65, 0.9), pen.between(-0.4, 0.2), pen.between(0, 0.4)
        pen.line((lip - half, rim), (-half, rim), (-half, 1), (half, 1), (half, rim), (half - lip, rim))
        pen.line((0, pen.between(0.2, 0.5)), (0, -0.95))
        pen.arrowhead((0, -0.95), -90, pen.between(0.35, 0.55))
    else:
        tail = pen.between(0.6, 0.95)
        above, below = arc(0.15, tail, 1.15, 180, 270, (tail + 0.45) / 1.15), arc(0.15, tail, 1.15, 270, 190, 0.55)
        pen.shape([*above, (0.15, -0.9), (1, -0.12), (0.15, 0.65), *below])


DRAWINGS: dict[Icon, Callable[[Pen], None]] = {
    Icon.AGAIN: again,
    Icon.PLAY: play,
    Icon.HOME: home,
    Icon.CLOSE: close,
    Icon.COMPUTER: computer,
    Icon.PERSON: person,
    Icon.PEOPLE: people,
    Icon.BIN: bin_,
    Icon.POWER: power,
    Icon.GEAR: gear,
    Icon.SPEAKER: speaker,
    Icon.SHARE: share,
}
