// A field that shows the function's name, and searches the sorted list of all.
import { element, handleKey } from "../dom";
import type { History } from "../history";
import type { Scene } from "../model/scene";
import { ChoiceList } from "../widgets/choice_list";
import { countOf, type Move, type Panel } from "./panel";

interface Entry {
  name: string;
  note: string;
}

function entriesOf({ functions, leftOut }: History): Entry[] {
  const entries = functions.map(({ name, versions }) => {
    if (!name.startsWith("@")) return { name, note: "" };
    const [first, last] = [versions[0].size, versions[versions.length - 1].size];
    return { name, note: `${first || "new"} → ${last || "removed"}` };
  });
  const order = new Intl.Collator("en", { numeric: true });
  return entries
    .concat(leftOut.map((name) => ({ name, note: "left out" })))
    .sort((first, second) => order.compare(first.name, second.name));
}

export class FunctionPicker implements Panel {
  readonly element: HTMLElement;
  private readonly field: HTMLInputElement;
  private readonly list: ChoiceList<Entry>;
  private readonly count = element("div", "caption");
  private readonly popup: HTMLElement;
  private scene?: Scene;
  private query = "";

  constructor(move: Move) {
    this.list = new ChoiceList({
      label: "Functions",
      className: "functions",
      rowHeight: 24,
      draw: ({ name, note }) =>
        element("div", { title: name }, element("span", "name", name), element("small", "", note)),
      choose: ({ name }) => move({ function: name }),
    });
    this.field = element("input", {
      type: "text",
      role: "combobox",
      "aria-autocomplete": "list",
      "aria-controls": this.list.element.id,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
      placeholder: "Search",
    });
    this.list.element.tabIndex = -1;
    this.popup = element("div", "popup", this.count, this.list.element);
    this.element = element("div", "picker", element("label", "", "Function ", this.field), this.popup);
    this.close();

    this.field.addEventListener("focus", () => this.field.select());
    this.field.addEventListener("click", () => this.popup.hidden && this.open(""));
    this.field.addEventListener("input", () => this.open(this.field.value));
    this.field.addEventListener("blur", () => this.close());
    this.field.addEventListener("keydown", (event) => this.onKey(event));
    // The field keeps the focus.
    this.popup.addEventListener("mousedown", (event) => event.preventDefault());
    this.list.element.addEventListener("click", () => this.close());
  }

  focus(): void {
    this.field.focus();
    this.open("");
  }

  show(scene: Scene): void {
    const isNewHistory = scene.history !== this.scene?.history;
    this.scene = scene;
    if (this.query === "") this.showName();
    if (isNewHistory && !this.popup.hidden) this.open(this.query);
  }

  private onKey(event: KeyboardEvent): void {
    const moveBy = (distance: number): void => {
      if (this.popup.hidden) this.open("");
      this.list.moveBy(distance);
      this.announce();
    };
    const accept = (): void => {
      if (this.popup.hidden) return this.open("");
      this.list.moveBy(0);
      this.close();
    };
    handleKey(event, {
      ArrowUp: () => moveBy(-1),
      ArrowDown: () => moveBy(1),
      Enter: accept,
      Escape: () => this.close(),
    });
  }

  private open(query: string): void {
    if (!this.scene) return;
    this.query = query;
    const all = entriesOf(this.scene.history);
    const wanted = query.trim().toLowerCase();
    const items = all.filter(({ name }) => name.toLowerCase().includes(wanted));
    const isCurrent = ({ name }: Entry): boolean =>
      wanted === "" ? name === this.scene?.subject.name : [wanted, `@${wanted}`].includes(name.toLowerCase());
    const total = countOf(all.filter(({ name }) => name.startsWith("@")).length, "function");
    this.count.textContent = wanted === "" ? total : `${items.length} of ${total}`;
    this.popup.hidden = false;
    this.field.setAttribute("aria-expanded", "true");
    this.list.show({
      items,
      current: items.findIndex(isCurrent),
      empty: "No name has that in it.",
      keepsScroll: false,
    });
    this.announce();
  }

  private close(): void {
    this.query = "";
    this.popup.hidden = true;
    this.field.setAttribute("aria-expanded", "false");
    this.field.removeAttribute("aria-activedescendant");
    this.showName();
  }

  /** Selected, so that typing starts a search. */
  private showName(): void {
    this.field.value = this.scene?.subject.name ?? "";
    if (document.activeElement === this.field) this.field.select();
  }

  private announce(): void {
    const id = this.list.element.getAttribute("aria-activedescendant");
    if (id) this.field.setAttribute("aria-activedescendant", id);
    else this.field.removeAttribute("aria-activedescendant");
  }
}
