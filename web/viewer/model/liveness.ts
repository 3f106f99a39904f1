// Which values are live into and out of each block? Walks back from each use until the definition is reached.
// A phi uses its operand at the end of the incoming block, and defines its result after its own block's start.
import { NONE } from "../history";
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

function valuesOf(diff: Line[], blocks: Block[]): Map<string, Value> {
  const values = new Map<string, Value>();
  const instructions: [text: string, block: number, defined?: string][] = [];
  let block = NONE;
  diff.forEach(({ kind, role }, line) => {
    if (line === blocks[block + 1]?.line) ++block;
    if (kind === "removed" || role === "record" || role === "label") return;
    const { text } = diff[line];
    const define = (name: string): unknown => values.set(name, { home: block, usedIn: [], usedAtEndOf: [] });
    if (isHeading(text)) for (const name of namesOn(text)) if (name.startsWith("%")) define(name);
    if (!text.startsWith(" ")) return;
    const defined = definitionOf(text);
    if (defined) define(defined);
    instructions.push([text, block, defined]);
  });

  const indexOf = new Map(blocks.map(({ name }, index) => [name, index]));
  for (const [text, home, defined] of instructions) {
    const entries = phiEntriesOn(text);
    for (const [name, from] of entries ?? []) values.get(name)?.usedAtEndOf.push(indexOf.get(from) ?? home);
    if (entries) continue;
    for (const name of namesOn(text).slice(defined ? 1 : 0)) values.get(name)?.usedIn.push(home);
  }
  return values;
}

/** One value is finished before the next begins, so it can only be the last of a list. */
function addOnce(names: string[], name: string): boolean {
  const isNew = names[names.length - 1] !== name;
  if (isNew) names.push(name);
  return isNew;
}

export function livenessOf(diff: Line[], blocks: Block[]): Liveness[] {
  const live: Liveness[] = blocks.map(() => ({ in: [], out: [] }));
  for (const [name, { home, usedIn, usedAtEndOf }] of valuesOf(diff, blocks)) {
    for (const block of usedAtEndOf) addOnce(live[block].out, name);
    const pending = usedIn.concat(usedAtEndOf);
    for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
      if (block === home || !addOnce(live[block].in, name)) continue;
      for (const from of blocks[block].predecessors) {
        addOnce(live[from].out, name);
        pending.push(from);
      }
    }
  }
  return live;
}
