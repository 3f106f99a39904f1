// Draws the rows of the diff.
import { classes, element } from "../dom";
import type { Row } from "../model/rows";
import type { Scene } from "../model/scene";
import { isHeading, labelOf } from "../model/syntax";
import { colour, countOf, describePlaces } from "./panel";

/** What the arrow keys can reach in a row. */
export const STOP = "[role=button]";

const SIGNS = { kept: "", removed: "−", added: "+" };

function makeStop(stop: HTMLElement): HTMLElement {
  stop.tabIndex = -1;
  stop.setAttribute("role", "button");
  return stop;
}

function drawOrigin(scene: Scene, place: number): HTMLElement {
  const places = scene.placesOf(place);
  if (places.length === 0) return element("span", "origin");
  const attributes = {
    class: classes({ origin: true, inlined: places.length > 1 }),
    title: describePlaces(places),
  };
  return makeStop(element("span", attributes, String(places[0].line)));
}

function drawLine(scene: Scene, index: number | undefined, isChanged: boolean): HTMLElement {
  if (index === undefined) return element("div", "line filler");
  const { text, place } = scene.diff[index];
  const kind = isChanged ? scene.diff[index].kind : "kept";
  const code = colour(text);
  for (const name of code.querySelectorAll<HTMLElement>("[data-value]")) {
    const isAssigned = name === code.firstElementChild && name.nextSibling?.textContent?.startsWith(" = ");
    if (isAssigned || name.matches(".ir-label") || isHeading(text)) name.classList.add("definition");
    makeStop(name);
  }
  const sign = element("span", "sign", SIGNS[kind]);
  return element("div", { class: `line ${kind}`, "data-line": index }, drawOrigin(scene, place), sign, code);
}

function drawFold(scene: Scene, rows: Row[]): HTMLElement {
  const labelOfRow = (row: Row): string | undefined => labelOf(scene.diff[row.after ?? 0].text);
  const last = rows.findLast(labelOfRow);
  const into = last ? `, down into ${labelOfRow(last)}` : "";
  return makeStop(element("div", "fold", `Show ${countOf(rows.length, "unchanged line")}${into}`));
}

export function drawRow(scene: Scene, row: Row, hasTwoColumns: boolean): HTMLElement {
  if (row.folded) return element("div", "row", drawFold(scene, row.folded));
  const lines = hasTwoColumns ? [row.before, row.after] : [row.after ?? row.before];
  return element("div", "row", ...lines.map((line) => drawLine(scene, line, row.isChanged)));
}
