// One function at one step. What the panels need of it is worked out when the first of them asks.
import { type FunctionHistory, type History, NONE } from "../history";
import { diffOf, type Line } from "./diff";
import { DominatorTree } from "./dominators";
import { type Block, blocksOf } from "./flow";
import { type Liveness, livenessOf } from "./liveness";
import { type Loops, loopsOf } from "./loops";
import type { Step } from "./steps";
import { definitionOf, isHeading, namesOn } from "./syntax";
import { textsOf } from "./texts";

export interface SourcePlace {
  /** The index of the file. */
  source: number;
  /** As in `sum.c:7`. */
  name: string;
  line: number;
  column: number;
  scope: string;
}

export interface Occurrence {
  line: number;
  isDefinition: boolean;
  isRemoved: boolean;
}

function once<Result>(compute: () => Result): () => Result {
  let result: Result | undefined;
  return () => (result ??= compute());
}

export class Scene {
  readonly diff: Line[];
  readonly blocks = once((): Block[] => blocksOf(this.diff));
  readonly dominators = once((): DominatorTree => new DominatorTree(this.blocks()));
  readonly loops = once((): Loops => loopsOf(this.blocks(), this.dominators()));
  readonly liveness = once((): Liveness[] => livenessOf(this.subject, this.diff, this.blocks()));
  private followed?: { name: string; occurrences: Occurrence[] };

  constructor(
    readonly history: History,
    readonly subject: FunctionHistory,
    readonly steps: Step[],
    readonly step: Step,
  ) {
    this.diff = diffOf(subject, step);
  }

  /** The other scene may be of an earlier history. If so, a panel stays scrolled as it is. */
  isAtSameStepAs(other?: Scene): boolean {
    return this.subject.name === other?.subject.name && this.step.index === other.step.index;
  }

  /** The place itself, and then each call at which it was inlined. */
  placesOf(place: number): SourcePlace[] {
    const chain: SourcePlace[] = [];
    while (place !== NONE) {
      const [source, line, column, scope, inlinedAt] = this.subject.places[place];
      const name = `${this.history.sources[source].name}:${line}`;
      chain.push({ source, name, line, column, scope: textsOf(this.subject).at(scope) });
      place = inlinedAt;
    }
    return chain;
  }

  /** The lines of the diff that come from a line of the source, or were inlined there. */
  linesFrom(sourceLine: string): number[] {
    const isFromThere: boolean[] = [];
    // A call's place comes before those that were inlined at it.
    for (const [source, line, , , inlinedAt] of this.subject.places) {
      const isHere = `${this.history.sources[source].name}:${line}` === sourceLine;
      isFromThere.push(isHere || isFromThere[inlinedAt] === true);
    }
    return this.diff.flatMap(({ role, place }, line) =>
      isFromThere[place] && role !== "record" ? line : [],
    );
  }

  /** Where a value, block or global is defined and used. Debug records are no uses. */
  occurrencesOf(name: string): Occurrence[] {
    if (this.followed?.name === name) return this.followed.occurrences;
    const occurrences: Occurrence[] = [];
    const bare = name.slice(1);
    this.diff.forEach(({ kind, role }, line) => {
      const text = role === "record" ? "" : this.diff[line].text;
      if (!text.includes(bare)) return;
      const isNamed = text.includes(name) && namesOn(text).includes(name);
      const isDefinition = definitionOf(text) === name || (isNamed && isHeading(text));
      if (isNamed || isDefinition) occurrences.push({ line, isDefinition, isRemoved: kind === "removed" });
    });
    this.followed = { name, occurrences };
    return occurrences;
  }
}
