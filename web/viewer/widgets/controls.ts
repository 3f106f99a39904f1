// Rows of buttons that are one stop for Tab, and choices that are remembered.
import { button, element, handleKey, newId } from "../dom";
import { recall, remember } from "../storage";

function makeTabStop(buttons: HTMLElement[], stop: HTMLElement): void {
  for (const each of buttons) each.tabIndex = each === stop ? 0 : -1;
}

/** Left and right go from one button to the next. */
export function buttonRow(role: "toolbar" | "tablist", label: string, buttons: HTMLElement[]): HTMLElement {
  const row = element("div", { role, class: role, "aria-label": label }, ...buttons);
  makeTabStop(buttons, buttons[0]);
  const moveBy = (distance: number): void => {
    const shown = buttons.filter((each) => !each.hidden);
    const next = shown.at((shown.indexOf(document.activeElement as HTMLElement) + distance) % shown.length);
    if (!next) return;
    makeTabStop(buttons, next);
    next.focus();
    if (role === "tablist") next.click();
  };
  row.addEventListener("keydown", (event) => {
    handleKey(event, { ArrowLeft: () => moveBy(-1), ArrowRight: () => moveBy(1) });
  });
  // The button that was the stop might be hidden by the time the focus returns.
  if (role === "toolbar") {
    row.addEventListener("focusout", ({ relatedTarget }) => {
      if (!row.contains(relatedTarget as Node | null)) makeTabStop(buttons, buttons[0]);
    });
  }
  // After a click, left and right should still go through the passes. The viewer itself then has the focus.
  row.addEventListener("click", (event) => {
    if (event.detail > 0) row.closest<HTMLElement>(".viewer")?.focus({ preventScroll: true });
  });
  return row;
}

/** A button that stays pressed, also after a reload. */
export class Toggle {
  readonly element: HTMLButtonElement;

  constructor(
    text: string,
    private readonly key: string,
    private readonly usual: boolean,
    private readonly onChange: () => void,
  ) {
    this.element = button(text, () => this.flip(), { "data-toggle": key });
    this.restore();
    // Back may bring a page out of the browser's cache, after another page has changed the choice.
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      this.restore();
      onChange();
    });
  }

  get isOn(): boolean {
    return this.element.getAttribute("aria-pressed") === "true";
  }

  private flip(): void {
    remember(this.key, String(!this.isOn));
    this.element.setAttribute("aria-pressed", String(!this.isOn));
    this.onChange();
  }

  private restore(): void {
    const isOn = (recall(this.key) ?? String(this.usual)) === "true";
    this.element.setAttribute("aria-pressed", String(isOn));
  }
}

/** A panel that shows one of several elements. */
export class Tabs<Name extends string> {
  readonly element: HTMLElement;
  private readonly tabs = new Map<Name, { tab: HTMLElement; page: HTMLElement; count: HTMLElement }>();

  constructor(
    label: string,
    titles: Record<Name, string>,
    contents: Record<Name, { element: HTMLElement }>,
    choose: (name: Name) => void,
  ) {
    const names = Object.keys(titles) as Name[];
    for (const name of names) {
      const id = newId();
      const count = element("span", "count");
      const tab = button(titles[name], () => choose(name), { id, role: "tab", "data-tab": name });
      tab.append(count);
      const page = element("div", { role: "tabpanel", "aria-labelledby": id }, contents[name].element);
      this.tabs.set(name, { tab, page, count });
    }
    const all = [...this.tabs.values()];
    const row = buttonRow(
      "tablist",
      label,
      all.map(({ tab }) => tab),
    );
    this.element = element(
      "section",
      { class: "panel", "aria-label": label },
      row,
      ...all.map(({ page }) => page),
    );
    this.select(names[0]);
  }

  select(chosen: Name): void {
    for (const [name, { tab, page }] of this.tabs) {
      tab.setAttribute("aria-selected", String(name === chosen));
      tab.tabIndex = name === chosen ? 0 : -1;
      page.hidden = name !== chosen;
    }
  }

  setCount(name: Name, count: number): void {
    this.tabs.get(name)?.count.replaceChildren(count === 0 ? "" : ` ${count}`);
  }
}
