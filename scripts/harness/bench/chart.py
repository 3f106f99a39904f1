"""A scatter chart, as SVG, of the optimizer's time against the run time of its result."""
import html
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 760, 420
LEFT, RIGHT, TOP, BOTTOM = 70, 730, 20, 360
COLOURS = {"miniopt": "#1f63d6", "opt": "#c2560c"}


@dataclass(frozen=True)
class Point:
    tool: str
    label: str
    optimizer_seconds: float
    run_time_ratio: float


def text(x: float, y: float, words: str, attributes: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{html.escape(words)}</text>'


def elements(points: Sequence[Point]) -> Iterator[str]:
    least, most = math.log10(min(point.optimizer_seconds for point in points) / 2), math.log10(max(point.optimizer_seconds for point in points) * 3)
    low = math.floor(min(point.run_time_ratio for point in points) * 10 - 0.3)
    high = math.ceil(max(point.run_time_ratio for point in points) * 10 + 0.3)

    def x_of(seconds: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log10(seconds) - least) / (most - least)

    def y_of(ratio: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (ratio * 10 - low) / (high - low)

    yield f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>'
    for seconds in (digit * 10.0 ** power for power in range(math.floor(least), math.ceil(most)) for digit in (1, 2, 5)):
        if least <= math.log10(seconds) <= most:
            yield f'<path d="M{x_of(seconds):.1f} {TOP}V{BOTTOM}" stroke="#e3e5e8"/>' + text(x_of(seconds), BOTTOM + 18, f"{seconds:g}")
    for tenths in range(low, high + 1):
        y = y_of(tenths / 10)
        yield f'<path d="M{LEFT} {y:.1f}H{RIGHT}" stroke="#e3e5e8"/>' + text(LEFT - 20, y + 4, f"{tenths / 10:.1f}")
    yield text((LEFT + RIGHT) / 2, BOTTOM + 44, "seconds in the optimizer (logarithmic)")
    yield text(-(TOP + BOTTOM) / 2, 20, f"run time of the result, over {points[0].label}'s", 'text-anchor="middle" transform="rotate(-90)"')
    # The labels of points that lie close together stand in one column, with a line to each.
    last_heights: dict[str, float] = {}
    for point in sorted(points, key=lambda point: -point.run_time_ratio):
        x, y, colour = x_of(point.optimizer_seconds), y_of(point.run_time_ratio), COLOURS[point.tool]
        column = 20 + max(x_of(other.optimizer_seconds) for other in points if other.tool == point.tool and abs(y_of(other.run_time_ratio) - y) < 60)
        height = last_heights[point.tool] = max(y - 20, TOP + 8, last_heights.get(point.tool, 0) + 15)
        yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{colour}"/><path d="M{x:.1f} {y:.1f}L{column:.1f} {height:.1f}" stroke="{colour}"/>'
        yield text(column + 3, height + 4, point.label, f'fill="{colour}"')


def draw(points: Sequence[Point]) -> str:
    """The first point is the one that the ratios refer to."""
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13" fill="#333">'
    return "\n".join([opening, *elements(points), "</svg>\n"])
