// Every pass. Its flag, its help text and its line in the reference all come from its row here.
#include "pipeline/pass_table.h"

#include "support/hash_map.h"
#include "support/text.h"

// function, name, aliases, what it runs on, traits, parameters, summary
// clang-format off
#define MINIOPT_PASSES(X) \
  X(runMem2Reg, "mem2reg", "", Function, KeepsFacts | StrictParameters, \
    "uninit=zero uninit=undef steps json", \
    "Keep local variables in SSA values instead of memory") \
  X(runConstFold, "constfold", "", Function, KeepsFacts, "", \
    "Compute instructions whose operands are constants") \
  X(runConstProp, "constprop", "", Function, KeepsFacts, "", \
    "Fold constants, apply identities and remove phis of one value, to a fixed point") \
  X(runDce, "dce", "", Function, KeepsFacts, "", \
    "Remove unused instructions that have no effect") \
  X(runSimplifyCfg, "simplifycfg", "", Function, KeepsFacts, \
    "no-speculate-blocks no-switch-to-lookup no-hoist-common-insts no-sink-common-insts", \
    "Remove and merge blocks; turn branches into selects, switches and tables") \
  X(runEarlyCse, "early-cse", "cse", Function, KeepsFacts, "", \
    "Reuse expressions and loads that a dominator has computed") \
  X(runSroa, "sroa", "", Function, KeepsFacts, "byte-vectors", \
    "Split structs and small arrays on the stack, and keep the parts in SSA values") \
  X(runInstSimplify, "instsimplify", "", Function, KeepsFacts, "", \
    "Replace instructions by values that already exist, and remove what is left unused") \
  X(runInstCombine, "instcombine", "", Function, KeepsFacts, "", \
    "Rewrite instructions into fewer, cheaper or more canonical ones") \
  X(runSccp, "sccp", "", Function, KeepsFacts, "", \
    "Propagate constants through branches and loops") \
  X(runGvn, "gvn", "", Function, KeepsFacts, "", \
    "Remove redundant expressions and loads, with alias analysis") \
  X(runNewGvn, "newgvn", "", Function, KeepsFacts, "only-numbering", \
    "Remove values that optimistic numbering shows to be equal, such as twin counters; then run gvn") \
  X(runPre, "pre", "", Function, KeepsFacts, "", \
    "Remove partly redundant expressions, by lazy code motion") \
  X(runGcm, "gcm", "", Function, KeepsFacts, "", \
    "Move pure instructions out of loops, and into the branches that use them") \
  X(runDse, "dse", "", Function, KeepsFacts, "", \
    "Remove stores that nothing reads") \
  X(runMemCpyOpt, "memcpyopt", "", Function, KeepsFacts | WaitsForAllBodies, "", \
    "Shorten chains of copies, and gather stores into a memset") \
  X(runAdce, "adce", "", Function, KeepsFacts, "", \
    "Remove dead cycles of values, and branches that decide nothing") \
  X(runReassociate, "reassociate", "", Function, KeepsFacts, "only-if-better", \
    "Regroup chains of one operation so that constants and invariants meet") \
  X(runJumpThreading, "jump-threading", "", Function, KeepsFacts, "threshold=N", \
    "Let a predecessor skip a branch whose outcome it knows") \
  X(runCorrelatedPropagation, "correlated-propagation", "", Function, KeepsFacts, "", \
    "Use value ranges to decide compares and to make operations unsigned") \
  X(runLowerExpect, "lower-expect", "", Function, KeepsFacts, "", \
    "Turn __builtin_expect into branch weights") \
  X(runLowerHints, "lower-hints", "", Function, KeepsFacts, "", \
    "Remove assumptions, and answer __builtin_constant_p") \
  X(runExpandLibCalls, "expand-libcalls", "", Function, KeepsFacts, "", \
    "Compute pow(x, 2), and comparisons with short strings, in place") \
  X(runTailCallElim, "tailcallelim", "", Function, KeepsFacts, "", \
    "Turn tail recursion into a loop, and mark tail calls") \
  X(runLoopSimplify, "loop-simplify", "", Function, KeepsFacts, "", \
    "Give each loop a preheader, one back edge and exits of its own") \
  X(runLcssa, "lcssa", "", Function, KeepsFacts, "", \
    "Let values leave a loop only through phis") \
  X(runLoopRotate, "loop-rotate", "", Function, KeepsFacts, "threshold=N", \
    "Move a loop's test to its bottom") \
  X(runLicm, "licm", "", Function, KeepsFacts, "only-hoist", \
    "Move invariant code out of loops, and keep their memory in registers") \
  X(runIndVars, "indvars", "", Function, KeepsFacts, "no-widen", \
    "Compute the final values of counters; merge and widen counters") \
  X(runLoopReduce, "loop-reduce", "", Function, KeepsFacts, "", \
    "Replace products of counters, and addresses, by running sums") \
  X(runLoopDeletion, "loop-deletion", "", Function, KeepsFacts, "", \
    "Remove loops that do nothing") \
  X(runLoopIdiom, "loop-idiom", "", Function, KeepsFacts, "", \
    "Turn filling and copying loops into memset, memcpy and memmove") \
  X(runLoopUnroll, "loop-unroll", "", Function, KeepsFacts, \
    "threshold=N count=N no-partial no-runtime only-pragmas", \
    "Unroll loops fully or in part, and peel them") \
  X(runLoopUnrollFull, "loop-unroll-full", "", Function, KeepsFacts, "threshold=N count=N only-pragmas", \
    "Unroll short loops fully, and peel them") \
  X(runLoopUnswitch, "simple-loop-unswitch", "loop-unswitch", Function, KeepsFacts, "threshold=N", \
    "Move branches on invariant conditions out of loops") \
  X(runHoistChecks, "hoist-checks", "", Function, KeepsFacts, "threshold=N", \
    "Test a loop's bounds checks once before it, and run a copy that has none") \
  X(runLoopNest, "loop-nest", "", Function, KeepsFacts | ReadsBackStores, \
    "no-interchange no-distribute no-fusion no-tile no-unroll-and-jam", \
    "Interchange, distribute, fuse, tile and jam nested loops, behind one test") \
  X(runLoopInterchange, "loop-interchange", "", Function, KeepsFacts | ReadsBackStores, "", \
    "Move a loop inside others, so that the innermost one walks along memory") \
  X(runLoopDistribute, "loop-distribute", "", Function, KeepsFacts | ReadsBackStores, "", \
    "Divide a loop into two, so that one of them can be vectorized") \
  X(runLoopFusion, "loop-fusion", "", Function, KeepsFacts, "", \
    "Join two loops that count alike and walk through one array") \
  X(runLoopTile, "loop-tile", "", Function, KeepsFacts | ReadsBackStores, "", \
    "Do a long inner loop a piece at a time, so that its memory stays in the cache") \
  X(runLoopUnrollAndJam, "loop-unroll-and-jam", "", Function, KeepsFacts, "", \
    "Do several rounds of an outer loop in one run of the loops inside") \
  X(runLoopVectorize, "loop-vectorize", "", Function, KeepsFacts | ReadsBackStores, "interleave=N", \
    "Do several rounds of an innermost loop at once, in vectors") \
  X(runSlpVectorizer, "slp-vectorizer", "", Function, KeepsFacts, "", \
    "Turn runs of adjacent stores, and long sums, into vector code") \
  X(runInline, "inline", "", Function, Inlines | ObeysNoInline, \
    "threshold=N favour-loops only-new ignore-optsize", \
    "Inline calls, callees first, where the cost is low") \
  X(runAlwaysInline, "always-inline", "", Function, Inlines | Modest, "", \
    "Inline the functions marked alwaysinline") \
  X(runFunctionAttrs, "function-attrs", "functionattrs", Function, KeepsFacts | CalleesFirst, "", \
    "Infer what each function reads, writes and keeps") \
  X(runEvaluateCalls, "evaluate-calls", "", Function, KeepsFacts | CalleesFirst, "steps=N", \
    "Run calls with constant arguments at compile time") \
  X(runReuseCalls, "reuse-calls", "", Function, KeepsFacts | CalleesFirst, "", \
    "Skip a costly call in a loop until what it reads is written") \
  X(runInlineRecursion, "inline-recursion", "", Function, KeepsFacts, "threshold=N", \
    "Inline a small function into itself, a few levels deep") \
  X(runMemoize, "memoize", "", Module, KeepsAddresses, "", \
    "Keep the results of a function that calls itself several times in a table") \
  X(runReduceRemainders, "reduce-remainders", "", Function, KeepsFacts | CalleesFirst, "", \
    "Replace a remainder by a subtraction where ranges allow") \
  X(runGlobalDce, "globaldce", "", Module, KeepsFacts | DropsUnused, "", \
    "Remove functions and variables that nothing reaches") \
  X(runElimAvailExtern, "elim-avail-extern", "", Module, KeepsFacts, "", \
    "Drop the bodies that were only lent for inlining") \
  X(runInternalize, "internalize", "", Module, KeepsFacts, "preserve-gv=TEXT", \
    "Hide everything but main, and the names given, from outside") \
  X(runIpsccp, "ipsccp", "", Module, KeepsAddresses, "", \
    "Carry constants into and out of functions") \
  X(runFunctionSpecialization, "function-specialization", "", Module, Plain, "", \
    "Copy a function for the constants that some of its calls pass") \
  X(runGlobalOpt, "globalopt", "", Module, Plain, "", \
    "Find the variables that are constant, never read, or used by main alone") \
  X(runDeadArgElim, "deadargelim", "", Module, KeepsFacts, "", \
    "Remove unused parameters and results") \
  X(runArgPromotion, "argpromotion", "", Module, KeepsFacts, "", \
    "Pass values instead of pointers to them") \
  X(runConstMerge, "constmerge", "", Module, KeepsFacts, "", \
    "Merge equal constants") \
  X(runInferNoAlias, "infer-noalias", "", Module, KeepsFacts, "", \
    "Mark the pointer parameters that are the only way to their memory") \
  X(runReg2Mem, "reg2mem", "", Function, Plain, "", \
    "Move phis, and values that cross blocks, into allocas") \
  X(runLowerSwitch, "lower-switch", "lowerswitch", Function, KeepsFacts, "", \
    "Replace each switch by branches") \
  X(runLowerSelect, "lower-select", "", Function, KeepsFacts | StrictParameters, "no-freeze", \
    "Replace each select by a branch and a phi") \
  X(runLowerDivision, "lower-division", "", Function, KeepsFacts | StrictParameters, "no-freeze", \
    "Replace division and remainder by a constant with multiplications and shifts") \
  X(runLowerIntrinsics, "lower-intrinsics", "", Function, StrictParameters, "no-freeze", \
    "Replace intrinsics by plain instructions and calls of the C library") \
  X(runMergeReturn, "mergereturn", "", Function, KeepsFacts, "", \
    "Leave each function one ret") \
  X(runBreakCritEdges, "break-crit-edges", "", Function, KeepsFacts, "", \
    "Put a block on each critical edge") \
  X(runStripDebug, "strip-debug", "", Module, KeepsFacts | Modest, "", \
    "Remove debug information") \
  X(runStripNames, "strip-nondebug", "", Module, KeepsFacts | Modest, "", \
    "Remove the names of values, types and internal globals") \
  X(runStrip, "strip", "", Module, KeepsFacts | Modest, "", \
    "Remove those names and debug information") \
  X(runStripDeadPrototypes, "strip-dead-prototypes", "", Module, KeepsFacts | Modest, "", \
    "Remove the declarations that nothing uses") \
  X(printIr, "print<ir>", "", Module, Prints, "json", \
    "Print the module") \
  X(printDominators, "print<domtree>", "", Function, Prints, "json", \
    "Print the dominator tree") \
  X(printFrontiers, "print<domfrontier>", "", Function, Prints, "json", \
    "Print each block's dominance frontier") \
  X(printPostDominators, "print<postdomtree>", "", Function, Prints, "json", \
    "Print the post-dominator tree") \
  X(printLoops, "print<loops>", "", Function, Prints, "json", \
    "Print the loops, with their latches and exits") \
  X(printEvolution, "print<scalar-evolution>", "", Function, Prints, "json", \
    "Print trip counts, and how values change from round to round") \
  X(printLiveness, "print<liveness>", "", Function, Prints, "steps json", \
    "Print the values that are live into and out of each block") \
  X(printReachingDefinitions, "print<reaching-definitions>", "", Function, Prints, "steps json", \
    "Print the stores to variables that may reach each block") \
  X(printAvailableExpressions, "print<available-expressions>", "", Function, Prints, "steps json", \
    "Print the expressions that every path to a block has computed") \
  X(printVeryBusyExpressions, "print<very-busy-expressions>", "", Function, Prints, "steps json", \
    "Print the expressions that every path from a block will compute") \
  X(printValueNumbers, "print<value-numbers>", "", Function, Prints, "steps json", \
    "Print the classes of values that are always equal") \
  X(printCallGraph, "print<callgraph>", "", Module, Prints, "json", \
    "Print who calls whom") \
  X(printFacts, "print<facts>", "", Module, Prints, "json", \
    "Print what the passes so far have learnt that the IR does not say") \
  X(drawControlFlow, "dot-cfg", "", Function, Inspects, "", \
    "Write each control-flow graph as a Graphviz file") \
  X(drawDominators, "dot-dom", "", Function, Inspects, "", \
    "Write each dominator tree as a Graphviz file") \
  X(drawCallGraph, "dot-callgraph", "", Module, Inspects, "", \
    "Write the call graph as a Graphviz file") \
  X(runInstNamer, "instnamer", "", Function, Inspects, "", \
    "Give every numbered value a name") \
  X(runVerify, "verify", "", Function, Inspects, "", \
    "Check the IR at this point of the pipeline")
