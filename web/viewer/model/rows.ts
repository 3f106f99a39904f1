// Arranges a diff for reading: in one column or two, and with long unchanged stretches folded.
import type { Line } from "./diff";
import { definitionOf } from "./syntax";

/** `before` and `after` index the diff. A changed row may lack either. */
export interface Row {
  before?: number;
  after?: number;
  isChanged: boolean;
  /** If there are any, the row is a fold that stands for these. */
  folded?: Row[];
}

// Unchanged lines that stay in view on each side of a change.
const CONTEXT = 3;
// Folding fewer would hide more than it saves.
const FEWEST_FOLDED = 8;
// A function of about one screen is easier to read whole.
const MOST_ROWS_UNFOLDED = 40;
// A longer change is new code, such as an inlined function, and looking for partners in it only takes time.
const MOST_LINES_MATCHED = 200;

function keyOf({ text }: Line): string {
  return definitionOf(text) ?? text;
}

/** Puts lines side by side if they define the same name, and the others in their order. */
function pairUp(diff: Line[], removed: number[], added: number[], rows: Row[], showsDebug: boolean): void {
  let nextRemoved = 0;
  let nextAdded = 0;
  const addUpTo = (removedEnd: number, addedEnd: number): void => {
    while (nextRemoved < removedEnd || nextAdded < addedEnd) {
      const before = nextRemoved < removedEnd ? removed[nextRemoved++] : undefined;
      const after = nextAdded < addedEnd ? added[nextAdded++] : undefined;
      const onlyPlaceDiffers =
        before !== undefined && after !== undefined && diff[before].text === diff[after].text;
      rows.push({ before, after, isChanged: showsDebug || !onlyPlaceDiffers });
    }
  };
  const hasChoice = removed.length * added.length > 1;
  if (hasChoice && removed.length + added.length <= MOST_LINES_MATCHED) {
    const partners = new Map(added.map((line, at) => [keyOf(diff[line]), at] as const).reverse());
    removed.forEach((line, at) => {
      const partner = partners.get(keyOf(diff[line])) ?? -1;
      if (partner < nextAdded || diff[line].text === "") return;
      addUpTo(at, partner);
      addUpTo(at + 1, partner + 1);
    });
  }
  addUpTo(removed.length, added.length);
}

export function rowsOf(diff: Line[], showsDebug: boolean): Row[] {
  const rows: Row[] = [];
  const pending = { removed: [] as number[], added: [] as number[] };
  const endChange = (): void => {
    if (pending.removed.length + pending.added.length === 0) return;
    pairUp(diff, pending.removed.splice(0), pending.added.splice(0), rows, showsDebug);
  };
  diff.forEach(({ kind, role }, line) => {
    if (!showsDebug && role === "record") return;
    if (kind === "kept") {
      endChange();
      rows.push({ before: line, after: line, isChanged: false });
    } else {
      pending[kind].push(line);
    }
  });
  endChange();
  return rows;
}

/** Each change becomes its removed lines, and then its added ones. */
export function inOneColumn(rows: Row[]): Row[] {
  const column: Row[] = [];
  const added: Row[] = [];
  const endChange = (): void => {
    for (const row of added) column.push(row);
    added.length = 0;
  };
  for (const row of rows) {
    if (!row.isChanged) {
      endChange();
      column.push(row);
      continue;
    }
    if (row.before !== undefined) column.push({ before: row.before, isChanged: true });
    if (row.after !== undefined) added.push({ after: row.after, isChanged: true });
  }
  endChange();
  return column;
}

/** `opened` has the `after` of the first row of each fold that the reader has opened. */
export function fold(rows: Row[], opened: Set<number | undefined>): Row[] {
  if (rows.length <= MOST_ROWS_UNFOLDED || !rows.some((row) => row.isChanged)) return rows;
  const shown: Row[] = [];
  for (let start = 0, end = 0; start < rows.length; start = end) {
    while (end < rows.length && rows[end].isChanged === rows[start].isChanged) ++end;
    // The function's first line stays, since it names the arguments.
    const first = start + (start === 0 ? 1 : CONTEXT);
    const last = end === rows.length ? end : end - CONTEXT;
    const folds = !rows[start].isChanged && last - first >= FEWEST_FOLDED && !opened.has(rows[first].after);
    for (let at = start; at < end; ++at) {
      if (!folds || at < first || at >= last) shown.push(rows[at]);
      else if (at === first) shown.push({ isChanged: false, folded: rows.slice(first, last) });
    }
  }
  return shown;
}

export function showsLine(row: Row, line: number): boolean {
  return row.before === line || row.after === line;
}

/** The index of the first row of each run of changed rows. */
export function changesIn(rows: Row[]): number[] {
  const changes: number[] = [];
  rows.forEach((row, index) => {
    if (row.isChanged && !(index > 0 && rows[index - 1].isChanged)) changes.push(index);
  });
  return changes;
}
