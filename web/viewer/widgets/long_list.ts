// A scrolling list of which only the rows in view exist. A row may wrap: it is measured once it is drawn.
import { element } from "../dom";

// In pixels above and below the view, so that scrolling meets rows that are already there.
const SPARE = 40;

export class LongList {
  readonly element: HTMLElement;
  private readonly content = element("div", "rows");
  private readonly drawn = new Map<number, HTMLElement>();
  private heights = new Float32Array();
  /** What a row is taken to be until it is drawn. */
  private usualHeight: number;
  private drawRow: (index: number) => HTMLElement = () => element("div");
  /** A row that is to come into view once the list itself does. */
  private awaited?: number;

  /** No row is lower than `rowHeight`. `onDraw` is told when other rows have been drawn. */
  constructor(
    attributes: Record<string, string>,
    private readonly rowHeight: number,
    private readonly onDraw?: () => void,
  ) {
    this.usualHeight = rowHeight;
    this.element = element("div", { tabindex: 0, ...attributes }, this.content);
    this.element.classList.add("long-list");
    this.element.addEventListener("scroll", () => this.onScroll());
    new ResizeObserver(() => this.update()).observe(this.element);
  }

  /** `wanted` is a row to bring into view. With "stay" the same row as before is at the top. */
  setRows(count: number, drawRow: (index: number) => HTMLElement, wanted: number | "stay"): void {
    // Asking for a size makes the browser lay the page out, so it is asked before anything changes.
    const { clientHeight } = this.element;
    const [top, into] = this.rowAtTop();
    this.clear();
    this.drawRow = drawRow;
    this.heights = new Float32Array(count).fill(this.usualHeight);
    if (wanted !== "stay") this.awaited = wanted;
    this.update(clientHeight, [Math.max(0, Math.min(top, count - 1)), into]);
  }

  /** Takes the rows off the page, until the next are set. Their median height is the guess for those. */
  clear(): void {
    if (this.drawn.size === 0) return;
    const measured = [...this.drawn.keys()]
      .map((index) => this.heights[index])
      .sort((low, high) => low - high);
    this.usualHeight = Math.max(this.rowHeight, measured[measured.length >> 1]);
    this.keepOnly(0, 0);
  }

  /** Only one that is drawn. */
  row(index: number): HTMLElement | undefined {
    return this.drawn.get(index);
  }

  /** The first row in view, and how many pixels of it are above the view. */
  rowAtTop(): [index: number, into: number] {
    return this.rowAt(this.element.scrollTop);
  }

  get rowsInView(): number {
    return Math.max(1, Math.floor(this.element.clientHeight / this.usualHeight));
  }

  /** Scrolls just enough for a row nearby. One that is far away comes to the upper part of the view. */
  reveal(index: number): void {
    const { clientHeight, scrollTop } = this.element;
    const isNearby = [index - 1, index, index + 1].some((each) => this.drawn.has(each));
    if (clientHeight === 0 || !isNearby) return this.scrollTo(index);
    if (!this.drawn.has(index))
      this.drawRows(Math.min(index, ...this.drawn.keys()), Math.max(index, ...this.drawn.keys()) + 1);
    const top = this.offsetOf(index);
    const bottom = top + Math.min(this.heights[index], clientHeight);
    if (top < scrollTop) this.draw(index, 0, clientHeight);
    else if (bottom > scrollTop + clientHeight) this.draw(index, bottom - top - clientHeight, clientHeight);
  }

  /** Even if it is in view already, so that what follows it is too. */
  scrollTo(index: number): void {
    this.awaited = index;
    this.update();
  }

  /** New rows may turn out higher than they were taken to be. That must not move what is in view. */
  private onScroll(): void {
    const { scrollTop, clientHeight, scrollHeight } = this.element;
    const isAtEnd = scrollTop > 0 && scrollTop + clientHeight >= scrollHeight - 1;
    if (isAtEnd) return this.update(clientHeight, [this.heights.length - 1, Infinity]);
    const [top, into] = this.rowAtTop();
    const firstDrawn = Math.min(...this.drawn.keys());
    const isStillInView = firstDrawn > top && firstDrawn < top + this.rowsInView;
    this.update(
      clientHeight,
      isStillInView ? [firstDrawn, scrollTop - this.offsetOf(firstDrawn)] : [top, into],
    );
  }

  private update(viewHeight = this.element.clientHeight, [top, into] = this.rowAtTop()): void {
    if (viewHeight === 0) return;
    const awaited = this.awaited;
    this.awaited = undefined;
    if (awaited === undefined) return this.draw(top, into, viewHeight);
    const index = Math.max(0, Math.min(awaited, this.heights.length - 1));
    const isOnFirstPage = this.offsetOf(index + 1) < viewHeight / 2;
    this.draw(index, isOnFirstPage ? -viewHeight / 2 : -viewHeight / 4, viewHeight);
  }

  /** Draws the view whose top is `into` pixels below the top of the row `anchor`. */
  private draw(anchor: number, into: number, viewHeight: number): void {
    const topOfView = (): number =>
      Math.max(0, Math.min(this.offsetOf(anchor) + into, this.offsetOf(this.heights.length) - viewHeight));
    // Rows may turn out lower than they were taken to be, and then more are needed.
    let [first, end] = [Infinity, 0];
    for (;;) {
      const neededFirst = Math.min(first, anchor, this.rowAt(topOfView() - SPARE)[0]);
      const neededEnd = Math.max(end, anchor + 1, this.rowAt(topOfView() + viewHeight + SPARE)[0] + 1);
      if (neededFirst === first && neededEnd === end) break;
      [first, end] = [neededFirst, neededEnd];
      this.drawRows(first, Math.min(end, this.heights.length));
    }
    if (Math.abs(this.element.scrollTop - topOfView()) >= 1) this.element.scrollTop = topOfView();
    this.onDraw?.();
  }

  private drawRows(first: number, end: number): void {
    this.keepOnly(first, end);
    for (let index = end - 1, next: HTMLElement | null = null; index >= first; --index) {
      const row: HTMLElement = this.drawn.get(index) ?? this.content.insertBefore(this.drawRow(index), next);
      this.drawn.set(index, row);
      next = row;
    }
    const below = this.offsetOf(this.heights.length) - this.offsetOf(end);
    this.content.style.padding = `${this.offsetOf(first)}px 0 ${below}px`;
    for (const [index, row] of this.drawn) this.heights[index] = row.getBoundingClientRect().height;
  }

  private keepOnly(first: number, end: number): void {
    for (const [index, row] of this.drawn) {
      if (index >= first && index < end) continue;
      if (row.contains(document.activeElement)) this.element.focus({ preventScroll: true });
      row.remove();
      this.drawn.delete(index);
    }
  }

  private rowAt(offset: number): [index: number, into: number] {
    let index = 0;
    while (index < this.heights.length - 1 && offset >= this.heights[index]) offset -= this.heights[index++];
    return [index, offset];
  }

  private offsetOf(index: number): number {
    let offset = 0;
    for (let at = 0; at < index; ++at) offset += this.heights[at];
    return offset;
  }
}
