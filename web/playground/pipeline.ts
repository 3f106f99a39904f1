// The pipeline picker. Its names come from miniopt's own list.
import { element } from "../viewer/dom";
import { byId } from "./page";
import type { Store } from "./state";

/**
 * Takes passes as on the command line too, as in `-mem2reg -dce`. Whatever the text is, it becomes the value
 * of one option, so it can never be another.
 */
export function passesOption(text: string): string {
  const list = text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/(^|\s)-+(passes=)?|['"]/g, "$1")
    .replace(/ ?([,(<;]) ?| (?=[)>])/g, "$1")
    .split(/[ ,]+/);
  return `--passes=${list.filter(Boolean).join(",")}`;
}

interface Entry {
  name: string;
  summary: string;
}

/** The rows under a heading of `--print-passes`. */
function entriesUnder(heading: string, listing: string): Entry[] {
  const section = listing.split("\n\n").find((part) => part.startsWith(heading)) ?? "";
  const rows = section.matchAll(/^ {2}(\S+) +(.*?)(?: \((?:also|parameters):.*)?$/gm);
  return Array.from(rows, ([, name, summary]) => ({ name, summary }));
}

function optionFor({ name, summary }: Entry): HTMLOptionElement {
  return element("option", { value: name }, `${name}: ${summary}`);
}

export class PipelinePicker {
  private readonly pipelines = byId<HTMLSelectElement>("pipelines");
  private readonly field = byId<HTMLInputElement>("passes");
  private readonly passes = byId<HTMLSelectElement>("pass-list");

  constructor(private readonly store: Store) {
    this.field.addEventListener("input", () => this.choose(this.field.value));
    this.pipelines.addEventListener("change", () => this.choose(this.pipelines.value));
    // Not on "change": the arrow keys would add each pass that they go by.
    byId("add-pass").addEventListener("click", () => {
      const before = store.state.passes.trim();
      this.choose(before === "" ? this.passes.value : `${before},${this.passes.value}`);
    });
  }

  list(listing: string): void {
    this.pipelines.append(...entriesUnder("Pipelines:", listing).map(optionFor));
    this.passes.replaceChildren(...entriesUnder("Passes:", listing).map(optionFor));
    this.reset();
  }

  reset(): void {
    const passes = this.store.state.passes;
    if (this.field.value !== passes) this.field.value = passes;
    this.pipelines.value = passesOption(passes).slice("--passes=".length);
    if (this.pipelines.selectedIndex < 0) this.pipelines.selectedIndex = 0;
  }

  private choose(passes: string): void {
    this.store.change({ passes });
    this.reset();
  }
}
