// Cooper, Harvey and Kennedy's method: intersect the predecessors' paths to the root until nothing changes.
import { NONE } from "../history";
import { type Block, reversePostorder } from "./flow";

export class DominatorTree {
  /** The blocks that can be reached, each after its dominators. */
  readonly order: number[];
  /** NONE for the entry, and for a block that cannot be reached. */
  readonly parents: number[];
  private readonly ranks: number[];

  constructor(blocks: Block[]) {
    const successors = blocks.map((block) => block.successors);
    this.order = reversePostorder(successors, blocks.length > 0 ? [0] : []);
    this.parents = blocks.map(() => NONE);
    this.ranks = blocks.map(() => NONE);
    this.order.forEach((block, rank) => (this.ranks[block] = rank));

    for (let hasChanged = true; hasChanged;) {
      hasChanged = false;
      for (const block of this.order.slice(1)) {
        const placed = blocks[block].predecessors.filter((from) => from === 0 || this.parents[from] !== NONE);
        const parent = placed.reduce((first, second) => this.commonDominator(first, second));
        hasChanged ||= parent !== this.parents[block];
        this.parents[block] = parent;
      }
    }
  }

  isReachable(block: number): boolean {
    return this.ranks[block] !== NONE;
  }

  dominates(above: number, block: number): boolean {
    const mayBeBelow = this.isReachable(above) && this.ranks[above] <= this.ranks[block];
    return mayBeBelow && this.commonDominator(above, block) === above;
  }

  private commonDominator(first: number, second: number): number {
    while (first !== second) {
      if (this.ranks[first] > this.ranks[second]) first = this.parents[first];
      else second = this.parents[second];
    }
    return first;
  }
}
