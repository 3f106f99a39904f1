// Gives each item its x. Edges pull items into line, and the neighbours in a layer push them apart.
import { type Layering, topologicalOrder } from "./graph";

const GAP_BETWEEN_NODES = 16;
const GAP_BESIDE_LANE = 12;
// A short edge pulls harder than one through a lane, which has to bend anyway.
const SHORT_EDGE_PULL = 4;
// More rounds make no difference that can be seen.
const PULLING_ROUNDS = 8;
const STRAIGHTENING_ROUNDS = 2;

interface Pull {
  item: number;
  strength: number;
}

class Placer {
  readonly xs: Float64Array;
  private readonly pulls: Pull[][];
  private readonly onLeft: number[][];
  private readonly onRight: number[][];
  /** Those further left first. */
  private readonly neighbours: { first: number; second: number; distance: number }[] = [];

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
    for (const first of topologicalOrder(this.onRight)) {
      for (const second of this.onRight[first]) {
        this.neighbours.push({ first, second, distance: this.distance(first, second) });
      }
    }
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

  private leastX(item: number): number {
    let least = -Infinity;
    for (const other of this.onLeft[item])
      least = Math.max(least, this.xs[other] + this.distance(item, other));
    return least;
  }

  private mostX(item: number): number {
    let most = Infinity;
    for (const other of this.onRight[item])
      most = Math.min(most, this.xs[other] - this.distance(item, other));
    return most;
  }

  /** Moves each item to the mean of those that pull it, even onto another. */
  pull(order: number[]): void {
    for (const item of order) {
      let sum = 0;
      let strengths = 0;
      for (const pull of this.pulls[item]) {
        sum += this.xs[pull.item] * pull.strength;
        strengths += pull.strength;
      }
      if (strengths > 0) this.xs[item] = sum / strengths;
    }
  }

  /** Pushing everything to the right leaves no overlap, and so does pushing left. Then so does their mean. */
  separate(): void {
    const right = this.xs.slice();
    const left = this.xs.slice();
    const { neighbours } = this;
    for (const { first, second, distance } of neighbours) {
      right[second] = Math.max(right[second], right[first] + distance);
    }
    for (let index = neighbours.length - 1; index >= 0; --index) {
      const { first, second, distance } = neighbours[index];
      left[first] = Math.min(left[first], left[second] - distance);
    }
    for (let item = 0; item < this.xs.length; ++item) this.xs[item] = (left[item] + right[item]) / 2;
  }

  /** Moves each item to the median of those that pull it, as far as there is room. That makes edges upright. */
  straighten(order: number[]): void {
    for (const item of order) {
      const x = Math.max(this.medianPull(item), this.leastX(item));
      this.xs[item] = Math.min(x, this.mostX(item));
    }
  }

  private medianPull(item: number): number {
    const layerOf = (pull: Pull): number => this.layering.items[pull.item].firstLayer;
    const [first, second, third] = this.pulls[item];
    // A link of a chain lines up with the one above it.
    if (second && !third && first.strength === second.strength && layerOf(first) !== layerOf(second)) {
      return this.xs[layerOf(first) < layerOf(second) ? first.item : second.item];
    }
    const pulls = this.pulls[item].toSorted((left, right) => this.xs[left.item] - this.xs[right.item]);
    let rest = pulls.reduce((sum, { strength }) => sum + strength, 0) / 2;
    for (const [index, pull] of pulls.entries()) {
      rest -= pull.strength;
      if (rest < 0) return this.xs[pull.item];
      if (rest === 0) return (this.xs[pull.item] + this.xs[pulls[index + 1].item]) / 2;
    }
    return this.xs[item];
  }
}

/** The middle of each item. */
export function placeItems(layering: Layering, rows: number[][]): Float64Array {
  const placer = new Placer(layering, rows);
  const downwards = rows.flatMap((row, layer) =>
    row.filter((item) => layering.items[item].firstLayer === layer),
  );
  const upwards = downwards.toReversed();
  placer.separate();
  for (let round = 0; round < PULLING_ROUNDS; ++round) {
    placer.pull(round % 2 === 0 ? downwards : upwards);
    placer.separate();
  }
  for (let round = 0; round < STRAIGHTENING_ROUNDS; ++round) placer.straighten(downwards);
  return placer.xs;
}
