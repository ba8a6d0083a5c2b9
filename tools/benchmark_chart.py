"""Horizontal bar charts as SVG."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape

WIDTH, MARGIN, ROW, BAR = 820, 20, 24, 16
BARS_LEFT, LONGEST_BAR = 200, 310
INK, FAINT_INK, OURS, OTHERS = "#1f2328", "#59636e", "#0b7a75", "#b4bcc4"


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    figure: str  # the value in words
    note: str
    ours: bool


def text(x: float, y: float, words: str, style: str = "", ink: str = INK) -> str:
    return f'<text x="{x:.1f}" y="{y}" fill="{ink}" {style}>{escape(words)}</text>'


def draw_bar(bar: Bar, top: int, largest: float) -> list[str]:
    length = max(1, LONGEST_BAR * bar.value / largest) if largest > 0 else 1
    baseline = top + BAR - 3
    return [
        text(BARS_LEFT - 10, baseline, bar.label, 'text-anchor="end"'),
        f'<rect x="{BARS_LEFT}" y="{top}" width="{length:.1f}" height="{BAR}" '
        f'fill="{OURS if bar.ours else OTHERS}"/>',
        text(BARS_LEFT + length + 6, baseline, bar.figure),
        text(WIDTH - MARGIN, baseline, bar.note, 'text-anchor="end" font-size="12"', FAINT_INK),
    ]


def bar_chart(title: str, subtitle: str, groups: dict[str, list[Bar]]) -> str:
    """Each group has a scale of its own, from 0."""
    parts = [
        text(MARGIN, 30, title, 'font-size="17" font-weight="bold"'),
        text(MARGIN, 50, subtitle, ink=FAINT_INK),
    ]
    top = 62
    for heading, bars in groups.items():
        parts.append(text(MARGIN, top + 20, heading, 'font-weight="bold"'))
        top += ROW + 6
        for bar in bars:
            parts += draw_bar(bar, top, max(each.value for each in bars))
            top += ROW
    height = top + MARGIN // 2
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
            f'viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" '
            'font-size="13" role="img">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{WIDTH}" height="{height}" fill="#ffffff"/>',  # for dark pages
            *parts,
            "</svg>\n",
        ]
    )
