// What the panels share.
import { element } from "../dom";
import type { Scene, SourcePlace } from "../model/scene";
import type { Position } from "../position";
import { tokenize } from "../tokens";

/** Changes some parts of the position. The viewer then shows every panel the new one. */
export type Move = (changes: Position) => void;

export interface Panel {
  readonly element: HTMLElement;
  /** Removes what the `show` that follows would replace, for another function. */
  clear?(): void;
  show(scene: Scene, position: Position): void;
}

const NUMBERS = new Intl.NumberFormat("en");

/** "1 block", "2 blocks". */
export function countOf(count: number, noun: string): string {
  return `${NUMBERS.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** `sum.c:7`, without folders. */
export function shortName({ name }: SourcePlace): string {
  return name.replace(/^.*[/\\]/, "");
}

/** As in "sum.c:3:10 in square, inlined at sum.c:7:14 in main". */
export function describePlaces(places: SourcePlace[]): string {
  const describe = (place: SourcePlace): string =>
    shortName(place) + (place.column ? `:${place.column}` : "") + (place.scope ? ` in ${place.scope}` : "");
  return places.map(describe).join(", inlined at ");
}

/** A line of IR in colour. Each value, block and global has its name in `data-value`. */
export function colour(line: string): HTMLElement {
  const code = element("code");
  let end = 0;
  for (const { kind, start, text } of tokenize(line)) {
    const token = element("span", `ir-${kind}`, text);
    if (kind === "label") token.dataset.value = `%${text}`;
    if (kind === "local" || kind === "global") token.dataset.value = text;
    if (end < start) code.append(line.slice(end, start));
    code.append(token);
    end = start + text.length;
  }
  code.append(line.slice(end));
  return code;
}
