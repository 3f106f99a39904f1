// Reads miniopt's standard error: what has a place in one of the editors, and the rest.
import { REWRITE_FILE, SOURCE_FILE } from "./job";

export interface Problem {
  file: string;
  /** 0 if it is about the whole file. */
  line: number;
  /** In characters, from 1. */
  column: number;
  severity: "error" | "warning" | "note";
  message: string;
}

const HEADING = /^(\w+\.ll)(?::(\d+):(\d+))?: (error|warning|note): (.*)$/s;
// The quoted line, and the caret under it.
const EXCERPT_LINES = 2;

export function readMessages(errors: string): { problems: Problem[]; rest: string } {
  const problems: Problem[] = [];
  const rest = [];
  const lines = errors.split("\n");
  for (let index = 0; index < lines.length; index++) {
    const [, file, line = 0, column = 1, severity, message] = HEADING.exec(lines[index]) ?? [];
    if (file !== SOURCE_FILE && file !== REWRITE_FILE) {
      rest.push(lines[index]);
      continue;
    }
    const problem = { file, line: Number(line), column: Number(column), severity, message } as Problem;
    problems.push(problem);
    if (line) index += EXCERPT_LINES;
    if (lines[index + 1]?.startsWith("hint: ")) problem.message += "\n" + lines[++index];
  }
  return { problems, rest: rest.join("\n").trimEnd() };
}

/** Parts a text before the last error about the source. What a program prints need not end its line. */
export function splitAtFault(text: string): [string, string] {
  const faults = [...text.matchAll(/input\.ll(:\d+:\d+)?: error: /g)];
  const start = faults.at(-1)?.index ?? text.length;
  return [text.slice(0, start), text.slice(start)];
}
