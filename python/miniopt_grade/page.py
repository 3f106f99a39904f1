"""The class as one web page. It has no script, and loads nothing."""
from collections.abc import Sequence
from html import escape

from .lab import Lab
from .outcome import Status
from .scores import Grade, Mark, describe_cost
from .text import count_of

# Colour is never the only sign of a status.
_SIGNS = {Status.PASSED: "\u2713", Status.INCOMPLETE: "\u25d0", Status.UNCHANGED: "=", Status.INCONCLUSIVE: "?", Status.WRONG: "\u2717",
          Status.INVALID: "I", Status.OVER_LIMIT: "L", Status.TIMED_OUT: "T", Status.CRASHED: "C", Status.BUILD_FAILED: "B"}

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; }
body { font: 14px/1.4 system-ui, sans-serif; margin: 1.5em; }
table { border-collapse: collapse; margin: 1em 0; }
th, td { border: 1px solid #8884; padding: .15em .4em; text-align: center; }
thead th { position: sticky; top: 0; background: Canvas; vertical-align: bottom; }
thead span { writing-mode: vertical-rl; rotate: 180deg; font-weight: normal; }
tbody th, tfoot th { text-align: left; font-weight: normal; max-width: 24em; overflow-wrap: anywhere; }
td a { display: block; color: inherit; text-decoration: none; }
pre { background: #8881; padding: .6em; margin: .3em 0 1em; white-space: pre-wrap; overflow-wrap: anywhere; }
h2 { border-top: 1px solid #8884; padding-top: .6em; }
h3 { font-size: 1em; margin: 0; font-weight: normal; }
b { padding: .1em .4em; white-space: nowrap; }
:target { outline: 2px solid #1f63d6; }
.passed { background: #2da44e44; }
.incomplete, .unchanged { background: #d4a72c55; }
.inconclusive { background: #1f63d644; }
.wrong, .invalid { background: #cf222e55; }
.over_limit, .timed_out, .crashed { background: #a040c044; }
.build_failed { background: #8885; }
</style>"""


def _points(points: float) -> str:
    return f"{round(points, 2):g}"


def _badge(status: Status) -> str:
    return f'<b class="{status.name.lower()}">{_SIGNS[status]} {status.value}</b>'


def _failures(grade: Grade) -> dict[tuple[Status, str], list[Mark]]:
    """Tests that fail alike share one message."""
    groups: dict[tuple[Status, str], list[Mark]] = {}
    for mark in grade.marks:
        if mark.status is not Status.PASSED:
            groups.setdefault((mark.status, mark.message), []).append(mark)
    return groups


def _row(number: int, grade: Grade) -> str:
    failures = list(_failures(grade))
    cells = [f'<th scope="row">{escape(grade.name)}</th><td>{_points(grade.points)}</td>']
    for mark in grade.marks:
        facts = [f"{mark.test.name}: {mark.status.value}", f"{_points(mark.points)} of {_points(mark.max_points)}", describe_cost(mark), mark.proof]
        sign = _SIGNS[mark.status]
        if mark.status is not Status.PASSED:
            sign = f'<a href="#s{number}-{failures.index((mark.status, mark.message))}">{sign}</a>'
        cells.append(f'<td class="{mark.status.name.lower()}" title="{escape("; ".join(filter(None, facts)))}">{sign}</td>')
    return f"<tr>{''.join(cells)}</tr>"


def _table(grades: Sequence[Grade]) -> list[str]:
    columns = list(zip(*(grade.marks for grade in grades)))
    names = "".join(f'<th scope="col"><span>{escape(column[0].test.name)}</span></th>' for column in columns)
    passes = "".join(f"<td>{sum(mark.status is Status.PASSED for mark in column)}</td>" for column in columns)
    mean = sum(grade.points for grade in grades) / len(grades)
    return [f"<table><thead><tr><th>Submission</th><th>Points</th>{names}</tr></thead><tbody>",
            *(_row(number, grade) for number, grade in enumerate(grades)),
            f"</tbody><tfoot><tr><th>Mean, and how many passed</th><td>{_points(mean)}</td>{passes}</tr></tfoot></table>"]


def _details(number: int, grade: Grade) -> list[str]:
    failures = _failures(grade)
    if not failures:
        return []
    lines = [f"<h2>{escape(grade.name)}: {_points(grade.points)} of {_points(grade.max_points)}</h2>"]
    for index, ((status, message), marks) in enumerate(failures.items()):
        names = escape(", ".join(mark.test.name for mark in marks))
        lines.append(f'<section id="s{number}-{index}"><h3>{_badge(status)} {names}</h3><pre>{escape(message)}</pre></section>')
    return lines


def class_page(lab: Lab, grades: Sequence[Grade]) -> str:
    sizes = f"{count_of(len(grades), 'submission')}, {count_of(len(grades[0].marks), 'test')}, {_points(grades[0].max_points)} points"
    lines = [_HEAD, f"<title>{escape(lab.name)}</title>", f"<h1>{escape(lab.name)}</h1>",
             f"<p>{sizes}. Point at a cell for its points and costs; click a failure for its message.</p>",
             f"<p>{' '.join(map(_badge, Status))}</p>", *_table(grades)]
    for number, grade in enumerate(grades):
        lines += _details(number, grade)
    return "\n".join([*lines, "</html>\n"])
