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

namespace miniopt {
namespace {

constexpr NamedPipeline Pipelines[] = {
    {"lab", "The course pipeline, which adds no opcode but phi", "mem2reg,constfold,constprop,constfold,dce"},
    {"O0", "Only what must be done: inline the alwaysinline functions", "always-inline"},
    {"O1", "Scalar optimization and inlining", CLEAN_UP "globaldce,inline," SIMPLIFY REMOVE_REDUNDANCY FINISH},
};
// clang-format on

} // namespace

std::span<const NamedPipeline> namedPipelines() { return Pipelines; }

const NamedPipeline* findNamedPipeline(std::string_view name) {
  const auto* found = std::ranges::find(Pipelines, name, &NamedPipeline::name);
  return found == std::end(Pipelines) ? nullptr : found;
}

} // namespace miniopt
