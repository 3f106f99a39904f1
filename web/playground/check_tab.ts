// Checks the user's rewrite against the original, function by function, on generated arguments.
import { element } from "../viewer/dom";
import { REWRITE_FILE, SOURCE_FILE, type Run } from "./job";
import { byId, countOf } from "./page";
import type { Store } from "./state";
import type { Messages, Tab } from "./tab";

// The wrong ones come first, and a large module has thousands.
const MOST_FINDINGS = 100;
// The page says so in its own words, and z3 cannot be installed here.
const WARNING_OF_NO_SOLVER = /^miniopt: warning: z3 .*\n/m;

/** The fields of `--result` that are shown. */
interface Finding {
  name: string;
  verdict: string;
  inputs?: number;
  reason?: string;
  counterexample?: { summary: string; explanation: string };
  unreached?: { line: number; text: string }[];
}

function showVerdict(mood: "" | "good" | "bad", text: string): void {
  byId("check-verdict").className = `verdict ${mood}`;
  byId("check-verdict").textContent = text;
}

function conclude(findings: Finding[]): void {
  const verdicts = findings.map(({ verdict }) => verdict);
  if (verdicts.includes("wrong")) showVerdict("bad", "The rewrite is wrong.");
  else if (verdicts.includes("undecided") || verdicts.includes("unsupported"))
    showVerdict("", "There is no answer for some of it.");
  else
    showVerdict(
      "good",
      "No difference was found. It was tested, not proved: it may be wrong for arguments that were not tried.",
    );
}

function describe({
  name,
  verdict,
  inputs = 0,
  reason,
  counterexample,
  unreached = [],
}: Finding): HTMLElement {
  const heading = verdict === "tested" ? `tested on ${countOf(inputs, "input")}` : verdict;
  const detail = counterexample?.summary ?? reason;
  const item = element("li", verdict, element("b", "", name), `: ${heading}${detail ? `: ${detail}` : ""}`);
  if (counterexample) item.append(element("pre", "", counterexample.explanation.replace(/^ {2}/gm, "")));
  for (const { line, text } of unreached)
    item.append(element("pre", "", `No input reached line ${line}: ${text}`));
  return item;
}

export class CheckTab implements Tab {
  constructor(private readonly store: Store) {}

  async refresh(run: Run): Promise<Messages> {
    const { source, rewrite } = this.store.state;
    if (rewrite.trim() === "") {
      this.reset();
      showVerdict(
        "",
        "Write your version here, with the same names of functions, or copy the original and change it.",
      );
      return { errors: "" };
    }
    const answer = await run({
      // Without --prove, a module with a main would only be run.
      words: [SOURCE_FILE, `--compare=${REWRITE_FILE}`, "--prove", "--timeout=5", "--result=result.json"],
      files: { [SOURCE_FILE]: source, [REWRITE_FILE]: rewrite },
      wanted: ["result.json"],
    });
    const findings: Finding[] = JSON.parse(answer.files["result.json"] ?? "{}").findings ?? [];
    if (findings.length === 0) showVerdict("", "It could not be checked.");
    else conclude(findings);
    const isPlain = ({ verdict }: Finding): number =>
      Number(verdict !== "wrong") + Number(verdict === "tested");
    const shown = findings.sort((one, other) => isPlain(one) - isPlain(other)).slice(0, MOST_FINDINGS);
    byId("findings").replaceChildren(...shown.map(describe));
    if (shown.length < findings.length)
      byId("findings").append(element("li", "", `and ${findings.length - shown.length} more`));
    return { errors: answer.errors.replace(WARNING_OF_NO_SOLVER, ""), failure: answer.failure };
  }

  withdraw(): void {
    this.reset();
    showVerdict("", "It is being checked…");
  }

  reset(): void {
    showVerdict("", "");
    byId("findings").replaceChildren();
  }
}
