// A scrolling list of which only the rows in view exist. A row may wrap: it is measured once it is drawn.
import { element } from "../dom";

// In pixels above and below the view, so that scrolling meets rows that are already there.
const SPARE = 150;

export class LongList {
  readonly element: HTMLElement;
  private readonly content = element("div", "rows");
  private readonly drawn = new Map<number, HTMLElement>();
  private heights = new Float32Array();
  private drawRow: (index: number) => HTMLElement = () => element("div");
  /** A row that is to come into view once the list itself does. */
  private awaited?: number;

  /** No row is lower than `rowHeight`. `onDraw` is told when other rows have been drawn. */
  constructor(
    attributes: Record<string, string>,
    private readonly rowHeight: number,
    private readonly onDraw?: () => void,
  ) {
    this.element = element("div", { tabindex: 0, ...attributes }, this.content);
    this.element.classList.add("long-list");
    this.element.addEventListener("scroll", () => this.update());
    new ResizeObserver(() => this.update()).observe(this.element);
  }

  /** `wanted` is a row to bring into view. With "stay" the same row as before is at the top. */
  setRows(count: number, drawRow: (index: number) => HTMLElement, wanted: number | "stay"): void {
    const [top, into] = wanted === "stay" ? this.rowAtTop() : [0, 0];
    this.keepOnly(0, 0);
    this.drawRow = drawRow;
    this.heights = new Float32Array(count).fill(this.rowHeight);
    this.pad(0, 0);
    if (wanted !== "stay") this.awaited = wanted;
    if (this.awaited === undefined) this.draw(Math.max(0, Math.min(top, count - 1)), into);
    else this.update();
  }

  /** Only one that is drawn. */
  row(index: number): HTMLElement | undefined {
    return this.drawn.get(index);
  }

  /** The first row in view, and how many pixels of it are above the view. */
  rowAtTop(): [index: number, into: number] {
    let into = this.element.scrollTop;
    let index = 0;
    for (; index < this.heights.length - 1 && into >= this.heights[index]; ++index)
      into -= this.heights[index];
    return [index, into];
  }

  get rowsInView(): number {
    return Math.max(1, Math.floor(this.element.clientHeight / this.rowHeight));
  }

  /** Scrolls just enough for a row nearby. One that is far away comes to the upper part of the view. */
  reveal(index: number): void {
    const { clientHeight, scrollTop } = this.element;
    if (clientHeight === 0 || !this.drawn.has(index)) {
      this.awaited = index;
      return this.update();
    }
    const top = this.offsetOf(index);
    const bottom = top + Math.min(this.heights[index], clientHeight);
    if (top < scrollTop) this.draw(index, 0);
    else if (bottom > scrollTop + clientHeight) this.draw(index, bottom - top - clientHeight);
  }

  /** Even if it is in view already, so that what follows it is too. */
  scrollTo(index: number): void {
    this.awaited = index;
    this.update();
  }

  private update(): void {
    const { clientHeight } = this.element;
    if (clientHeight === 0) return;
    const awaited = this.awaited;
    this.awaited = undefined;
    if (awaited === undefined) return this.draw(...this.rowAtTop());
    const index = Math.max(0, Math.min(awaited, this.heights.length - 1));
    const isOnFirstPage = (index + 1) * this.rowHeight < clientHeight / 2;
    this.draw(index, isOnFirstPage ? -clientHeight / 2 : -clientHeight / 4);
  }

  /** Draws the view whose top is `into` pixels below the top of the row `anchor`. */
  private draw(anchor: number, into: number): void {
    const { clientHeight } = this.element;
    if (clientHeight === 0) return;
    const count = this.heights.length;
    const rowsIn = (pixels: number): number => Math.ceil(pixels / this.rowHeight);
    // Near either end the view cannot move as far as is asked, and shows more on the other side.
    const end = Math.min(count, anchor + rowsIn(clientHeight + Math.max(into, 0) + SPARE));
    const first = Math.max(
      0,
      Math.min(anchor - rowsIn(SPARE - Math.min(into, 0)), end - rowsIn(clientHeight)),
    );
    this.keepOnly(first, end);
    for (let index = end - 1, next: HTMLElement | null = null; index >= first; --index) {
      const row: HTMLElement = this.drawn.get(index) ?? this.content.insertBefore(this.drawRow(index), next);
      this.drawn.set(index, row);
      next = row;
    }
    this.pad(first, end);
    for (const [index, row] of this.drawn) this.heights[index] = row.getBoundingClientRect().height;
    const wanted = this.offsetOf(anchor) + into;
    if (Math.abs(this.element.scrollTop - wanted) >= 1) this.element.scrollTop = wanted;
    this.onDraw?.();
  }

  private keepOnly(first: number, end: number): void {
    for (const [index, row] of this.drawn) {
      if (index >= first && index < end) continue;
      if (row.contains(document.activeElement)) this.element.focus({ preventScroll: true });
      row.remove();
      this.drawn.delete(index);
    }
  }

  private pad(first: number, end: number): void {
    const below = this.offsetOf(this.heights.length) - this.offsetOf(end);
    this.content.style.padding = `${this.offsetOf(first)}px 0 ${below}px`;
  }

  private offsetOf(index: number): number {
    let offset = 0;
    for (let at = 0; at < index; ++at) offset += this.heights[at];
    return offset;
  }
}
