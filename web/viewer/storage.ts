// Remembers choices between visits. A browser may refuse storage, above all to a page from a file; the tab's
// own storage then still lasts through a reload, and failing that the choice lasts as long as the page.

const STORES = ["localStorage", "sessionStorage"] as const;
const PREFIX = "miniopt.";
const unsaved = new Map<string, string>();

export function recall(key: string): string | undefined {
  for (const store of STORES) {
    try {
      return unsaved.get(key) ?? window[store].getItem(PREFIX + key) ?? undefined;
    } catch {
      continue;
    }
  }
  return undefined;
}

export function remember(key: string, value: string): void {
  for (const store of STORES) {
    try {
      window[store].setItem(PREFIX + key, value);
      return;
    } catch {
      unsaved.set(key, value);
    }
  }
}
