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

/// The step that this thread is working on, or null. For reporting a crash.
const Step* currentStep();

} // namespace miniopt
