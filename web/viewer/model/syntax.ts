// What a line defines, uses and branches to. The lines are miniopt's own, so each has one known form.
import { isTypeName, NAME } from "../tokens";

const LABEL = new RegExp(`^(${NAME}):`);
const DEFINITION = new RegExp(`^ *([%@]${NAME}) = `);
const RECORD = /^ +(?:#dbg_|(?:tail )?call void @llvm\.dbg\.)/;
// Strings and comments are matched too, so that nothing inside them counts.
const NAME_OR_SKIPPED = new RegExp(`([%@]${NAME})|"[^"]*"|;.*`, "g");
const PHI_ENTRY = new RegExp(String.raw`(%${NAME}), (%${NAME}) \]|"[^"]*"`, "g");
const TARGET = new RegExp(`label (%${NAME})|"[^"]*"`, "g");
const PHI = new RegExp(`^  %${NAME} = phi `);

/** A `branch` names blocks to go to. `other` is the function's first or last line, a blank one, or a variable. */
export type Role = "label" | "instruction" | "branch" | "record" | "other";

/** The pattern of a line is enough to tell. */
export function roleOf(pattern: string): Role {
  if (RECORD.test(pattern)) return "record";
  if (pattern.startsWith(" ")) return pattern.includes("label %") ? "branch" : "instruction";
  return pattern.startsWith(":") || LABEL.test(pattern) ? "label" : "other";
}

export function isHeading(line: string): boolean {
  return line.startsWith("define ");
}

/** `%loop` for the line `loop:`. */
export function labelOf(line: string): string | undefined {
  const match = line[0] === " " ? null : LABEL.exec(line);
  return match ? `%${match[1]}` : undefined;
}

/** The value or block that starts on this line. */
export function definitionOf(line: string): string | undefined {
  return DEFINITION.exec(line)?.[1] ?? labelOf(line);
}

/** The values, blocks and globals that stand on the line, with the value that it defines. */
export function namesOn(line: string): string[] {
  const names: string[] = [];
  // `matchAll` would copy the expression for each line.
  for (let match = NAME_OR_SKIPPED.exec(line); match; match = NAME_OR_SKIPPED.exec(line)) {
    const name = match[1];
    if (name && (name[0] === "@" || !isTypeName(line, match.index, match.index + name.length)))
      names.push(name);
  }
  return names;
}

export function targetsOn(line: string): string[] {
  const targets: string[] = [];
  for (let match = TARGET.exec(line); match; match = TARGET.exec(line)) if (match[1]) targets.push(match[1]);
  return targets;
}

/** The entries of a phi that are no constants. Nothing for another instruction. */
export function phiEntriesOn(line: string): [value: string, block: string][] | undefined {
  if (!PHI.test(line)) return undefined;
  return Array.from(line.matchAll(PHI_ENTRY))
    .filter((match) => match[1])
    .map((match) => [match[1], match[2]]);
}
