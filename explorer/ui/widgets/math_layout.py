"""Laying out a formula by TeX's rules, with the font's own measures. Each atom is laid out once."""

from itertools import accumulate
from typing import NamedTuple, assert_never

from explorer.notation.latex.atoms import (
    Accent,
    Atom,
    Bracket,
    Decorated,
    Fenced,
    Fraction,
    Group,
    Kind,
    Root,
    Row,
    Space,
    Style,
    Symbol,
    Table,
    Words,
)
from explorer.ui.widgets.math_boxes import (
    Box,
    centred,
    character_box,
    glyph_box,
    on_the_axis,
    rule_box,
    slash_box,
    tall_box,
    wide_box,
    words_box,
)
from explorer.ui.widgets.math_font import constant, sizes_of

# Scripts are a little larger than in print, for the back row.
_SCALES = {Style.DISPLAY: 1.0, Style.TEXT: 1.0, Style.SCRIPT: 0.73, Style.SCRIPT_SCRIPT: 0.6}
# All the lengths here are in units of the type size.
_THIN_SPACE = 3 / 18
_MEDIUM_SPACE = 4 / 18
_THICK_SPACE = 5 / 18
_RULE = 0.055
_PADDING = 0.15
_FRACTION_MARGIN = 0.06
# A bracket may be this much shorter than what it holds.
_BRACKET_SHARE = 0.88
# The least ascent and descent of a table's line, and the gap between lines.
_STRUT = (0.75, 0.25)
_LINE_GAPS = {Style.DISPLAY: 0.35, Style.TEXT: 0.2, Style.SCRIPT: 0.0}
_CONTINUATION_INDENT = 1.0
# After one of these, a plus or a minus is a number's sign.
_BEFORE_A_SIGN = (None, Kind.BINARY, Kind.OPERATOR, Kind.RELATION, Kind.OPENING, Kind.PUNCTUATION)
_SHARES_BEFORE = {"l": 0.0, "c": 0.5, "r": 1.0}


class _Spaced(NamedTuple):
    """An atom's box, with its kind and the space before it."""

    space: float
    box: Box
    kind: Kind | None


def lay_out(row: Row, style: Style, widest: float | None = None) -> Box:
    """A formula's box. If it is wider than `widest`, it is broken into lines before its signs."""
    items = _spaced(row, [_atom(atom, style) for atom in row], style)
    whole = _joined(items)
    if widest is None or whole.width <= widest:
        return whole
    lines: list[list[_Spaced]] = [[]]
    width = 0.0
    for term in _terms(items):
        term_width = sum(item.space + item.box.width for item in term)
        if lines[-1] and width + term_width > widest:
            lines.append([])
            width = _CONTINUATION_INDENT
        lines[-1].extend(term)
        width += term_width
    result = _joined(lines[0])
    for line in map(_joined, lines[1:]):
        result.put(line, _CONTINUATION_INDENT, result.descent + _LINE_GAPS[Style.DISPLAY] + line.ascent)
    return result


# Rows


def _terms(items: list[_Spaced]) -> list[list[_Spaced]]:
    """A row, cut before each of its signs."""
    terms: list[list[_Spaced]] = [[]]
    for item in items:
        if item.kind in (Kind.BINARY, Kind.RELATION) and item.space:
            terms.append([])
        terms[-1].append(item)
    return terms


def _spaced(row: Row, boxes: list[Box], style: Style) -> list[_Spaced]:
    items = []
    previous: Kind | None = None
    for atom, box in zip(row, boxes, strict=True):
        if isinstance(atom.body, Space):
            items.append(_Spaced(0.0, box, None))
            continue
        kind = atom.kind
        if kind == Kind.BINARY and previous in _BEFORE_A_SIGN:
            kind = Kind.ORDINARY
        space = 0.0 if previous is None else _space_between(previous, kind, style)
        items.append(_Spaced(space * _SCALES[style], box, kind))
        previous = kind
    return items


