// The named pipelines are one table: each takes the rows that have its bit, from the top down. What the order
// must keep is a second table, which the compiler checks against the first.
#include "pipeline/named_pipelines.h"

#include <algorithm>

namespace miniopt {
namespace {

using Levels = uint8_t;
constexpr Levels Lab = 1 << 0;
constexpr Levels O0 = 1 << 1;
constexpr Levels O1 = 1 << 2;
constexpr Levels O2 = 1 << 3;
constexpr Levels O3 = 1 << 4;
constexpr Levels Os = 1 << 5;
constexpr Levels Oz = 1 << 6;
constexpr Levels Fast = O2 | O3;
constexpr Levels Full = Fast | Os | Oz;
constexpr Levels All = O1 | Full;
constexpr Levels Copy = O1 | Fast | Os; ///< Those that copy a few instructions to save a branch.

constexpr NamedPipeline Pipelines[] = {
    {"lab", "The course pipeline, which adds no opcode but phi", Lab},
    {"O0", "Only what must be done: inline the alwaysinline functions", O0},
    {"O1", "Scalar optimization and inlining", O1},
    {"O2", "Also loops, vectors, and what can be learnt across calls", O2},
    {"O3", "Also loop nests, recursion, and the reuse of calls", O3},
    {"Os", "As O2, but nothing that grows the code", Os},
    {"Oz", "As Os, but without the small copies that buy speed", Oz},
};

struct Row {
  Levels levels;
  std::string_view pass; ///< Or the opening or the closing of a group.
};

// Until the loops have their shape, sinking code or making tables would only hide things from other passes.
constexpr std::string_view Tidy =
    "simplifycfg<no-switch-to-lookup;no-sink-common-insts;no-hoist-common-insts>";

// loop-nest needs the bounds that are in memory loaded before the nest.
constexpr std::string_view HoistBounds = "licm<only-hoist>";

// clang-format off
constexpr Row Rows[] = {
    {Lab,  "mem2reg"},
    {Lab,  "constfold"},
    {Lab,  "constprop"},
    {Lab,  "constfold"},
    {Lab,  "dce"},

    {O0,   "always-inline"},

    // Make each function small before the inliner measures it.
    {All,  "globaldce"},                    // Unused functions need not be optimized.
    {All,  "lower-expect"},
    {All,  "sroa"},                         // All else needs values in SSA form.
    {All,  "early-cse"},
    {All,  "instcombine"},
    {All,  Tidy},

    // Work across calls, while the calls are still there with their constants.
    {Full, "globalopt"},
    {Full, "ipsccp"},
    {O3,   "function-specialization"},      // For the constants on which the calls do not agree.
    {Full, "deadargelim"},                  // ipsccp has left parameters unused.
    {All,  "globaldce"},                    // The inliner counts the calls that remain.
    {O3,   "function-attrs"},
    {O3,   "infer-noalias"},                // For loop-nest, which cannot wait for the second round.
    {O3,   "evaluate-calls"},
    {O3,   "reuse-calls"},

    // From here to function-attrs, all runs on one function after its callees.
    {O1,   "inline"},
    {Fast, "inline<favour-loops>"},
    {Os,   "inline<threshold=4>"},
    {Oz,   "inline<threshold=0>"},
    {All,  "sroa"},                         // Inlining has uncovered the locals whose addresses were passed.
    {All,  "instcombine"},
    {All,  "early-cse"},
    {Fast, "if-changed("},                  // Only now does it show what the other calls are given.
    {Fast,   "inline<only-new;favour-loops>"},
    {Fast,   "sroa"},
    {Fast,   "instcombine"},
    {Fast,   "early-cse"},
    {Fast, ")"},
    {Copy, "jump-threading"},               // On the results of inlined tests, before selects hide them.
    {Oz,   "jump-threading<threshold=0>"},
    {All,  "correlated-propagation"},
    {All,  Tidy},
    {All,  "tailcallelim"},

    // Loops.
    {O3,   HoistBounds},
    {O3,   "loop-nest"},
    {Full, "reassociate<only-if-better>"},
    {Fast, "loop-rotate"},
    {Os,   "loop-rotate<threshold=3>"},
    {Full, "licm"},
    {Fast, "simple-loop-unswitch"},
    {Os,   "simple-loop-unswitch<threshold=3>"},
    {Oz,   "simple-loop-unswitch<threshold=0>"},
    {Full, "instcombine"},
    {Full, "loop-idiom"},
    {Full, "indvars"},
    {Full, "loop-deletion"},
    {Fast, "loop-unroll-full"},
    {Os,   "loop-unroll-full<threshold=0>"},
    {Oz,   "loop-unroll-full<threshold=0>"},
    {Full, "sroa"},                         // Unrolling has made the indices of small arrays constant.

    // Remove what is redundant.
    {All,  "reassociate<only-if-better>"},
    {All,  "gvn"},
    {All,  "sccp"},
    {Fast, "expand-libcalls"},              // licm and gvn have seen the calls; jump-threading gets the branches.
    {All,  "instcombine"},
    {Copy, "jump-threading"},
    {Oz,   "jump-threading<threshold=0>"},
    {All,  "correlated-propagation"},
    {All,  "memcpyopt"},
    {All,  "dse"},
    {All,  "adce"},
    {All,  "simplifycfg<no-switch-to-lookup>"},
    {All,  "instcombine"},
    {All,  "function-attrs"},               // Last, for the callers.
    {All,  "globaldce"},                    // What has been inlined everywhere.

    {O1,   "simplifycfg"},
    {O1,   "instcombine"},

    // A second round. Inlining has left some variables to one function, and shown where some calls go.
    {Full, "globalopt"},
    {Full, "argpromotion"},
    {Full, "if-changed("},
    {Fast,   "inline<only-new;favour-loops>"},
    {Os,     "inline<only-new;threshold=4>"},
    {Oz,     "inline<only-new;threshold=0>"},
    {Full,   "sroa"},
    {Full,   "instcombine"},
    {Full,   Tidy},
    {Full,   "gvn"},
    {Full,   "dse"},
    {Full,   "adce"},
    {Full, ")"},
    {Full, "elim-avail-extern"},
    {Full, "globaldce"},
    {Full, "deadargelim"},                  // Inlining has left more parameters and results unused.
    {Full, "function-attrs"},
    {Full, "infer-noalias"},
    {Full, "constmerge"},
    {Full, "sroa<byte-vectors>"},           // argpromotion and globalopt have made new locals.
    {Full, "instcombine"},
    {Full, "licm"},                         // With what is now known about pointers and calls.
    {Full, "gvn"},
    {Full, "dse"},                          // The last sroa has turned copies into stores.
    {Full, "loop-deletion"},                // dse has emptied some loops.
    {O3,   "reduce-remainders"},
    {O3,   "inline-recursion"},             // Now that a function's attributes hold for its own calls too.
    {O3,   "gvn"},

    {Full, "lower-hints"},                  // Nothing is inlined from here on.

    // Widen loops. Nothing else understands one that is vectorized or has a remainder.
    {Fast, "loop-rotate"},
    {Fast, "if-changed("},
    {Fast,   "hoist-checks"},
    {Fast,   "licm"},                       // What stood behind a check is now sure to run.
    {Fast,   "loop-idiom"},
    {Fast,   "loop-deletion"},
    {Fast, ")"},
    {Fast, "loop-vectorize"},
    {Fast, "slp-vectorizer"},
    {Fast, "loop-unroll"},

    {Full, "instcombine"},
    {Full, "early-cse"},
    {Full, "simplifycfg"},
    {Full, "function-attrs"},
    {Full, "globaldce"},
    {O3,   "memoize"},                      // Last, since the callers then write memory.
};

/// In each pipeline that has both, the first run of `earlier` comes before the first run of `later`.
/// `HoistBounds` does not count.
struct Order {
  std::string_view earlier;
  std::string_view later;
};

constexpr Order Orders[] = {
    {"lower-expect",           "simplifycfg"},    // Which honours the weights.
    {"ipsccp",                 "inline"},         // While the constants are in the calls.
    {"function-specialization", "inline"},        // Which gets the calls that have become direct.
    {"evaluate-calls",         "inline"},         // While the calls are there.
    {"reuse-calls",            "inline"},
    {"function-attrs",         "infer-noalias"},  // Which reads the summaries.
    {"tailcallelim",           "licm"},           // The loop passes are to see its loops.
    {"infer-noalias",          "loop-nest"},
    {"loop-nest",              "loop-rotate"},    // It needs the tests on top.
    {"correlated-propagation", "loop-rotate"},    // So does this, to add wrap flags.
    {"reassociate",            "licm"},           // It gathers what is invariant.
    {"loop-rotate",            "licm"},           // A rotated body is sure to run.
    {"loop-idiom",             "loop-deletion"},  // These two leave loops with nothing to do.
    {"indvars",                "loop-deletion"},
    {"memcpyopt",              "dse"},            // Which removes the copies that it leaves unused.
    {"licm",                   "loop-vectorize"}, // Which needs invariant addresses.
    {"loop-vectorize",         "loop-unroll"},    // An unrolled loop has strides.
};
// clang-format on

constexpr const Row* firstRun(std::string_view pass, Levels level) {
  // A plain loop, since compilers limit the steps of a constant expression.
  for (const Row& row : Rows) {
    if ((row.levels & level) == 0 || row.pass[0] != pass[0]) continue;
    if (row.pass != HoistBounds && row.pass.substr(0, row.pass.find('<')) == pass) return &row;
  }
  return std::end(Rows);
}

constexpr bool isKept(const Order& order) {
  bool appliesToAny = false;
  for (const NamedPipeline& pipeline : Pipelines) {
    const Row* earlier = firstRun(order.earlier, pipeline.bit);
    const Row* later = firstRun(order.later, pipeline.bit);
    if (earlier == std::end(Rows) || later == std::end(Rows)) continue;
    if (earlier > later) return false;
    appliesToAny = true;
  }
  return appliesToAny;
}

static_assert(std::ranges::all_of(Orders, isKept),
              "a pipeline breaks one of the orders, or an order is misspelt");

} // namespace

std::string NamedPipeline::passes() const {
  std::string text;
  for (const Row& row : Rows) {
    if ((row.levels & bit) == 0) continue;
    const bool needsComma = !text.empty() && !text.ends_with('(') && row.pass != ")";
    text.append(needsComma ? "," : "").append(row.pass);
  }
  return text;
}

std::span<const NamedPipeline> namedPipelines() { return Pipelines; }

const NamedPipeline* findNamedPipeline(std::string_view name) {
  const auto* found = std::ranges::find(Pipelines, name, &NamedPipeline::name);
  return found == std::end(Pipelines) ? nullptr : found;
}

} // namespace miniopt
