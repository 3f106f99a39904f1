// The keys, and what the history includes and leaves out.
import { element, handleKey } from "../dom";
import type { History, SourceFile } from "../history";
import { countOf } from "./panel";

const KEYS: [keys: string[], meaning: string][] = [
  [["↑", "↓"], "The step before or after"],
  [["←", "→"], "The step before or after that is not idle"],
  [["[", "]"], "The same, also where the arrows move among values, blocks or buttons"],
  [["p", "n"], "The previous or next change in the diff"],
  [["/"], "Search the functions"],
  [["d"], "Go to the diff"],
  [["Tab"], "From the diff or a graph, go to its values or blocks. Arrows then move, and Enter chooses"],
  [["Esc"], "Leave the values or blocks, or stop following a value"],
  [["+", "−", "0"], "In a graph: zoom in, out, or to fit. Shift and the arrows pan"],
];

function disclosure(className: string, title: string, contents: HTMLElement): HTMLElement {
  const summary = element("summary", "", title);
  const popup = element("div", { class: "popup", tabindex: 0, role: "group", "aria-label": title }, contents);
  const details = element("details", className, summary, popup);
  const close = (): void => {
    details.open = false;
    summary.focus();
  };
  details.addEventListener("keydown", (event) => details.open && handleKey(event, { Escape: close }));
  details.addEventListener("focusout", (event) => {
    if (!details.contains(event.relatedTarget as Node | null)) details.open = false;
  });
  return details;
}

function listOf(items: (string | Node)[][]): HTMLElement {
  const list = element("ul");
  for (const item of items) list.append(element("li", "", ...item));
  return list;
}

function describeSources(sources: SourceFile[]): HTMLElement {
  const included = sources.filter(({ text }) => text !== undefined).length;
  const missing = included < sources.length ? `, lacks ${sources.length - included}` : "";
  const items = sources.map(({ path, text, problem }) => {
    const state =
      text === undefined ? ` is not included: ${problem}` : ` is included${problem ? `; ${problem}` : ""}`;
    return [element("code", "", path), state];
  });
  return disclosure("sources", `Includes ${countOf(included, "source file")}${missing}`, listOf(items));
}

function describeLeftOut(names: string[]): HTMLElement {
  const advice = element(
    "p",
    "",
    "There was no room for these. Choose functions with -filter-print-funcs=a,b.",
  );
  const list = listOf(names.map((name) => [element("code", "", name)]));
  return disclosure(
    "left-out",
    `Leaves out ${countOf(names.length, "function")}`,
    element("div", "", advice, list),
  );
}

export class Footer {
  readonly element: HTMLElement;
  private readonly keys: HTMLElement;

  constructor() {
    const items = KEYS.map(([keys, meaning]) => [
      ...keys.flatMap((key) => [element("kbd", "", key), " "]),
      meaning,
    ]);
    this.keys = disclosure("keys", "Keys", listOf(items));
    this.element = element("div", "footer", this.keys);
  }

  show({ sources, leftOut }: History): void {
    while (this.keys.nextSibling) this.keys.nextSibling.remove();
    if (sources.length > 0) this.element.append(describeSources(sources));
    if (leftOut.length > 0) this.element.append(describeLeftOut(leftOut));
  }
}
