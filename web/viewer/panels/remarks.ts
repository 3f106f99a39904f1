// What the passes did, and what they did not and why: at this step, or at all of the function's.
import { classes, element } from "../dom";
import { NONE, type PointRecord } from "../history";
import { diffOf, findLine } from "../model/diff";
import type { Scene } from "../model/scene";
import { pointOf, type Step } from "../model/steps";
import type { Position } from "../position";
import { ChoiceList } from "../widgets/choice_list";
import { colour, type Move, type Panel, shortName } from "./panel";

/** A remark, or one of its causes. Each has a line of its own to show. */
interface Entry {
  step: Step;
  record: PointRecord;
  isMissed: boolean;
  isCause: boolean;
}

/** What was not done comes first. */
function entriesOf(step: Step): Entry[] {
  return step.remarks
    .toSorted((first, second) => second[0] - first[0])
    .flatMap(([missed, ...records]) =>
      records.map((record, index) => ({ step, record, isMissed: missed === 1, isCause: index > 0 })),
    );
}

export class RemarkList implements Panel {
  readonly element: HTMLElement;
  private readonly list: ChoiceList<Entry>;
  private scene?: Scene;
  private items: Entry[] = [];
  private chosen?: Entry;

  constructor(
    private readonly move: Move,
    private readonly isOfAllSteps: boolean,
  ) {
    this.list = new ChoiceList({
      label: isOfAllSteps ? "All remarks on the function" : "Remarks of this step",
      className: isOfAllSteps ? "all-remarks" : "remarks",
      rowHeight: 26,
      draw: (entry) => this.draw(entry),
      choose: (entry) => this.choose(entry),
    });
    this.element = this.list.element;
  }

  clear(): void {
    this.list.clear();
  }

  show(scene: Scene, position: Position): void {
    const earlier = this.scene;
    this.scene = scene;
    const isOwnMove = this.chosen?.step === scene.step && this.lineOf(this.chosen) === position.line;
    if (!isOwnMove) this.chosen = undefined;
    const hasOtherItems = this.isOfAllSteps ? scene.steps !== earlier?.steps : scene !== earlier;
    if (hasOtherItems) this.items = (this.isOfAllSteps ? scene.steps : [scene.step]).flatMap(entriesOf);
    const start = this.items.findIndex(({ step }) => step.index >= scene.step.index);
    this.list.show({
      items: this.items,
      current: this.chosen ? this.items.indexOf(this.chosen) : NONE,
      empty: this.isOfAllSteps ? "No pass has anything to say about it." : "This step has no remarks.",
      keepsScroll: isOwnMove || scene.isAtSameStepAs(earlier),
      start: start < 0 ? this.items.length - 1 : start,
    });
  }

  private lineOf({ step, record }: Entry): number | undefined {
    if (!this.scene) return undefined;
    const { line, isBefore } = pointOf(this.scene.subject, record);
    const diff = step === this.scene.step ? this.scene.diff : diffOf(this.scene.subject, step);
    return findLine(diff, line, isBefore);
  }

  private choose(entry: Entry): void {
    this.chosen = entry;
    this.move({ step: entry.step.index, line: this.lineOf(entry), source: undefined });
  }

  private draw({ step, record, isMissed, isCause }: Entry): HTMLElement {
    const row = element("div", classes({ remark: true, missed: isMissed, cause: isCause }));
    if (!this.scene) return row;
    const { message, quote, place, placeInInput } = pointOf(this.scene.subject, record);
    const where = this.scene
      .placesOf(place)
      .slice(0, 1)
      .map(shortName)
      .concat(placeInInput ?? []);
    row.append(element("small", "where", where.join(" · ")));
    if (this.isOfAllSteps && !isCause) row.append(element("b", "pass", step.name), " ");
    if (isMissed && !isCause) row.append(element("span", "why-not", "why not"), " ");
    row.append(element("span", "message", message));
    if (quote !== undefined) row.append(colour(quote.trim()));
    return row;
  }
}
