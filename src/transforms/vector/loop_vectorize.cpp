// loop-vectorize: makes an innermost loop do several rounds at once, in the lanes of vectors.
//
//   for (i = 0; i < n; i++)         for (i = 0; i + 4 <= n; i += 4) a[i..i+3] = b[i..i+3] + 1;
//     a[i] = b[i] + 1;         =>   for (; i < n; i++) a[i] = b[i] + 1;
//
// For each loop:
// 1. Find out what each phi and access does from round to round, and how many rounds may run at once
//    (vector_plan.cpp).
// 2. Choose the number of lanes that is cheapest for each round (vector_width.cpp).
// 3. Write the vector loop in front of the original, which does the rounds that are left. Where arrays may
//    overlap, or a stride may leave gaps, a test in front leaves all rounds to the original
//    (vector_loop.cpp).
//
// The loop must be rotated, and counted at least if an unknown step is 1. Branches in it become selects, but
// for those round a store that only some ways make. Accesses change places where that lets more rounds run at
// once. A value may pass from round to round as a counter, as a reduction, as the last choice of a select, or
// as what another value was in the round before. Only loads may have addresses that jump about.
// A counter whose step is beyond 2^57, or a long sum, is not taken for one. A loop with a second exit
// may be a search (search_loop.cpp).
#include "transforms/loop/loop_driver.h"
#include "transforms/vector/search_loop.h"
#include "transforms/vector/vector_plan.h"

namespace miniopt {

void runLoopVectorize(Function& function, FunctionContext& context) {
  if (context.loops().outerFirst().empty()) return;
  const VectorTarget target(function, context);
  rebuildLoops(function, context, 1, [&](const Loop& loop) -> LoopEdit {
    if (loop.height() != 0) return nullptr;
    if (LoopEdit search = planSearch(loop, target, context)) return search;
    std::optional<VectorPlan> plan = planVectorLoop(loop, target, context);
    if (!plan) return nullptr;
    return [plan = std::move(*plan), &context] {
      context.done(plan.loop->header(), "this loop is vectorized, with {} of {} lanes and {}",
                   countOf(plan.parts, "vector"), plan.lanes, countOf(plan.checks.size(), "overlap check"));
      for (const AssumedStride& assumed : plan.assumedStrides)
        context.done(plan.loop->header(), "the vector loop runs only if the stride {} is {}", assumed.value,
                     assumed.expected);
      if (plan.reordersAccesses())
        context.done(plan.loop->header(), "the vector loop makes its loads and stores in another order");
      context.count("loops vectorized");
      emitVectorLoop(plan, context);
    };
  });
}

} // namespace miniopt
