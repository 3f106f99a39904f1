// Replays a function's edits, to get its lines around one step.
import type { FunctionHistory, Version } from "../history";
import type { Step } from "./steps";
import type { Role } from "./syntax";
import { type Texts, textsOf } from "./texts";

/** Most lines of a large function are never looked at, so the text is put together only on demand. */
export class Line {
  constructor(
    readonly kind: "kept" | "removed" | "added",
    readonly place: number,
    private readonly texts: Texts,
    private readonly index: number,
  ) {}

  get role(): Role {
    return this.texts.roleAt(this.index);
  }

  get text(): string {
    return this.texts.at(this.index);
  }
}

// A version is held as numbers: a text, a place, a text, a place and so on.
const NUMBERS_PER_LINE = 2;

function applyEdits(before: Int32Array, { edits }: Version): Int32Array {
  let length = before.length;
  for (const edit of edits)
    length += Array.isArray(edit) ? edit.length : Math.min(edit, 0) * NUMBERS_PER_LINE;
  const after = new Int32Array(length);
  let from = 0;
  let to = 0;
  let text = 0;
  let place = 0;
  for (const edit of edits) {
    if (Array.isArray(edit)) {
      for (let at = 0; at < edit.length; at += NUMBERS_PER_LINE) {
        after[to++] = text += edit[at];
        after[to++] = place += edit[at + 1];
      }
      continue;
    }
    const count = Math.abs(edit) * NUMBERS_PER_LINE;
    if (edit > 0) {
      after.set(before.subarray(from, from + count), to);
      to += count;
    }
    from += count;
  }
  return after;
}

/** Every line from before and after the step, in order. */
export function diffOf(subject: FunctionHistory, step: Step): Line[] {
  const before = subject.versions.slice(0, step.versionBefore + 1).reduce(applyEdits, new Int32Array());
  const edits = step.isChange ? subject.versions[step.version].edits : [before.length / NUMBERS_PER_LINE];
  const after = applyEdits(before, { size: step.size, edits });
  const texts = textsOf(subject);
  const lines: Line[] = [];
  const add = (kind: Line["kind"], numbers: Int32Array, start: number, count: number): number => {
    for (let at = start; at < start + count; at += NUMBERS_PER_LINE) {
      lines.push(new Line(kind, numbers[at + 1], texts, numbers[at]));
    }
    return start + count;
  };
  let from = 0;
  let to = 0;
  for (const edit of edits) {
    if (Array.isArray(edit)) {
      to = add("added", after, to, edit.length);
    } else {
      from = add(edit > 0 ? "kept" : "removed", before, from, Math.abs(edit) * NUMBERS_PER_LINE);
      to += Math.max(edit, 0) * NUMBERS_PER_LINE;
    }
  }
  return lines;
}

/** Where a line of the function, as it is before or after the step, stands in the diff. */
export function findLine(diff: Line[], line: number, isBefore: boolean): number | undefined {
  const absent = isBefore ? "added" : "removed";
  let next = 0;
  const index = diff.findIndex(({ kind }) => kind !== absent && next++ === line);
  return index < 0 ? undefined : index;
}
