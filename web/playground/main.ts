// Starts the playground, and brings work into it and out of it: links, files, examples and drafts.
import { themeButton } from "../viewer/theme";
import { Engine } from "./engine";
import { EXAMPLES } from "./examples";
import { readIr, saveFile, stemOf } from "./files";
import { fromFragment } from "./link";
import { byId, onPress, showNotice } from "./page";
import { Playground } from "./playground";
import { readDrafts, readHistory, readPlace, readSession, type Work } from "./storage";
import { setUpWorkMenu } from "./work_menu";

// It has the build's hash as its query, so that no cache mixes the files of two releases.
const SCRIPT = new URL((document.currentScript as HTMLScriptElement).src);

function beside(name: string): string {
  return new URL(name + SCRIPT.search, SCRIPT).href;
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Null if the address has no link, or a bad one, of which the user is then told. */
async function linkedWork(): Promise<Work | null> {
  if (location.hash === "") return null;
  try {
    const state = await fromFragment(location.hash);
    showNotice("");
    return { state, time: null };
  } catch (error) {
    showNotice(messageOf(error));
    return null;
  }
}

async function firstWork(): Promise<Work> {
  const session = readSession();
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  // The address is a moment behind the keys, and may even change after a reload has begun.
  const isSameVisit = navigation?.type === "reload" || session?.fragment === location.hash;
  if (session && isSameVisit) return session;
  return (await linkedWork()) ?? session ?? readDrafts()[0] ?? { state: EXAMPLES[0].state, time: null };
}

function setUpLinks(playground: Playground): void {
  // It comes for a link that is followed, too.
  addEventListener("popstate", async () => {
    const place = readPlace();
    if (place?.visit === playground.keeper.visit) return playground.returnTo(place);
    const work = readHistory() ?? (await linkedWork());
    if (work) playground.open({ ...work, visit: place?.visit });
    else void playground.keeper.updateAddress();
  });
  onPress("copy-link", async () => {
    const link = await playground.keeper.updateAddress();
    if (link === null) return showNotice("This is too large for a link. Use Save, and send the file.");
    try {
      await navigator.clipboard.writeText(link);
      showNotice("The link is copied. It holds all that you see here.");
    } catch {
      showNotice("The browser does not let this page copy. The link is in the address bar.");
    }
  });
}

function setUpFiles(playground: Playground): void {
  const openFile = async (file: File, pane: "source" | "rewrite"): Promise<void> => {
    try {
      const { text, warning } = await readIr(file);
      showNotice(warning);
      if (pane === "rewrite") return playground.replaceRewrite(text);
      // The standard input and the rewrite stay: the file is often the same program, compiled again.
      const anew = {
        name: file.name,
        source: text,
        hidesEditor: false,
        view: "",
        isStepping: false,
        step: 0,
      };
      playground.open({ state: { ...playground.state, ...anew }, time: null }, true);
    } catch (error) {
      showNotice(`${file.name} was not opened: ${messageOf(error)}.`);
    }
  };
  for (const pane of ["source", "rewrite"] as const) {
    const chooser = byId<HTMLInputElement>(`${pane}-file`);
    onPress(`open-${pane}`, () => chooser.click());
    chooser.addEventListener("change", async () => {
      for (const file of chooser.files ?? []) await openFile(file, pane);
      // The same file can then be opened again.
      chooser.value = "";
    });
    const ending = pane === "source" ? ".ll" : ".rewrite.ll";
    onPress(`save-${pane}`, () => saveFile(stemOf(playground.state.name) + ending, playground.state[pane]));
  }
  // The browser would leave the page for a file that is dropped on it.
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void openFile(file, byId("check-panel").contains(event.target as Node) ? "rewrite" : "source");
  });
}

async function start(): Promise<void> {
  byId("header").append(themeButton());
  if (location.protocol === "file:") {
    byId("needs-server").hidden = false;
    return;
  }
  for (const id of ["main", "works", "copy-link"]) byId(id).hidden = false;
  onPress("close-notice", () => showNotice(""));
  const playground = new Playground();
  playground.open({ ...(await firstWork()), visit: readPlace()?.visit });
  setUpLinks(playground);
  setUpFiles(playground);
  setUpWorkMenu(playground);
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    const focused = document.activeElement;
    playground.change({ tab: "run", isStepping: false, step: 0 });
    if (focused?.closest("[hidden]")) byId("run").focus();
  });
  await playground.connect(await Engine.load(beside("miniopt.wasm"), beside("worker.js")));
}

start().catch((error) => {
  byId("status").textContent = "Not loaded";
  showNotice(`miniopt could not be started: ${messageOf(error)}. It needs a browser of 2023 or later.`);
});
