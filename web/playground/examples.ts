// The examples of the menu. A first visit shows the first.
import average from "../../examples/average.ll";
import dataflow from "../../examples/dataflow.ll";
import halveRewritten from "./examples/halve_rewritten.ll";
import halve from "./examples/halve.ll";
import offByOne from "./examples/off_by_one.ll";
import shortestPaths from "./examples/shortest_paths.ll";
import squares from "./examples/squares.ll";
import vectors from "./examples/vectors.ll";
import { BLANK, type State } from "./state";

function example(title: string, fields: Partial<State>): { title: string; state: State } {
  return { title, state: { ...BLANK, passes: "O2", ...fields } };
}

export const EXAMPLES = [
  example("A sum of squares", { name: "squares.ll", source: squares, passes: "O1", input: "4\n" }),
  example("From memory to SSA, pass by pass", {
    name: "dataflow.ll",
    source: dataflow,
    passes: "mem2reg,loop-rotate,gvn,indvars",
    tab: "steps",
  }),
  example("A loop that gets vectors", { name: "vectors.ll", source: vectors }),
  example("A lab program of 100 lines", { name: "shortest_paths.ll", source: shortestPaths }),
  example("Stepping through a run", {
    name: "average.ll",
    source: average,
    tab: "run",
    input: "3\n4 8 15\n",
    isStepping: true,
    step: 12,
    watch: "@items; @total",
  }),
  example("A fault: off by one", { name: "off_by_one.ll", source: offByOne, tab: "run" }),
  example("A wrong rewrite: halving by a shift", {
    name: "halve.ll",
    source: halve,
    rewrite: halveRewritten,
    tab: "check",
  }),
  example("An empty page", {}),
];