def _space_between(left: Kind, right: Kind, style: Style) -> float:
    pair = (left, right)
    if left == Kind.OPENING or right in (Kind.CLOSING, Kind.PUNCTUATION):
        return 0.0
    if style >= Style.SCRIPT:
        return _THIN_SPACE if Kind.OPERATOR in pair and Kind.ORDINARY in pair else 0.0
    if Kind.RELATION in pair:
        return 0.0 if left == right else _THICK_SPACE
    if Kind.BINARY in pair:
        return _MEDIUM_SPACE
    if pair == (Kind.OPERATOR, Kind.OPENING):
        return 0.0
    if left == Kind.PUNCTUATION or Kind.OPERATOR in pair or Kind.INNER in pair:
        return _THIN_SPACE
    return 0.0


def _joined(items: list[_Spaced]) -> Box:
    result = Box()
    x = 0.0
    # A relation inside brackets, as in P(y = k), is not the formula's own.
    open_brackets = 0
    for space, box, kind in items:
        x += space
        result.put(box, x)
        if kind == Kind.OPENING:
            open_brackets += 1
        elif kind == Kind.CLOSING:
            open_brackets -= 1
        elif kind == Kind.RELATION and open_brackets <= 0 and result.relation_at is None:
            result.relation_at = x
        x += box.width
    result.width = x
    if len(items) == 1:
        only = items[0].box
        result.lean = only.lean
        result.accent_centre = only.accent_centre
        if result.relation_at is None:
            result.relation_at = only.relation_at
    return result


def _fenced(row: Row, style: Style) -> Box:
    """A row whose brackets are as tall as the rest of it."""
    scale = _SCALES[style]
    boxes = [_atom(atom, style) for atom in row]
    axis = constant("axisHeight") * scale
    reach = max(max(box.ascent - axis, box.descent + axis) for box in boxes)
    for index, atom in enumerate(row):
        if isinstance(atom.body, Bracket) and atom.body.height is None:
            bracket = _bracket(atom.body.character, 2 * reach * _BRACKET_SHARE, scale)
            boxes[index] = _finished(atom, bracket, style)
    result = _joined(_spaced(row, boxes, style))
    result.relation_at = None
    return result


def _bracket(character: str, height: float, scale: float) -> Box:
    return on_the_axis(tall_box(character, height, scale), scale) if character else Box()


# Atoms


def _atom(atom: Atom, style: Style) -> Box:
    return _finished(atom, _body(atom, style), style)


def _body(atom: Atom, style: Style) -> Box:
    scale = _SCALES[style]
    match body := atom.body:
        case Symbol(character, is_large=True):
            forms = sizes_of(character, upright=True)
            form = forms[min(1, len(forms) - 1)] if style == Style.DISPLAY else forms[0]
            return on_the_axis(glyph_box(form, scale), scale)
        case Symbol("′") if style >= Style.SCRIPT:
            # The font's prime is already small and raised, so it is brought back to the script's baseline.
            prime = character_box("′", 1.0)
            lowered = Box()
            lowered.put(prime, 0, -prime.descent - _RULE)
            return lowered
        case Symbol():
            return character_box(body.character, scale)
        case Words():
            return words_box(body.text, scale)
        case Space():
            return Box(body.width * scale)
        case Group():
            return lay_out(body.row, style if body.style is None else body.style)
        case Bracket():
            return _bracket(body.character, (body.height or 0.0) * scale * _BRACKET_SHARE, scale)
        case Fenced():
            return _fenced(body.row, style)
        case Fraction():
            return _fraction(body, style)
        case Root():
            return _root(body, style)
        case Accent():
            return _accented(body, style)
        case Decorated():
            return _decorated(body, style)
        case Table():
            return _table(body, style)
        case _:
            assert_never(body)


def _finished(atom: Atom, body: Box, style: Style) -> Box:
    """An atom's body in its colour and with its scripts."""
    body.colour = atom.colour
    if atom.subscript is None and atom.superscript is None:
        return body
    script_style = Style.SCRIPT if style < Style.SCRIPT else Style.SCRIPT_SCRIPT
    below = None if atom.subscript is None else lay_out(atom.subscript, script_style)
    above = None if atom.superscript is None else lay_out(atom.superscript, script_style)
    if atom.limits_down_to is not None and style <= atom.limits_down_to:
        return _with_limits(body, below, above, _SCALES[style])
    return _with_scripts(body, below, above, _SCALES[style])


