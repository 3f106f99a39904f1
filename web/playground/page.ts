// The parts of index.html that several files use.

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** An element without a text takes no room. */
export function showText(id: string, text: string): void {
  byId(id).textContent = text;
  byId(id).hidden = text === "";
}

/** It stays until the user closes it. An empty text does so too. */
export function showNotice(text: string): void {
  byId("notice").hidden = text === "";
  byId("notice-text").textContent = text;
}

/** Unlike a disabled button, it keeps the focus. */
export function setUsable(id: string, isUsable: boolean): void {
  byId(id).setAttribute("aria-disabled", String(!isUsable));
}

export function onPress(id: string, action: () => unknown): void {
  byId(id).addEventListener("click", () => {
    if (byId(id).getAttribute("aria-disabled") !== "true") action();
  });
}

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
