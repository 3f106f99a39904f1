// Two parts with a handle between them. The style sheet decides whether they stand in a row or a column.
import { element, handleKey } from "../dom";
import { recall, remember } from "../storage";

// The first part's share, in percent.
const LEAST_SHARE = 8;
const MOST_SHARE = 92;
const SHARE_PER_KEY = 4;

export class Split {
  readonly element: HTMLElement;
  private readonly handle: HTMLElement;
  private isRow = true;
  private share = 50;
  private hasShare = false;

  constructor(
    private readonly name: string,
    label: string,
    private readonly first: HTMLElement,
    private readonly second: HTMLElement,
  ) {
    const range = { "aria-valuemin": LEAST_SHARE, "aria-valuemax": MOST_SHARE, "aria-valuenow": this.share };
    this.handle = element("div", { role: "separator", tabindex: 0, "aria-label": label, ...range });
    this.element = element("div", `split ${name}`, first, this.handle, second);
    new ResizeObserver(() => this.restore()).observe(this.element);

    this.handle.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      this.handle.setPointerCapture(event.pointerId);
    });
    this.handle.addEventListener("pointermove", (event) => {
      if (!this.handle.hasPointerCapture(event.pointerId)) return;
      const { left, top, width, height } = this.element.getBoundingClientRect();
      this.resize(100 * (this.isRow ? (event.clientX - left) / width : (event.clientY - top) / height));
    });
    this.handle.addEventListener("keydown", (event) => {
      const shrink = (): void => this.resize(this.share - SHARE_PER_KEY);
      const grow = (): void => this.resize(this.share + SHARE_PER_KEY);
      handleKey(event, { ArrowLeft: shrink, ArrowUp: shrink, ArrowRight: grow, ArrowDown: grow });
    });
  }

  /** After a part has been hidden or shown. With both hidden, so is this. */
  update(): void {
    this.handle.hidden = this.first.hidden || this.second.hidden;
    this.element.hidden = this.first.hidden && this.second.hidden;
    if (!this.hasShare) this.restore();
  }

  /** A width that suits says nothing about a height, so each direction has its own share. */
  private get key(): string {
    return `share.${this.name}.${this.isRow ? "row" : "column"}`;
  }

  private resize(share: number): void {
    remember(this.key, String(Math.round(Math.max(LEAST_SHARE, Math.min(MOST_SHARE, share)) * 10) / 10));
    this.restore();
  }

  private restore(): void {
    this.hasShare = this.element.clientWidth > 0;
    if (!this.hasShare) return;
    this.isRow = getComputedStyle(this.element).flexDirection === "row";
    this.share = Number(recall(this.key) ?? getComputedStyle(this.element).getPropertyValue("--share"));
    this.first.style.flexGrow = String(this.share);
    this.second.style.flexGrow = String(100 - this.share);
    this.handle.setAttribute("aria-orientation", this.isRow ? "vertical" : "horizontal");
    this.handle.setAttribute("aria-valuenow", String(Math.round(this.share)));
  }
}
