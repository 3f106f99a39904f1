// Holds the state, and keeps the browser's storage and the address in step with it.
import { toFragment } from "./link";
import { showNotice } from "./page";
import { BLANK, type State } from "./state";
import { addToHistory, writeDraft, writeSession, type Place, type Work } from "./storage";

// Safari allows 100 changes of the address in 30 seconds.
const PAUSE_MS = 400;
// Changing one of these is work. Looking around in an example or a link makes no draft.
const WRITTEN_FIELDS = ["source", "rewrite", "input", "passes"] as const;

export class Keeper {
  state = BLANK;
  visit = 0;
  private draftTime: number | null = null;
  private isEdited = false;
  private isDirty = false;
  private isUnkept = false;
  private timer = 0;

  constructor() {
    addEventListener("pagehide", () => this.store());
    document.addEventListener("visibilitychange", () => this.store());
    addEventListener("beforeunload", (event) => {
      this.store();
      if (this.isEdited && this.isUnkept) event.preventDefault();
    });
  }

  update(fields: Partial<State>): void {
    this.isEdited ||= WRITTEN_FIELDS.some((name) => name in fields && fields[name] !== this.state[name]);
    this.state = { ...this.state, ...fields };
    this.isDirty = true;
    this.keepSoon();
  }

  /** Back then returns to where the viewer stood. */
  moveTo(view: string): void {
    const left = { place: this.place };
    this.update({ view });
    addToHistory(left, { place: this.place });
  }

  /** Returns false if the user would rather stay with work that could not be kept. */
  switchTo(work: Work, isNewPlace: boolean): boolean {
    this.store();
    const isAtRisk = this.isEdited && this.isUnkept;
    if (isAtRisk && !confirm("The browser could not keep your present text. Replace it anyway?"))
      return false;
    const left = { state: this.state, time: this.draftTime, place: this.place };
    this.visit = work.visit ?? Math.random();
    this.state = work.state;
    if (isNewPlace) addToHistory(left, { ...work, place: this.place });
    this.draftTime = work.time;
    this.isEdited = work.time !== null;
    this.isDirty = this.isUnkept = false;
    this.keepSoon();
    return true;
  }

  /** The draft stays as it is, and the next change starts another. */
  leaveDraft(): void {
    this.store();
    this.draftTime = null;
  }

  /** Null if the state is too large for a link. */
  async updateAddress(): Promise<string | null> {
    const state = this.state;
    const address = location.href;
    const fragment = await toFragment(state);
    const link = new URL(fragment ?? "", address.split("#")[0]).href;
    // Meanwhile, the user may have typed on, or followed a link.
    if (state === this.state && address === location.href) {
      history.replaceState({ place: this.place }, "", link);
      this.store();
    }
    return fragment === null ? null : link;
  }

  private get place(): Place {
    return { visit: this.visit, tab: this.state.tab, view: this.state.view };
  }

  private keepSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.store();
      void this.updateAddress();
    }, PAUSE_MS);
  }

  store(): void {
    if (this.state === BLANK) return;
    let isKept = true;
    if (this.isEdited && this.isDirty) {
      const time = writeDraft({ state: this.state, time: this.draftTime });
      isKept = time !== null;
      this.isDirty = !isKept;
      this.draftTime = time ?? this.draftTime;
    }
    const survivesReload = writeSession({ state: this.state, time: this.draftTime, fragment: location.hash });
    const isUnkept = !isKept || !survivesReload;
    if (isUnkept && !this.isUnkept)
      showNotice("The browser cannot keep this text: its storage is full, or switched off. Use Save.");
    this.isUnkept = isUnkept;
  }
}