def _with_limits(body: Box, below: Box | None, above: Box | None, scale: float) -> Box:
    parts = [(body, 0.0)]
    if below is not None:
        parts.append((below, body.descent + constant("lowerLimitGapMin") * scale + below.ascent))
    if above is not None:
        parts.append((above, -body.ascent - constant("upperLimitGapMin") * scale - above.descent))
    return centred(parts)


def _with_scripts(body: Box, below: Box | None, above: Box | None, scale: float) -> Box:
    def measure(name: str) -> float:
        return constant(name) * scale

    # A letter's scripts are at a fixed height. Those of anything taller follow its edges.
    is_tall = body.height > scale
    rise = measure("superscriptShiftUp")
    drop = measure("subscriptShiftDown")
    if is_tall:
        rise = max(rise, body.ascent - measure("superscriptBaselineDropMax"))
        drop = max(drop, body.descent + _RULE * scale)
    result = Box()
    result.put(body, 0)
    if above is not None:
        rise = max(rise, above.descent + measure("superscriptBottomMin"))
        result.put(above, body.width, -rise)
    if below is not None:
        drop = max(drop, below.ascent - measure("subscriptTopMax"))
        if above is not None:
            drop = max(drop, measure("subSuperscriptGapMin") + below.ascent + above.descent - rise)
        result.put(below, body.width - body.lean, drop)
    result.width += measure("spaceAfterScript")
    return result


def _fraction(fraction: Fraction, style: Style) -> Box:
    scale = _SCALES[style]
    inner_style = Style(min(style + 1, Style.SCRIPT_SCRIPT))
    top = lay_out(fraction.numerator, inner_style)
    bottom = lay_out(fraction.denominator, inner_style)
    if style == Style.DISPLAY:
        rise = constant("fractionNumeratorDisplayStyleShiftUp")
        drop = constant("fractionDenominatorDisplayStyleShiftDown")
        gap = constant("fractionNumDisplayStyleGapMin")
    else:
        rise = constant("stackTopShiftUp") * scale
        drop = constant("stackBottomShiftDown") * scale
        gap = constant("fractionNumeratorGapMin") * scale
    axis = constant("axisHeight") * scale
    thickness = _RULE * scale
    rise = max(rise, axis + thickness / 2 + gap + top.descent)
    drop = max(drop, bottom.ascent + gap + thickness / 2 - axis)
    parts = [(top, -rise), (bottom, drop)]
    margin = _FRACTION_MARGIN * scale
    if fraction.has_rule:
        rule = rule_box(max(top.width, bottom.width) + 2 * margin, thickness)
        parts.append((rule, thickness / 2 - axis))
    return centred(parts, margin)


def _root(root: Root, style: Style) -> Box:
    scale = _SCALES[style]
    inside = lay_out(root.row, style)
    thickness = constant("radicalRuleThickness") * scale
    top = inside.ascent + constant("radicalVerticalGap") * scale + thickness
    sign = tall_box("√", top + inside.descent, scale)
    # A sign that is taller than it need be sticks out equally above and below.
    top += (sign.height - top - inside.descent) / 2
    result = Box()
    x = 0.0
    if root.index:
        index = lay_out(root.index, Style.SCRIPT_SCRIPT)
        result.put(index, 0, sign.height * 0.4 - top)
        x = max(index.width - sign.width / 2, 0)
    result.put(sign, x, sign.ascent - top)
    x += sign.width - sign.lean
    result.put(rule_box(inside.width + thickness, thickness), x, thickness - top)
    result.put(inside, x)
    return result


