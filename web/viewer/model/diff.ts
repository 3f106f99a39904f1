// Replays a function's edits, to get its lines around one step.
import type { FunctionHistory, Version } from "../history";
import type { Step } from "./steps";
import type { Role } from "./syntax";
import { type Texts, textsOf } from "./texts";

/** Most lines of a large function are never looked at, so the text is put together only on demand. */
export class Line {
  readonly role: Role;

  constructor(
    readonly kind: "kept" | "removed" | "added",
    readonly place: number,
    private readonly texts: Texts,
    private readonly index: number,
  ) {
    this.role = texts.roleAt(index);
  }

  get text(): string {
    return this.texts.at(this.index);
  }
}

// A version is held as numbers: a text, a place, a text, a place and so on.
const NUMBERS_PER_LINE = 2;

function lengthAfter(length: number, { edits }: Version): number {
  for (const edit of edits)
    length += Array.isArray(edit) ? edit.length : Math.min(edit, 0) * NUMBERS_PER_LINE;
  return length;
}

/** Writes into `after`, and returns the part that it has filled. */
function applyEdits(before: Int32Array, { edits }: Version, after: Int32Array): Int32Array {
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
  return after.subarray(0, to);
}

/** Two arrays take turns. One for each version would be megabytes at each step, and wake the collector. */
function replay(versions: Version[]): Int32Array {
  let length = 0;
  let longest = 0;
  for (const version of versions) {
    length = lengthAfter(length, version);
    longest = Math.max(longest, length);
  }
  const arrays = [new Int32Array(longest), new Int32Array(longest)];
  return versions.reduce<Int32Array>(
    (before, version, index) => applyEdits(before, version, arrays[index % 2]),
    new Int32Array(),
  );
}

/** Every line from before and after the step, in order. */
export function diffOf(subject: FunctionHistory, step: Step): Line[] {
  const before = replay(subject.versions.slice(0, step.versionBefore + 1));
  const edits = step.isChange ? subject.versions[step.version].edits : [before.length / NUMBERS_PER_LINE];
  const version = { size: step.size, edits };
  const after = applyEdits(before, version, new Int32Array(lengthAfter(before.length, version)));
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
