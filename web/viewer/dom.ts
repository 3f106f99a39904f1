// Makes elements. Text from the input enters the page only through these, and so only as text.

type Attributes = Record<string, string | number | boolean | undefined>;
type Child = Node | string;

function complete<Made extends Element>(made: Made, attributes: Attributes, children: Child[]): Made {
  for (const name in attributes) {
    if (attributes[name] !== undefined) made.setAttribute(name, String(attributes[name]));
  }
  if (children.length > 0) made.append(...children);
  return made;
}

/** A string in place of the attributes is the class. An attribute that is undefined is left out. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const all = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  return complete(document.createElement(tag), all, children);
}

export function shape<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return complete(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(text: string, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, text);
  made.addEventListener("click", onClick);
  return made;
}

/** The names whose conditions hold, as the value of a class attribute. */
export function classes(conditions: Record<string, boolean>): string {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/** The nearest element around an event's target that matches. */
export function targetOf(event: Event, selector: string): HTMLElement | null {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** Runs the action for the event's key, if there is one, and keeps the key from everyone else. */
export function handleKey(event: KeyboardEvent, actions: Record<string, () => void>): void {
  // Some keyboards need AltGr for brackets, which Windows reports as Ctrl and Alt.
  const isShortcut = (event.altKey || event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (isShortcut || event.defaultPrevented || !Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
}

let lastId = 0;

/** For ARIA's references. A page may have several viewers. */
export function newId(): string {
  return `viewer-${++lastId}`;
}
