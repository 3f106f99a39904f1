// Natural loops: a header, and the blocks it dominates from which it can be reached again.
import type { DominatorTree } from "./dominators";
import type { Block } from "./flow";

export interface Loop {
  header: number;
  parent?: Loop;
  children: Loop[];
  /** 1 for an outermost loop. */
  depth: number;
  /** With those of inner loops. */
  blocks: Set<number>;
  latches: number[];
  /** The blocks outside that it leaves to. */
  exits: number[];
}

export interface Loops {
  /** Each loop is followed by those inside it. */
  all: Loop[];
  /** By block. */
  innermost: (Loop | undefined)[];
}

function bodyOf(header: number, latches: number[], blocks: Block[], tree: DominatorTree): Set<number> {
  const body = new Set([header, ...latches]);
  // A set's iterator also visits what is added meanwhile.
  for (const block of body) {
    if (block === header) continue;
    for (const from of blocks[block].predecessors) if (tree.isReachable(from)) body.add(from);
  }
  return body;
}

export function loopsOf(blocks: Block[], tree: DominatorTree): Loops {
  const innermost: Loops["innermost"] = blocks.map(() => undefined);
  const outermost: Loop[] = [];
  for (const header of tree.order) {
    const latches = blocks[header].predecessors.filter((from) => tree.dominates(header, from));
    if (latches.length === 0) continue;
    const body = bodyOf(header, latches, blocks, tree);
    const exits = [...body].flatMap((block) => blocks[block].successors.filter((to) => !body.has(to)));
    const parent = innermost[header];
    const depth = (parent?.depth ?? 0) + 1;
    const loop = { header, parent, children: [], depth, blocks: body, latches, exits: [...new Set(exits)] };
    (parent?.children ?? outermost).push(loop);
    for (const block of body) innermost[block] = loop;
  }

  const all: Loop[] = [];
  const pending = outermost.reverse();
  for (let loop = pending.pop(); loop; loop = pending.pop()) {
    all.push(loop);
    for (const child of loop.children.toReversed()) pending.push(child);
  }
  return { all, innermost };
}
