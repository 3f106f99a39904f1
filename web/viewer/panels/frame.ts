// Makes the panels and arranges them. A panel that cannot be seen is not kept up to date.
import { button, element } from "../dom";
import type { Scene } from "../model/scene";
import type { Position } from "../position";
import { buttonRow, Tabs, Toggle } from "../widgets/controls";
import { Split } from "../widgets/split";
import { LivenessList, LoopList } from "./block_lists";
import { CodePanel } from "./code";
import { FunctionPicker } from "./functions";
import { GraphPanel } from "./graph";
import type { Move, Panel } from "./panel";
import { PassList } from "./passes";
import { RemarkList } from "./remarks";
import { SourcePanel } from "./source";
import { UseList } from "./uses";

type View = NonNullable<Position["view"]>;
type List = NonNullable<Position["list"]>;

export class Frame {
  readonly bar: HTMLElement;
  readonly body: HTMLElement;
  readonly picker: FunctionPicker;
  readonly passes: PassList;
  readonly code: CodePanel;
  private readonly source: SourcePanel;
  private readonly views: Record<View, Panel>;
  private readonly lists: Record<List, Panel>;
  private readonly viewTabs: Tabs<View>;
  private readonly listTabs: Tabs<List>;
  private readonly shows: Record<"passes" | "source" | "views" | "lists", Toggle>;
  /** Inner ones first. */
  private readonly splits: Split[];
  private shownFunction?: string;

  /** `refresh` is to call `show` again. */
  constructor(move: Move, refresh: () => void) {
    this.picker = new FunctionPicker(move);
    this.passes = new PassList(move);
    this.code = new CodePanel(move);
    this.source = new SourcePanel(move);
    this.views = {
      graph: new GraphPanel(move, true),
      dominators: new GraphPanel(move, false),
      loops: new LoopList(move),
      liveness: new LivenessList(move),
    };
    this.lists = {
      remarks: new RemarkList(move, false),
      "all-remarks": new RemarkList(move, true),
      uses: new UseList(move),
    };
    const viewTitles = { graph: "Graph", dominators: "Dominators", loops: "Loops", liveness: "Liveness" };
    const listTitles = { remarks: "Remarks", "all-remarks": "All remarks", uses: "Uses" };
    this.viewTabs = new Tabs("Analyses", viewTitles, this.views, (view) => move({ view }));
    this.listTabs = new Tabs("Remarks and uses", listTitles, this.lists, (list) => move({ list }));

    const middle = new Split("middle", "Size of the diff", this.code.element, this.listTabs.element);
    const side = new Split("side", "Size of the source", this.source.element, this.viewTabs.element);
    const work = new Split("work", "Size of the diff and the remarks", middle.element, side.element);
    const whole = new Split("whole", "Size of the list of passes", this.passes.element, work.element);
    this.splits = [middle, side, work, whole];
    this.body = whole.element;

    const toggle = (text: string): Toggle => new Toggle(text, `show-${text.toLowerCase()}`, true, refresh);
    this.shows = {
      passes: toggle("Passes"),
      source: toggle("Source"),
      views: toggle("Graph"),
      lists: toggle("Remarks"),
    };
    const tools = buttonRow("toolbar", "Steps and panels", [
      button("←", () => this.passes.moveBy(-1, true), {
        "aria-label": "Previous step",
        title: "Previous step (←)",
      }),
      button("→", () => this.passes.moveBy(1, true), { "aria-label": "Next step", title: "Next step (→)" }),
      this.passes.hideIdle.element,
      ...Object.values(this.shows).map((each) => each.element),
    ]);
    this.bar = element("div", "bar", this.picker.element, tools);
  }

  show(scene: Scene, position: Position): void {
    const { view = "graph", list = "remarks", value } = position;
    const hasSource = scene.subject.places.length > 0;
    this.shows.source.element.hidden = !hasSource;
    this.passes.element.hidden = !this.shows.passes.isOn;
    this.source.element.hidden = !this.shows.source.isOn || !hasSource;
    this.viewTabs.element.hidden = !this.shows.views.isOn;
    this.listTabs.element.hidden = !this.shows.lists.isOn;
    for (const split of this.splits) split.update();
    const closable = [this.passes, this.source, this.viewTabs, this.listTabs];
    this.body.style.setProperty(
      "--open-panels",
      String(closable.filter(({ element }) => !element.hidden).length),
    );

    this.viewTabs.select(view);
    this.listTabs.select(list);
    const uses = value === undefined ? [] : scene.occurrencesOf(value);
    this.listTabs.setCount("uses", uses.filter((use) => !use.isDefinition && !use.isRemoved).length);
    this.listTabs.setCount("remarks", scene.step.remarks.length);
    this.listTabs.setCount(
      "all-remarks",
      scene.steps.reduce((sum, step) => sum + step.remarks.length, 0),
    );

    const panels: Panel[] = [this.picker, this.passes, this.code];
    if (!this.source.element.hidden) panels.push(this.source);
    if (!this.viewTabs.element.hidden) panels.push(this.views[view]);
    if (!this.listTabs.element.hidden) panels.push(this.lists[list]);
    // Each panel measures what it draws. For that, the browser would lay out the old rows of the others too.
    if (scene.subject.name !== this.shownFunction) for (const panel of panels) panel.clear?.();
    this.shownFunction = scene.subject.name;
    for (const panel of panels) panel.show(scene, position);
  }
}