// clang-format on

namespace miniopt {

#define MINIOPT_DECLARE(run, name, aliases, unit, ...) void run(unit&, unit##Context&);
MINIOPT_PASSES(MINIOPT_DECLARE)

namespace {

PassInfo running(PassInfo pass, void (*run)(Function&, FunctionContext&)) {
  pass.runOnFunction = run;
  return pass;
}

PassInfo running(PassInfo pass, void (*run)(Module&, ModuleContext&)) {
  pass.runOnModule = run;
  return pass;
}

/// A level names a hundred passes, and a small module takes hardly longer than a search for each would.
HashMap<std::string_view, const PassInfo*> indexByName() {
  HashMap<std::string_view, const PassInfo*> index;
  for (const PassInfo& pass : passTable()) {
    index.emplace(pass.name, &pass);
    for (const std::string_view alias : split(pass.aliases, ' ')) index.emplace(alias, &pass);
  }
  return index;
}

} // namespace

const std::vector<PassInfo>& passTable() {
  using namespace trait;
  constexpr Traits Prints = Inspects | StrictParameters;
#define MINIOPT_ROW(run, name, aliases, unit, traits, parameters, summary)                                   \
  running({name, aliases, traits, parameters, summary}, run),
  static const std::vector<PassInfo> table{MINIOPT_PASSES(MINIOPT_ROW)};
  return table;
}

std::vector<const PassInfo*> allPasses(AddedPasses added) {
  std::vector<const PassInfo*> passes;
  for (const PassInfo& pass : passTable()) passes.push_back(&pass);
  passes.insert(passes.end(), added.begin(), added.end());
  return passes;
}

const PassInfo* findPass(std::string_view name, AddedPasses added) {
  static const HashMap<std::string_view, const PassInfo*> ByName = indexByName();
  if (const PassInfo* pass = lookup(ByName, name)) return pass;
  const auto found = std::ranges::find(added, name, &PassInfo::name);
  return found != added.end() ? *found : nullptr;
}

} // namespace miniopt
