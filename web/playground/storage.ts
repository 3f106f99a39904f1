// Keeps the work in the browser. Each tab remembers what it shows, for a reload. What the user has edited
// is also a draft, which outlives the tab, and which no link, example or file replaces.
import { readState, type State } from "./state";

const SESSION_KEY = "miniopt-playground-session";
// The time of the last change follows. So two tabs that edit one draft part ways, and neither loses.
const DRAFT_PREFIX = "miniopt-playground-draft-";
// The list stays short enough to choose from.
const MOST_DRAFTS = 30;

export interface Work {
  state: State;
  /** When its draft was written. Null if it has none. */
  time: number | null;
  /** That of its `Place`, if the browser's history has led back to it. */
  visit?: number;
}

export interface Session extends Work {
  /** That of the address. If the page opens with another, the user has followed a link. */
  fragment: string;
}

/** Where the user stands in a work. */
export interface Place extends Pick<State, "tab" | "view"> {
  /** The same in all entries of the browser's history that moves in the viewer have made of one. */
  visit: number;
}

/** Of the browser's history. */
interface Entry extends Partial<Work> {
  place: Place;
}

/** Null if the browser refuses: its storage may be full, switched off, or hold something else. */
function attempt<Result>(access: () => Result): Result | null {
  try {
    return access();
  } catch {
    return null;
  }
}

export function readSession(): Session | null {
  return attempt(() => {
    const { state, time, fragment } = JSON.parse(sessionStorage[SESSION_KEY]);
    return { state: readState(state), time, fragment };
  });
}

/** Returns whether it could. */
export function writeSession(session: Session): boolean {
  // If this one does not fit, an older one must not pass for it.
  attempt(() => sessionStorage.removeItem(SESSION_KEY));
  return attempt(() => sessionStorage.setItem(SESSION_KEY, JSON.stringify(session))) !== null;
}

/** Back then returns to `left`. An entry may hold its work, since its address is a moment behind the keys. */
export function addToHistory(left: Entry, next: Entry): void {
  attempt(() => {
    history.replaceState(left, "");
    history.pushState(next, "");
  });
}

/** Null if the entry is a link that has just been followed. */
export function readPlace(): Place | null {
  return attempt(() => {
    const { tab, view } = readState(history.state.place);
    return { visit: history.state.place.visit, tab, view };
  });
}

/** Null if the entry has only its address. */
export function readHistory(): Work | null {
  return attempt(() => ({ state: readState(history.state.state), time: history.state.time }));
}

/** The newest comes first. */
function draftTimes(): number[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const drafts = keys.filter((key) => key.startsWith(DRAFT_PREFIX));
  return drafts.map((key) => Number(key.slice(DRAFT_PREFIX.length))).sort((one, other) => other - one);
}

/** The newest comes first. */
export function readDrafts(): Work[] {
  const read = (time: number): Work => ({
    state: readState(JSON.parse(localStorage[DRAFT_PREFIX + time])),
    time,
  });
  return draftTimes().flatMap((time) => attempt(() => read(time)) ?? []);
}

export function forgetDrafts(): void {
  for (const time of draftTimes()) localStorage.removeItem(DRAFT_PREFIX + time);
}

/** Replaces the draft of that work. Returns its new time, or null if it could not be written. */
export function writeDraft(work: Work): number | null {
  return attempt(() => {
    const time = Math.max(Date.now(), (draftTimes()[0] ?? 0) + 1);
    localStorage.setItem(DRAFT_PREFIX + time, JSON.stringify(work.state));
    localStorage.removeItem(DRAFT_PREFIX + work.time);
    for (const old of draftTimes().slice(MOST_DRAFTS)) localStorage.removeItem(DRAFT_PREFIX + old);
    return time;
  });
}
