// The menu of the examples, and of the drafts that the browser has kept.
import { element } from "../viewer/dom";
import { EXAMPLES } from "./examples";
import { byId, showNotice } from "./page";
import type { Playground } from "./playground";
import { forgetDrafts, readDrafts, type Work } from "./storage";

// A name may come from a link.
const LONGEST_NAME = 40;

function titleOf({ state, time }: Work): string {
  const when = new Date(time ?? 0).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${state.name.slice(0, LONGEST_NAME)}, ${when}`;
}

export function setUpWorkMenu(playground: Playground): void {
  const menu = byId<HTMLSelectElement>("works");
  const forget = element("option", {}, "Forget all drafts…");
  const works = new Map<HTMLOptionElement, Work>();
  const optionFor = (title: string, work: Work): HTMLOptionElement => {
    const option = element("option", {}, title);
    works.set(option, work);
    return option;
  };

  // Only when the menu is about to be used: reading all drafts takes time, and other tabs write them too.
  const fill = (): void => {
    playground.keeper.store();
    const drafts = readDrafts();
    works.clear();
    byId("examples").replaceChildren(
      ...EXAMPLES.map(({ title, state }) => optionFor(title, { state, time: null })),
    );
    byId("drafts").replaceChildren(...drafts.map((draft) => optionFor(titleOf(draft), draft)), forget);
    byId("drafts").hidden = forget.disabled = drafts.length === 0;
    menu.selectedIndex = 0;
  };
  fill();
  menu.addEventListener("focus", fill);
  menu.addEventListener("blur", () => (menu.selectedIndex = 0));
  menu.addEventListener("change", () => {
    showNotice("");
    const work = works.get(menu.selectedOptions[0]);
    if (work) return playground.open(work, true);
    if (confirm("Remove all drafts from this browser?")) forgetDrafts();
    fill();
  });
}
