// Which values are live into and out of each block? Walks back from each use until the definition is reached.
// A phi uses its operand at the end of the incoming block, and defines its result after its own block's start.
import { type FunctionHistory, NONE } from "../history";
import type { Line } from "./diff";
import type { Block } from "./flow";
import { definitionOf, isHeading, namesOn, phiEntriesOn } from "./syntax";

/** Each list is in the order of definition. */
export interface Liveness {
  in: string[];
  out: string[];
}

interface Value {
  /** NONE for an argument. */
  home: number;
  usedIn: number[];
  usedAtEndOf: number[];
}

/** The names on an instruction. A phi has entries instead of uses. */
interface Operands {
  defined?: string;
  used: string[];
  entries?: [value: string, block: string][];
}

// Most of a function's lines are the same at the next step, and reading them takes most of the time.
const operandsOfTexts = new WeakMap<FunctionHistory, Map<string, Operands>>();

function readOperands(text: string): Operands {
  const defined = definitionOf(text);
  const entries = phiEntriesOn(text);
  return { defined, entries, used: entries ? [] : namesOn(text).slice(defined ? 1 : 0) };
}

function valuesOf(subject: FunctionHistory, diff: Line[], blocks: Block[]): Map<string, Value> {
  const known = operandsOfTexts.get(subject) ?? new Map<string, Operands>();
  operandsOfTexts.set(subject, known);
  const values = new Map<string, Value>();
  const instructions: { operands: Operands; home: number }[] = [];
  let block = NONE;
  const define = (name: string): unknown => values.set(name, { home: block, usedIn: [], usedAtEndOf: [] });
  diff.forEach(({ kind, role }, line) => {
    if (line === blocks[block + 1]?.line) ++block;
    if (kind === "removed" || role === "record" || role === "label") return;
    const { text } = diff[line];
    if (isHeading(text)) for (const name of namesOn(text)) if (name.startsWith("%")) define(name);
    if (role === "other") return;
    let operands = known.get(text);
    if (!operands) known.set(text, (operands = readOperands(text)));
    if (operands.defined) define(operands.defined);
    instructions.push({ operands, home: block });
  });

  const indexOf = new Map(blocks.map(({ name }, index) => [name, index]));
  instructions.forEach(({ operands: { used, entries }, home }) => {
    used.forEach((name) => values.get(name)?.usedIn.push(home));
    entries?.forEach(([name, from]) => values.get(name)?.usedAtEndOf.push(indexOf.get(from) ?? home));
  });
  return values;
}

/** One value is finished before the next begins, so it can only be the last of a list. */
function addOnce(names: string[], name: string): boolean {
  const isNew = names.length === 0 || names[names.length - 1] !== name;
  if (isNew) names.push(name);
  return isNew;
}

export function livenessOf(subject: FunctionHistory, diff: Line[], blocks: Block[]): Liveness[] {
  const live: Liveness[] = blocks.map(() => ({ in: [], out: [] }));
  valuesOf(subject, diff, blocks).forEach(({ home, usedIn, usedAtEndOf }, name) => {
    usedAtEndOf.forEach((block) => addOnce(live[block].out, name));
    const pending = usedAtEndOf.length > 0 ? usedIn.concat(usedAtEndOf) : usedIn;
    const leave = (from: number): void => {
      addOnce(live[from].out, name);
      pending.push(from);
    };
    for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
      if (block !== home && addOnce(live[block].in, name)) blocks[block].predecessors.forEach(leave);
    }
  });
  return live;
}
