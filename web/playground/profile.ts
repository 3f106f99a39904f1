// The tables of `--profile=json`.
import { element } from "../viewer/dom";
import { byId } from "./page";

export interface Profile {
  instructions: number;
  functions: { function: string; calls: number; instructions: number }[];
  opcodes: Record<string, number>;
}

// They come sorted, and the rest is of little weight.
const MOST_FUNCTIONS = 100;

/** The profile is the last thing on standard error. Returns it, and what came before. */
export function takeProfile(errors: string): [Profile | null, string] {
  const start = errors.lastIndexOf('{"instructions": ');
  return start < 0 ? [null, errors] : [JSON.parse(errors.slice(start)), errors.slice(0, start)];
}

/** The last count has a bar, for its share of the total. */
function rowFor(name: string, counts: number[], total: number): HTMLElement {
  const cells = counts.map((count) => element("td", "count", count.toLocaleString("en")));
  const last = counts.length - 1;
  cells[last].classList.add("share");
  cells[last].style.setProperty("--share", `${(100 * counts[last]) / total}%`);
  return element("tr", "", element("th", { scope: "row" }, name), ...cells);
}

export function showProfile(profile: Profile | null): void {
  byId("profile").hidden = profile === null;
  if (!profile) return;
  const total = profile.instructions;
  const functions = profile.functions.slice(0, MOST_FUNCTIONS);
  byId("profile-functions").replaceChildren(
    ...functions.map((row) => rowFor(row.function, [row.calls, row.instructions], total)),
  );
  byId("profile-opcodes").replaceChildren(
    ...Object.entries(profile.opcodes).map(([opcode, count]) => rowFor(opcode, [count], total)),
  );
}
