// A long list from which one item is chosen, by a click or the arrow keys. It is one stop for Tab, and the
// focus stays on the list itself, so new items do not disturb it.
import { element, handleKey, newId, targetOf } from "../dom";
import { NONE } from "../history";
import { LongList } from "./long_list";

interface Options<Item> {
  label: string;
  className: string;
  rowHeight: number;
  draw(item: Item, index: number): HTMLElement;
  choose(item: Item, index: number): void;
}

interface Contents<Item> {
  items: Item[];
  /** An index, or NONE. */
  current: number;
  /** What to say if there are no items. */
  empty: string;
  /** Otherwise it scrolls to `start`, or to the current item, or to the top. */
  keepsScroll: boolean;
  start?: number;
}

export class ChoiceList<Item> {
  readonly element: HTMLElement;
  private readonly list: LongList;
  private items: Item[] = [];
  private current = NONE;

  constructor(private readonly options: Options<Item>) {
    const attributes = {
      id: newId(),
      role: "listbox",
      "aria-label": options.label,
      class: options.className,
    };
    this.list = new LongList(attributes, options.rowHeight, () => this.announce());
    this.element = this.list.element;
    this.element.addEventListener("click", (event) => {
      const index = targetOf(event, "[data-index]")?.dataset.index;
      if (index !== undefined) this.choose(Number(index));
    });
    this.element.addEventListener("keydown", (event) =>
      handleKey(event, {
        ArrowUp: () => this.moveBy(-1),
        ArrowDown: () => this.moveBy(1),
        PageUp: () => this.moveBy(-this.list.rowsInView),
        PageDown: () => this.moveBy(this.list.rowsInView),
        Home: () => this.choose(0),
        End: () => this.choose(this.items.length - 1),
        Enter: () => this.moveBy(0),
        " ": () => this.moveBy(0),
      }),
    );
  }

  show({ items, current, empty, keepsScroll, start }: Contents<Item>): void {
    const hasMoved = current !== this.current;
    this.items = items;
    this.current = current;
    if (items.length === 0) {
      const note = element("div", { class: "empty", role: "option", "aria-disabled": true }, empty);
      return this.list.setRows(1, () => note, 0);
    }
    const wanted = keepsScroll ? "stay" : Math.max(0, current === NONE ? (start ?? 0) : current);
    this.list.setRows(items.length, (index) => this.drawOption(index), wanted);
    if (keepsScroll && hasMoved && current !== NONE) this.list.reveal(current);
  }

  /** Until the next `show`. */
  clear(): void {
    this.list.clear();
  }

  /** Among the same items. */
  setCurrent(index: number): void {
    this.list.row(this.current)?.setAttribute("aria-selected", "false");
    this.current = index;
    this.list.reveal(index);
    this.list.row(index)?.setAttribute("aria-selected", "true");
    this.announce();
  }

  /** With nothing chosen yet, any move chooses the first item in view. */
  moveBy(distance: number): void {
    if (this.current === NONE) return this.choose(this.list.rowAtTop()[0]);
    this.choose(Math.max(0, Math.min(this.items.length - 1, this.current + distance)));
  }

  private choose(index: number): void {
    if (!(index in this.items)) return;
    this.setCurrent(index);
    this.options.choose(this.items[index], index);
  }

  private drawOption(index: number): HTMLElement {
    const option = this.options.draw(this.items[index], index);
    option.id = `${this.element.id}-${index}`;
    option.dataset.index = String(index);
    option.setAttribute("role", "option");
    option.setAttribute("aria-selected", String(index === this.current));
    option.setAttribute("aria-posinset", String(index + 1));
    option.setAttribute("aria-setsize", String(this.items.length));
    return option;
  }

  private announce(): void {
    const id = this.list.row(this.current)?.id;
    if (id) this.element.setAttribute("aria-activedescendant", id);
    else this.element.removeAttribute("aria-activedescendant");
  }
}
