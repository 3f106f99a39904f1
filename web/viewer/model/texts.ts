// Puts a function's texts together from their patterns and names, each when it is first needed.
import type { FunctionHistory } from "../history";
import { type Role, roleOf } from "./syntax";

export class Texts {
  /** Of each pattern, what stands between its names. */
  private readonly pieces: string[][];
  private readonly roles: Role[];
  /** As in the history, but with each name's own index. */
  private readonly numbers: Int32Array;
  private readonly starts: number[] = [];
  private readonly made: (string | undefined)[];

  constructor(private readonly subject: FunctionHistory) {
    this.pieces = subject.patterns.map((pattern) => {
      const pieces = pattern
        .split("%")
        .map((piece, index, all) => (index + 1 < all.length ? `${piece}%` : piece));
      return pattern.startsWith(":") ? ["", ...pieces] : pieces;
    });
    this.roles = subject.patterns.map(roleOf);
    this.numbers = new Int32Array(subject.texts);
    for (let at = 0, name = 0; at < this.numbers.length;) {
      this.starts.push(at);
      const end = at + this.pieces[this.numbers[at]].length;
      for (++at; at < end; ++at) this.numbers[at] = name += this.numbers[at];
    }
    this.made = new Array(this.starts.length);
  }

  at(index: number): string {
    return (this.made[index] ??= this.make(this.starts[index]));
  }

  roleAt(index: number): Role {
    return this.roles[this.numbers[this.starts[index]]];
  }

  private make(start: number): string {
    const pieces = this.pieces[this.numbers[start]];
    const parts = [pieces[0]];
    for (let at = 1; at < pieces.length; ++at)
      parts.push(this.subject.names[this.numbers[start + at]], pieces[at]);
    return parts.join("");
  }
}

const unpacked = new WeakMap<FunctionHistory, Texts>();

export function textsOf(subject: FunctionHistory): Texts {
  const texts = unpacked.get(subject) ?? new Texts(subject);
  unpacked.set(subject, texts);
  return texts;
}
