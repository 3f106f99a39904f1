// Every pass. Its flag, its help text and its line in the reference all come from its row here.
#include "pipeline/pass_table.h"

#include "support/text.h"

// function, name, aliases, kind, parameters, summary
// clang-format off
#define MINIOPT_PASSES(X) \
  X(runMem2Reg, "mem2reg", "", Function, "uninit=zero uninit=undef", \
    "Keep local variables in SSA values instead of memory") \
  X(runConstFold, "constfold", "", Function, "", \
    "Compute instructions whose operands are constants") \
  X(runConstProp, "constprop", "", Function, "", \
    "Fold constants, apply identities and remove phis of one value, to a fixed point") \
  X(runDce, "dce", "", Function, "", \
    "Remove unused instructions that have no effect") \
  X(runSimplifyCfg, "simplifycfg", "", Function, \
    "no-speculate-blocks no-switch-to-lookup no-hoist-common-insts no-sink-common-insts", \
    "Remove and merge blocks; turn branches into selects, switches and tables") \
  X(runEarlyCse, "early-cse", "cse", Function, "", \
    "Reuse expressions and loads that a dominator has computed") \
  X(runSroa, "sroa", "", Function, "byte-vectors", \
    "Split structs and small arrays on the stack, and keep the parts in SSA values") \
  X(runInstSimplify, "instsimplify", "", Function, "", \
    "Replace instructions by values that already exist, and remove what is left unused") \
  X(runInstCombine, "instcombine", "", Function, "", \
    "Rewrite instructions into fewer, cheaper or more canonical ones") \
  X(runSccp, "sccp", "", Function, "", \
    "Propagate constants through branches and loops") \
  X(runGvn, "gvn", "", Function, "", \
    "Remove redundant expressions and loads, with alias analysis") \
  X(runDse, "dse", "", Function, "", \
    "Remove stores that nothing reads") \
  X(runMemCpyOpt, "memcpyopt", "", Function, "", \
    "Shorten chains of copies, and gather stores into a memset") \
  X(runAdce, "adce", "", Function, "", \
    "Remove dead cycles of values, and branches that decide nothing") \
  X(runReassociate, "reassociate", "", Function, "only-if-better", \
    "Regroup chains of one operation so that constants and invariants meet") \
  X(runJumpThreading, "jump-threading", "", Function, "threshold=N", \
    "Let a predecessor skip a branch whose outcome it knows") \
  X(runCorrelatedPropagation, "correlated-propagation", "", Function, "", \
    "Use value ranges to decide compares and to make operations unsigned") \
  X(runLowerExpect, "lower-expect", "", Function, "", \
    "Turn __builtin_expect into branch weights") \
  X(runTailCallElim, "tailcallelim", "", Function, "", \
    "Turn tail recursion into a loop, and mark tail calls") \
  X(runLoopSimplify, "loop-simplify", "", Function, "", \
    "Give each loop a preheader, one back edge and exits of its own") \
  X(runLcssa, "lcssa", "", Function, "", \
    "Let values leave a loop only through phis") \
  X(runLoopRotate, "loop-rotate", "", Function, "threshold=N", \
    "Move a loop's test to its bottom") \
  X(runLicm, "licm", "", Function, "", \
    "Move invariant code out of loops, and keep their memory in registers") \
  X(runIndVars, "indvars", "", Function, "no-widen", \
    "Compute the final values of counters; merge and widen counters") \
  X(runLoopReduce, "loop-reduce", "", Function, "", \
    "Replace products of counters, and addresses, by running sums") \
  X(runLoopDeletion, "loop-deletion", "", Function, "", \
    "Remove loops that do nothing") \
  X(runLoopIdiom, "loop-idiom", "", Function, "", \
    "Turn filling and copying loops into memset, memcpy and memmove") \
  X(runLoopUnroll, "loop-unroll", "", Function, "threshold=N no-partial no-runtime", \
    "Unroll loops fully or in part, and peel them") \
  X(runLoopUnrollFull, "loop-unroll-full", "", Function, "threshold=N", \
    "Unroll short loops fully, and peel them") \
  X(runLoopUnswitch, "simple-loop-unswitch", "loop-unswitch", Function, "threshold=N", \
    "Move branches on invariant conditions out of loops") \
  X(runLoopInterchange, "loop-interchange", "", Function, "", \
    "Exchange two nested loops, so that the inner one walks along memory") \
  X(runLoopVectorize, "loop-vectorize", "", Function, "interleave=N", \
    "Do several rounds of an innermost loop at once, in vectors") \
  X(runSlpVectorizer, "slp-vectorizer", "", Function, "", \
    "Turn runs of adjacent stores into vector code") \
  X(runInline, "inline", "", Inliner, "threshold=N favour-loops only-new", \
    "Inline calls, callees first, where the cost is low") \
  X(runAlwaysInline, "always-inline", "", Inliner, "", \
    "Inline the functions marked alwaysinline") \
  X(runFunctionAttrs, "function-attrs", "functionattrs", Caller, "", \
    "Infer what each function reads, writes and keeps") \
  X(runEvaluateCalls, "evaluate-calls", "", Caller, "steps=N", \
    "Run calls with constant arguments at compile time") \
  X(runReuseCalls, "reuse-calls", "", Caller, "", \
    "Skip a costly call in a loop until what it reads is written") \
  X(runInlineRecursion, "inline-recursion", "", Function, "threshold=N", \
    "Inline a small function into itself, a few levels deep") \
  X(runReduceRemainders, "reduce-remainders", "", Caller, "", \
    "Replace a remainder by a subtraction where ranges allow") \
  X(runGlobalDce, "globaldce", "", Module, "", \
    "Remove functions and variables that nothing reaches") \
  X(runInternalize, "internalize", "", Module, "", \
    "Hide everything but main from outside") \
  X(runIpsccp, "ipsccp", "", Module, "", \
    "Carry constants into and out of functions") \
  X(runGlobalOpt, "globalopt", "", Module, "", \
    "Find the variables that are constant, never read, or used by main alone") \
  X(runDeadArgElim, "deadargelim", "", Module, "", \
    "Remove unused parameters and results") \
  X(runArgPromotion, "argpromotion", "", Module, "", \
    "Pass values instead of pointers to them") \
  X(runConstMerge, "constmerge", "", Module, "", \
    "Merge equal constants") \
  X(runInferNoAlias, "infer-noalias", "", Module, "", \
    "Mark the pointer parameters that are the only way to their memory") \
  X(runReg2Mem, "reg2mem", "", Function, "", \
    "Move phis, and values that cross blocks, into allocas") \
  X(runLowerSwitch, "lower-switch", "lowerswitch", Function, "", \
    "Replace each switch by branches") \
  X(runMergeReturn, "mergereturn", "", Function, "", \
    "Leave each function one ret") \
  X(runBreakCritEdges, "break-crit-edges", "", Function, "", \
    "Put a block on each critical edge") \
  X(runStripDebug, "strip-debug", "", Module, "", \
    "Remove debug information") \
  X(printDominators, "print<domtree>", "", Inspection, "", \
    "Print the dominator tree") \
  X(printFrontiers, "print<domfrontier>", "", Inspection, "", \
    "Print each block's dominance frontier") \
  X(printPostDominators, "print<postdomtree>", "", Inspection, "", \
    "Print the post-dominator tree") \
  X(printLoops, "print<loops>", "", Inspection, "", \
    "Print the loops, with their latches and exits") \
  X(printEvolution, "print<scalar-evolution>", "", Inspection, "", \
    "Print trip counts, and how values change from round to round") \
  X(printLiveness, "print<liveness>", "", Inspection, "", \
    "Print the values that are live into and out of each block") \
  X(printCallGraph, "print<callgraph>", "", Survey, "", \
    "Print who calls whom") \
  X(drawControlFlow, "dot-cfg", "", Inspection, "", \
    "Write each control-flow graph as a Graphviz file") \
  X(drawDominators, "dot-dom", "", Inspection, "", \
    "Write each dominator tree as a Graphviz file") \
  X(drawCallGraph, "dot-callgraph", "", Survey, "", \
    "Write the call graph as a Graphviz file") \
  X(runInstNamer, "instnamer", "", Inspection, "", \
    "Give every numbered value a name") \
  X(runVerify, "verify", "", Inspection, "", \
    "Check the IR at this point of the pipeline")
