#pragma once

#include "pipeline/observer.h"
#include "pipeline/pipeline.h"
#include "support/check.h"

#include <chrono>
#include <functional>

namespace miniopt {

struct RunOptions {
  PassOptions passes;
  bool verifyEach = false;
  bool measures = false; ///< Keep times and counters.
  bool explains = false; ///< Keep remarks.
  std::vector<Observer*> observers = {};
};

struct PassTotals {
  const PassInfo* pass = nullptr;
  size_t runs = 0;
  size_t changes = 0;
  std::chrono::nanoseconds time{};
  Counters counters = {};
};

struct RunRecord {
  std::vector<PassTotals>
      totals; ///< One for each row of the pass table, then for each added pass that was named.
  std::vector<Remark> remarks; ///< In the order of the steps.
};

/// An internal error whose message names the step.
struct PassFailure : InternalError {
  using InternalError::InternalError;
};

/// Throws PassFailure or PluginFailure if a pass fails.
RunRecord runPipeline(Module& module, const Pipeline& pipeline, const RunOptions& options);

/// No pass of it looks at more than the function that it runs on.
bool allowsOneFunctionAtATime(const Pipeline& pipeline);
/// Gets a definition, the number of the thread, and what runs the passes on it and says whether they changed
/// it.
using FunctionVisitor = FunctionRef<void(Function&, unsigned, FunctionRef<bool()>)>;
/// For such a pipeline, and all definitions in any order. The bodies need exist only during their visits, and
/// around_passes.h is left to the caller.
RunRecord runFunctionByFunction(Module& module, const Pipeline& pipeline, const RunOptions& options,
                                std::span<Function* const> functions, FunctionVisitor visit);

/// The step that this thread is working on, or null. For reporting a crash.
const Step* currentStep();

} // namespace miniopt
