#include "pipeline/named_pipelines.h"

#include <algorithm>

// clang-format off

// Until the loops have their shape, sinking code or making tables would only hide things from other passes.
#define TIDY "simplifycfg<no-switch-to-lookup;no-sink-common-insts;no-hoist-common-insts>,"

// Makes each function small before the inliner measures it. Unused ones go first, so as not to be optimized.
#define CLEAN_UP \
  "globaldce," \
  "lower-expect,"  /* Before simplifycfg, which honours the weights. */ \
  "sroa,early-cse,instcombine," TIDY

// Runs on each function after its callees.
#define SIMPLIFY \
  "sroa,"           /* Inlining has uncovered the locals whose addresses were passed. */ \
  "instcombine,early-cse," \
  "jump-threading," /* On the results of inlined tests, before selects hide them. */ \
  "correlated-propagation," TIDY \
  "tailcallelim,"   /* Before the loop passes, which then see its loops. */

#define REMOVE_REDUNDANCY \
  "reassociate<only-if-better>,gvn,sccp,instcombine,jump-threading,correlated-propagation," \
  "memcpyopt,"      /* Before dse, which removes the copies that it leaves unused. */ \
  "dse,adce,simplifycfg<no-switch-to-lookup>,instcombine," \
  "function-attrs," /* Last, for the callers. */

#define FINISH "globaldce,simplifycfg,instcombine"

// While the constants are still in the calls, and before the inliner counts the calls.
#define ACROSS_CALLS "globalopt,ipsccp,deadargelim,globaldce,"

#define LOOPS(ROTATE, UNSWITCH, UNROLL) \
  "reassociate<only-if-better>," /* Gathers what is invariant, for licm. */ \
  "loop-rotate" ROTATE "," /* After correlated-propagation, which needs the test on top to add wrap flags. */ \
  "licm,simple-loop-unswitch" UNSWITCH ",instcombine," \
  "loop-idiom,indvars,"   /* These two leave loops with nothing to do. */ \
  "loop-deletion,loop-unroll-full" UNROLL "," \
  "sroa,"                 /* Unrolling has made the indices of small arrays constant. */

// Inlining has left some variables to one function, and shown what the remaining calls pass and where some go.
#define SECOND_ROUND(INLINE) \
  "globaldce,globalopt,argpromotion," \
  "if-changed(inline<only-new;" INLINE ">,sroa,instcombine," TIDY "gvn,dse,adce)," \
  "function-attrs,infer-noalias,constmerge,sroa<byte-vectors>,instcombine,licm,gvn," \
  "loop-deletion,"  /* dse has emptied some. */

// Last, since nothing else understands a loop once it is vectorized or has a remainder.
#define WIDEN_LOOPS "loop-rotate,loop-vectorize,slp-vectorizer,loop-unroll,"
#define LAST "instcombine,early-cse,simplifycfg,function-attrs,globaldce"

namespace miniopt {
namespace {

constexpr NamedPipeline Pipelines[] = {
    {"lab", "The course pipeline, which adds no opcode but phi", "mem2reg,constfold,constprop,constfold,dce"},
    {"O0", "Only what must be done: inline the alwaysinline functions", "always-inline"},
    {"O1", "Scalar optimization and inlining", CLEAN_UP "globaldce,inline," SIMPLIFY REMOVE_REDUNDANCY FINISH},
  {"O2", "Also loops, vectors, and what can be learnt across calls",
   CLEAN_UP ACROSS_CALLS "inline<favour-loops>," SIMPLIFY LOOPS("", "", "") REMOVE_REDUNDANCY SECOND_ROUND("favour-loops") WIDEN_LOOPS LAST},
  {"O3", "Also loop interchange, recursion, and the reuse of calls",
   CLEAN_UP ACROSS_CALLS
   "function-attrs,infer-noalias,"    // For loop-interchange, which cannot wait until loops have been rotated.
   "evaluate-calls,reuse-calls,"       // While the calls are still there.
   "inline<favour-loops>," SIMPLIFY "loop-interchange," LOOPS("", "", "") REMOVE_REDUNDANCY SECOND_ROUND("favour-loops")
   "reduce-remainders,"
   "inline-recursion,gvn,"            // Now that a function's attributes hold for its own calls too.
   WIDEN_LOOPS LAST},
  {"Os", "As O2, but nothing that grows the code",
   CLEAN_UP ACROSS_CALLS "inline<threshold=4>," SIMPLIFY LOOPS("<threshold=3>", "<threshold=3>", "<threshold=0>") REMOVE_REDUNDANCY SECOND_ROUND("threshold=4") LAST},
};
// clang-format on

} // namespace

std::span<const NamedPipeline> namedPipelines() { return Pipelines; }

const NamedPipeline* findNamedPipeline(std::string_view name) {
  const auto* found = std::ranges::find(Pipelines, name, &NamedPipeline::name);
  return found == std::end(Pipelines) ? nullptr : found;
}

} // namespace miniopt
