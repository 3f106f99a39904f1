// Colours the IR that is in sight, as the viewer does.
import { EditorState, RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import { tokenize } from "../viewer/tokens";

// An initializer can be one line of megabytes.
const COLOURED_COLUMNS = 1000;

function colour({ state: { doc }, viewport }: EditorView): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const line = doc.line(number);
    for (const { kind, start, text } of tokenize(line.text.slice(0, COLOURED_COLUMNS)))
      marks.add(line.from + start, line.from + start + text.length, Decoration.mark({ class: `ir-${kind}` }));
  }
  return marks.finish();
}

export const highlighting = [
  EditorView.decorations.of(colour),
  EditorState.languageData.of(() => [{ commentTokens: { line: ";" } }]),
];
