// Gives each item its x. The layers are packed tightly around the middle, and then edges pull items into line.
// Hot loops avoid `for…of`, which is several times slower until the browser has optimized the code.
import { type Layering, type Route, topologicalOrder } from "./graph";

const GAP_BETWEEN_NODES = 16;
const GAP_BESIDE_LANE = 12;
// A short edge pulls harder than one through a lane, which has to bend anyway.
const SHORT_EDGE_PULL = 4;
// About half of a box.
const STEP_ASIDE = 50;
// Sorting by insertion would take quadratic time for a huge switch.
const MOST_PULLS_INSERTED = 16;

interface Pull {
  item: number;
  strength: number;
}

class Placer {
  readonly xs: Float64Array;
  private readonly widths: Float64Array;
  private readonly pulls: Pull[][];
  private readonly onLeft: number[][];
  private readonly onRight: number[][];
  private readonly leftFirst: number[];

  constructor(
    private readonly layering: Layering,
    rows: number[][],
  ) {
    const { items, routes } = layering;
    this.xs = new Float64Array(items.length);
    this.widths = new Float64Array(items.map(({ width }) => width));
    this.pulls = items.map(() => []);
    routes.forEach((leaving) => leaving.forEach((route) => this.tieAlong(route)));
    this.onLeft = items.map(() => []);
    this.onRight = items.map(() => []);
    rows.forEach((row) => this.noteNeighbours(row));
    this.leftFirst = topologicalOrder(this.onRight);
  }

  private noteNeighbours(row: number[]): void {
    for (let index = 1; index < row.length; ++index) {
      if (this.onLeft[row[index]].includes(row[index - 1], -1)) continue;
      this.onLeft[row[index]].push(row[index - 1]);
      this.onRight[row[index - 1]].push(row[index]);
    }
  }

  private tieAlong({ from, to, lane }: Route): void {
    this.tie(from, lane ?? to, lane === undefined ? SHORT_EDGE_PULL : 1);
    if (lane !== undefined && this.pulls[lane].length === 1) this.tie(lane, to, 1);
  }

  private tie(first: number, second: number, strength: number): void {
    this.pulls[first].push({ item: second, strength });
    this.pulls[second].push({ item: first, strength });
  }

  private distance(first: number, second: number): number {
    const firstWidth = this.widths[first];
    const secondWidth = this.widths[second];
    return (firstWidth + secondWidth) / 2 + (firstWidth && secondWidth ? GAP_BETWEEN_NODES : GAP_BESIDE_LANE);
  }

  private leastX(item: number, xs = this.xs): number {
    let least = -Infinity;
    const others = this.onLeft[item];
    for (let at = 0; at < others.length; ++at)
      least = Math.max(least, xs[others[at]] + this.distance(item, others[at]));
    return least;
  }

  private mostX(item: number, xs = this.xs): number {
    let most = Infinity;
    const others = this.onRight[item];
    for (let at = 0; at < others.length; ++at)
      most = Math.min(most, xs[others[at]] - this.distance(item, others[at]));
    return most;
  }

  /** Packing all to the right of one line leaves no overlap, nor does packing to its left. So nor does their mean. */
  pack(): void {
    const right = this.xs.slice();
    const left = this.xs.slice();
    this.leftFirst.forEach((item) => (right[item] = Math.max(0, this.leastX(item, right))));
    this.leftFirst.toReversed().forEach((item) => (left[item] = Math.min(0, this.mostX(item, left))));
    this.xs.set(right.map((x, item) => (x + left[item]) / 2));
  }

  /**
   * Moves each node to the median of those that pull it, as far as there is room. That makes edges upright.
   * Lanes lie close beside nodes, so they step aside meanwhile.
   */
  straighten(downwards: number[]): void {
    const isLane = (item: number): boolean => this.widths[item] === 0;
    const lanes = this.leftFirst.filter(isLane);
    const leftLanes = lanes.filter((lane) => this.medianPull(lane) > this.xs[lane]);
    const rightLanes = lanes.filter((lane) => this.medianPull(lane) < this.xs[lane]).reverse();
    for (const lane of leftLanes) this.moveTowards(lane, this.xs[lane] - STEP_ASIDE);
    for (const lane of rightLanes) this.moveTowards(lane, this.xs[lane] + STEP_ASIDE);
    const nodes = downwards.filter((item) => !isLane(item));
    for (const items of [nodes, nodes, leftLanes.reverse(), rightLanes.reverse(), downwards]) {
      items.forEach((item) => this.moveTowards(item, this.medianPull(item)));
    }
  }

  private moveTowards(item: number, x: number): void {
    this.xs[item] = Math.min(Math.max(x, this.leastX(item)), this.mostX(item));
  }

  /** Most items have two or three, in order from the last time. For those, `sort` takes too long to start. */
  private sortByX(pulls: Pull[]): void {
    if (pulls.length > MOST_PULLS_INSERTED) {
      pulls.sort((left, right) => this.xs[left.item] - this.xs[right.item]);
      return;
    }
    for (let next = 1; next < pulls.length; ++next) {
      const pull = pulls[next];
      let at = next;
      for (; at > 0 && this.xs[pulls[at - 1].item] > this.xs[pull.item]; --at) pulls[at] = pulls[at - 1];
      pulls[at] = pull;
    }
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
    this.sortByX(pulls);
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
  const downwards = rows.flatMap((row, layer) =>
    row.filter((item) => layering.items[item].firstLayer === layer),
  );
  placer.pack();
  placer.straighten(downwards);
  return placer.xs;
}