def _accented(accent: Accent, style: Style) -> Box:
    scale = _SCALES[style]
    base = lay_out(accent.row, style)
    result = Box(lean=base.lean, accent_centre=base.accent_centre)
    result.put(base, 0)
    if accent.is_wide:
        mark = wide_box(accent.mark, max(base.width, scale / 3), scale)
        gap = _PADDING * scale / 2
        if accent.is_under:
            result.put(mark, 0, base.descent + gap + mark.ascent)
        else:
            result.put(mark, 0, -base.ascent - gap - mark.descent)
        return result
    # The font draws an accent at the right height for a letter such as x.
    mark = character_box(accent.mark, scale)
    centre = base.width / 2 if base.accent_centre is None else base.accent_centre
    rise = max(base.ascent - constant("accentBaseHeight") * scale, 0)
    result.put(mark, centre - (mark.accent_centre or 0), -rise)
    result.width = base.width
    return result


def _decorated(decorated: Decorated, style: Style) -> Box:
    base = lay_out(decorated.row, style)
    thickness = _RULE * _SCALES[style]
    padding = _PADDING * _SCALES[style]
    result = Box()
    match decorated.how:
        case "phantom":
            return Box(base.width, base.ascent, base.descent)
        case "hphantom":
            return Box(base.width)
        case "vphantom":
            return Box(0.0, base.ascent, base.descent)
        case "boxed":
            margin = 2 * padding
            width = base.width + 2 * margin
            bottom = base.descent + margin
            result.put(base, margin)
            for y in (bottom, thickness - base.ascent - margin):
                result.put(rule_box(width, thickness), 0, y)
            for x in (0, width - thickness):
                result.put(rule_box(thickness, base.height + 2 * margin), x, bottom)
            if base.relation_at is not None:
                result.relation_at = margin + base.relation_at
            return result
        case "overline":
            result.put(rule_box(base.width, thickness), 0, -base.ascent - padding)
        case "underline":
            result.put(rule_box(base.width, thickness), 0, base.descent + padding)
        case "cancel":
            result.put(slash_box(base.width, base.height + padding, thickness), 0, base.descent)
        case "not":
            slash = character_box("/", _SCALES[style])
            result.put(slash, max(base.width - slash.width, 0) / 2)
    result.put(base, 0)
    return result


def _table(table: Table, outer_style: Style) -> Box:
    style = max(table.style, outer_style) if outer_style >= Style.SCRIPT else table.style
    scale = _SCALES[style]
    lines = [[lay_out(cell, style) for cell in line] for line in table.lines]
    widths = [
        max(line[column].width for line in lines if column < len(line))
        for column in range(len(table.alignments))
    ]
    margin = _PADDING * scale if table.style != Style.DISPLAY else 0.0
    pitches = (width + gap * scale for width, gap in zip(widths, table.gaps, strict=True))
    lefts = list(accumulate(pitches, initial=margin))
    line_gap = _LINE_GAPS[table.style] * scale
    least_ascent, least_descent = (length * scale for length in _STRUT)
    grid = Box(lefts[-2] + widths[-1] + margin)
    tops = [0.0]
    relation_at = None
    for line in lines:
        baseline = tops[-1] + max(least_ascent, *(cell.ascent for cell in line))
        for column, cell in enumerate(line):
            x = lefts[column] + (widths[column] - cell.width) * _SHARES_BEFORE[table.alignments[column]]
            grid.put(cell, x, baseline)
            if relation_at is None and cell.relation_at is not None:
                relation_at = x + cell.relation_at
        tops.append(baseline + max(least_descent, *(cell.descent for cell in line)) + line_gap)
    grid.descent = tops[-1] - line_gap
    for index in table.rules_above:
        grid.put(rule_box(grid.width, _RULE * scale), 0, tops[min(index, len(lines))] - line_gap / 2)
    for column in table.rules_before:
        x = grid.width
        if column < len(widths):
            x = max(lefts[column] - table.gaps[column - 1] * scale / 2, 0)
        grid.put(rule_box(_RULE * scale, grid.height), x, grid.descent)
    result = on_the_axis(grid, scale)
    result.relation_at = relation_at
    return result
