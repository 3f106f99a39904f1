// Gives each item its x. The layers are packed tightly around the middle, and then edges pull items into line.
import { type Layering, topologicalOrder } from "./graph";

const GAP_BETWEEN_NODES = 16;
const GAP_BESIDE_LANE = 12;
// A short edge pulls harder than one through a lane, which has to bend anyway.
const SHORT_EDGE_PULL = 4;
// About half of a box.
const STEP_ASIDE = 50;

interface Pull {
  item: number;
  strength: number;
}

class Placer {
  readonly xs: Float64Array;
  private readonly pulls: Pull[][];
  private readonly onLeft: number[][];
  private readonly onRight: number[][];
  private readonly leftFirst: number[];
  private readonly byX = (left: Pull, right: Pull): number => this.xs[left.item] - this.xs[right.item];

  constructor(
    private readonly layering: Layering,
    rows: number[][],
  ) {
    const { items, routes } = layering;
    this.xs = new Float64Array(items.length);
    this.pulls = items.map(() => []);
    for (const { from, to, lane } of routes.flat()) {
      this.tie(from, lane ?? to, lane === undefined ? SHORT_EDGE_PULL : 1);
      if (lane !== undefined && this.pulls[lane].length === 1) this.tie(lane, to, 1);
    }
    this.onLeft = items.map(() => []);
    this.onRight = items.map(() => []);
    for (const row of rows) {
      for (let index = 1; index < row.length; ++index) {
        if (this.onLeft[row[index]].at(-1) === row[index - 1]) continue;
        this.onLeft[row[index]].push(row[index - 1]);
        this.onRight[row[index - 1]].push(row[index]);
      }
    }
    this.leftFirst = topologicalOrder(this.onRight);
  }

  private tie(first: number, second: number, strength: number): void {
    this.pulls[first].push({ item: second, strength });
    this.pulls[second].push({ item: first, strength });
  }

  private distance(first: number, second: number): number {
    const firstWidth = this.layering.items[first].width;
    const secondWidth = this.layering.items[second].width;
    return (firstWidth + secondWidth) / 2 + (firstWidth && secondWidth ? GAP_BETWEEN_NODES : GAP_BESIDE_LANE);
  }

  private leastX(item: number, xs = this.xs): number {
    let least = -Infinity;
    for (const other of this.onLeft[item]) least = Math.max(least, xs[other] + this.distance(item, other));
    return least;
  }

  private mostX(item: number, xs = this.xs): number {
    let most = Infinity;
    for (const other of this.onRight[item]) most = Math.min(most, xs[other] - this.distance(item, other));
    return most;
  }

  /** Packing all to the right of one line leaves no overlap, nor does packing to its left. So nor does their mean. */
  pack(): void {
    const right = this.xs.slice();
    const left = this.xs.slice();
    for (const item of this.leftFirst) right[item] = Math.max(0, this.leastX(item, right));
    for (const item of this.leftFirst.toReversed()) left[item] = Math.min(0, this.mostX(item, left));
    this.xs.set(right.map((x, item) => (x + left[item]) / 2));
  }

  /**
   * Moves each node to the median of those that pull it, as far as there is room. That makes edges upright.
   * Lanes lie close beside nodes, so they step aside meanwhile.
   */
  straighten(downwards: number[]): void {
    const isLane = (item: number): boolean => this.layering.items[item].width === 0;
    const lanes = this.leftFirst.filter(isLane);
    const leftLanes = lanes.filter((lane) => this.medianPull(lane) > this.xs[lane]);
    const rightLanes = lanes.filter((lane) => this.medianPull(lane) < this.xs[lane]).reverse();
    for (const lane of leftLanes) this.moveTowards(lane, this.xs[lane] - STEP_ASIDE);
    for (const lane of rightLanes) this.moveTowards(lane, this.xs[lane] + STEP_ASIDE);
    const nodes = downwards.filter((item) => !isLane(item));
    for (const items of [nodes, nodes, leftLanes.reverse(), rightLanes.reverse(), downwards]) {
      for (const item of items) this.moveTowards(item, this.medianPull(item));
    }
  }

  private moveTowards(item: number, x: number): void {
    this.xs[item] = Math.min(Math.max(x, this.leastX(item)), this.mostX(item));
  }

  private medianPull(item: number): number {
    const { xs } = this;
    const pulls = this.pulls[item];
    if (pulls.length === 2 && pulls[0].strength === pulls[1].strength) {
      // A link of a chain lines up with the one above it.
      const { items } = this.layering;
      const drop = items[pulls[1].item].firstLayer - items[pulls[0].item].firstLayer;
      if (drop !== 0) return xs[pulls[drop > 0 ? 0 : 1].item];
    }
    // In place, since they are mostly in order from the last time.
    pulls.sort(this.byX);
    let rest = 0;
    for (let index = 0; index < pulls.length; ++index) rest += pulls[index].strength / 2;
    for (let index = 0; index < pulls.length; ++index) {
      rest -= pulls[index].strength;
      if (rest < 0) return xs[pulls[index].item];
      if (rest === 0) return (xs[pulls[index].item] + xs[pulls[index + 1].item]) / 2;
    }
    return xs[item];
  }
}

/** The middle of each item. */
export function placeItems(layering: Layering, rows: number[][]): Float64Array {
  const placer = new Placer(layering, rows);
  const downwards: number[] = [];
  rows.forEach((row, layer) => {
    for (const item of row) if (layering.items[item].firstLayer === layer) downwards.push(item);
  });
  placer.pack();
  placer.straighten(downwards);
  return placer.xs;
}
