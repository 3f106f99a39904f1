"""The grades as files for other programs. Columns and fields may be added, but none may change."""
import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any
from xml.etree import ElementTree

from .lab import Lab
from .outcome import Status
from .scores import Grade, Mark, describe_cost, rounded

JSON_FORMAT = 1

# In much of Europe, a spreadsheet starts a new cell at a semicolon.
_BEFORE_FORMULA = re.compile(r"(^|;)(?=\s*[=+\-@])")


def _csv(rows: Iterable[Sequence[object]]) -> str:
    """A spreadsheet needs the byte-order mark to read UTF-8, and the apostrophe to leave a formula alone."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow([_BEFORE_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row])
    return "\ufeff" + text.getvalue()


def _fields(mark: Mark) -> dict[str, Any]:
    return {"test": mark.test.name, "status": mark.status.value, "points": rounded(mark.points), "max_points": rounded(mark.max_points),
            "cost_before": mark.cost_before, "cost_after": mark.cost_after, "cost_reference": mark.cost_reference,
            "ratio": None if mark.ratio is None else rounded(mark.ratio), "proof": mark.proof or None, "message": mark.message}


def grades_csv(grades: Sequence[Grade]) -> str:
    rows: list[Sequence[object]] = [["submission", "points", "max_points", "summary", *(mark.test.name for mark in grades[0].marks)]]
    for grade in grades:
        rows.append([grade.name, rounded(grade.points), rounded(grade.max_points), grade.summary(), *(rounded(mark.points) for mark in grade.marks)])
    return _csv(rows)


def pairs_csv(grades: Sequence[Grade]) -> str:
    """Of a message, only the first line."""
    rows = [["submission", *_fields(grades[0].marks[0])]]
    for grade in grades:
        for mark in grade.marks:
            fields = _fields(mark) | {"message": mark.message.partition("\n")[0]}
            rows.append([grade.name, *fields.values()])
    return _csv(rows)


def _json(value: object) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False) + "\n"


def grades_json(lab: Lab, grades: Sequence[Grade]) -> str:
    submissions = [{"name": grade.name, "points": rounded(grade.points), "max_points": rounded(grade.max_points),
                    "tests": [_fields(mark) for mark in grade.marks]} for grade in grades]
    return _json({"format": JSON_FORMAT, "lab": lab.name, "submissions": submissions})


def junit_xml(lab: Lab, grades: Sequence[Grade]) -> str:
    root = ElementTree.Element("testsuites", name=lab.name)
    for grade in grades:
        suite = ElementTree.SubElement(root, "testsuite", name=grade.name, tests=str(len(grade.marks)))
        for mark in grade.marks:
            case = ElementTree.SubElement(suite, "testcase", name=mark.test.name, classname=grade.name)
            if mark.status is not Status.PASSED:
                tag = "error" if mark.status is Status.INCONCLUSIVE else "failure"
                ElementTree.SubElement(case, tag, type=mark.status.value, message=mark.message.partition("\n")[0]).text = mark.message
        suite.set("failures", str(len(suite.findall("*/failure"))))
        suite.set("errors", str(len(suite.findall("*/error"))))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def gradescope_json(grade: Grade) -> str:
    tests = [{"name": mark.test.name, "score": rounded(mark.points), "max_score": rounded(mark.max_points),
              "status": "passed" if mark.status is Status.PASSED else "failed",
              "output": "\n".join(filter(None, [mark.status.value, describe_cost(mark), mark.message])), "output_format": "text",
              "visibility": "after_published" if mark.test.is_hidden else "visible"} for mark in grade.marks]
    return _json({"score": rounded(grade.points), "tests": tests})