// clang-format on

namespace miniopt {

using Inspection = Function;
using Caller = Function;
using Inliner = Caller;
using Survey = Module;
#define MINIOPT_DECLARE(run, name, aliases, kind, ...) Change run(kind&, PassContext&);
MINIOPT_PASSES(MINIOPT_DECLARE)

namespace {

PassInfo running(PassInfo pass, Change (*run)(Function&, PassContext&)) {
  pass.runOnFunction = run;
  return pass;
}

PassInfo running(PassInfo pass, Change (*run)(Module&, PassContext&)) {
  pass.runOnModule = run;
  return pass;
}

std::vector<PassInfo>& rows() {
#define MINIOPT_ROW(run, name, aliases, kind, parameters, summary)                                           \
  running({name, aliases, PassInfo::Kind::kind, parameters, summary}, run),
  static std::vector<PassInfo> table{MINIOPT_PASSES(MINIOPT_ROW)};
  return table;
}

} // namespace

const std::vector<PassInfo>& passTable() { return rows(); }

const PassInfo* findPass(std::string_view name) {
  for (const PassInfo& pass : rows())
    if (pass.name == name || (!name.empty() && isOneOf(name, pass.aliases))) return &pass;
  return nullptr;
}

void addPass(const PassInfo& pass) { rows().push_back(pass); }

} // namespace miniopt
