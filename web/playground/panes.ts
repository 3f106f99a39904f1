// The text panes. They draw only what is in sight, so a text may have any length. Tab is left to the browser,
// so that the keyboard is never caught in one.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { MOST_CHARACTERS, MOST_MIB } from "./files";
import { highlighting } from "./highlighting";
import { byId, showNotice } from "./page";

function basics(label: string): Extension {
  return [
    search({ top: true }),
    keymap.of([...defaultKeymap, ...searchKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

/** A text that is only read. */
export class Listing {
  private readonly view: EditorView;
  text = "";

  constructor(id: string, label: string, kind: "ir" | "plain") {
    this.view = new EditorView({
      parent: byId(id),
      extensions: [
        basics(label),
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ inputmode: "none" }),
        kind === "ir" ? [lineNumbers(), highlighting] : EditorView.lineWrapping,
      ],
    });
  }

  /** What both texts start with stays, and so does the place that the user has scrolled to. */
  show(text: string): void {
    this.text = text;
    const before = this.view.state.doc.toString();
    const after = text.replace(/\r\n?/g, "\n");
    let from = 0;
    while (from < before.length && before[from] === after[from]) from++;
    this.view.dispatch({ changes: { from, to: before.length, insert: after.slice(from) } });
  }
}

const refuseHugeText = EditorState.transactionFilter.of((change) => {
  if (change.newDoc.length <= MOST_CHARACTERS) return change;
  showNotice(`Nothing was pasted: the playground takes up to ${MOST_MIB} MiB. Use the command line.`);
  return [];
});

/** A text that the user writes. */
export class TextField {
  protected readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(id: string, label: string, onEdit: (text: string) => void, more: Extension = []) {
    this.extensions = [
      // The page has these: Ctrl+Enter runs, and a file that is dropped is opened.
      keymap.of([{ key: "Mod-Enter", run: () => true }, ...historyKeymap]),
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      basics(label),
      history(),
      refuseHugeText,
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onEdit(update.state.doc.toString());
      }),
      more,
    ];
    this.view = new EditorView({ parent: byId(id), extensions: this.extensions });
  }

  /** Starts afresh, with nothing to undo. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** An edit like any other, which can be undone. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }
}
