// Lets the keyboard reach what a click can in the diff. Tab enters it once, and the arrow keys go on from there.
import { handleKey, targetOf } from "../dom";
import type { LongList } from "../widgets/long_list";
import { STOP } from "./code_rows";

export interface Cursor {
  row: number;
  /** Among the row's stops. */
  column: number;
}

function stopsOf(row?: Element | null): HTMLElement[] {
  return [...(row?.querySelectorAll<HTMLElement>(STOP) ?? [])];
}

export class CodeCursor {
  /** `startRow` gives the row at which Tab enters. */
  constructor(
    private readonly list: LongList,
    private readonly rowCount: () => number,
    startRow: () => number,
  ) {
    list.element.addEventListener("keydown", (event) => {
      const cursor = this.current();
      if (cursor) return this.onKey(event, cursor);
      const enters = event.key === "Enter" || (event.key === "Tab" && !event.shiftKey);
      if (enters && this.goTo({ row: startRow(), column: 0 }, 1)) event.preventDefault();
    });
    // After a click, the arrow keys should still follow the value through the passes.
    list.element.addEventListener("click", (event) => {
      if (event.isTrusted && targetOf(event, STOP)) list.element.focus({ preventScroll: true });
    });
  }

  current(): Cursor | undefined {
    const focused = document.activeElement as HTMLElement;
    const row = this.list.element.contains(focused) ? focused.closest<HTMLElement>("[data-row]") : null;
    return row ? { row: Number(row.dataset.row), column: stopsOf(row).indexOf(focused) } : undefined;
  }

  /** Goes on in the direction past rows that have no stop. A column of -1 is the last. */
  goTo({ row, column }: Cursor, direction: 1 | -1): boolean {
    for (; row >= 0 && row < this.rowCount(); row += direction) {
      this.list.reveal(row);
      const stops = stopsOf(this.list.row(row));
      const stop = stops[column] ?? stops.at(-1);
      stop?.focus({ preventScroll: true });
      if (stop) return true;
    }
    return false;
  }

  private onKey(event: KeyboardEvent, { row, column }: Cursor): void {
    const stops = stopsOf(this.list.row(row));
    const last = this.rowCount() - 1;
    const press = (): void => stops[column].click();
    const isLast = column === stops.length - 1;
    handleKey(event, {
      ArrowUp: () => this.goTo({ row: row - 1, column }, -1),
      ArrowDown: () => this.goTo({ row: row + 1, column }, 1),
      ArrowLeft: () => this.goTo({ row: column === 0 ? row - 1 : row, column: column - 1 }, -1),
      ArrowRight: () => this.goTo(isLast ? { row: row + 1, column: 0 } : { row, column: column + 1 }, 1),
      PageUp: () => this.goTo({ row: Math.max(0, row - this.list.rowsInView), column }, 1),
      PageDown: () => this.goTo({ row: Math.min(last, row + this.list.rowsInView), column }, -1),
      Home: () => this.goTo({ row: 0, column: 0 }, 1),
      End: () => this.goTo({ row: last, column: 0 }, -1),
      Enter: press,
      " ": press,
      Escape: () => this.list.element.focus(),
    });
  }
}
