#pragma once

#include "pipeline/observer.h"
#include "pipeline/pipeline.h"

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
  size_t runs = 0;
  size_t changes = 0;
  std::chrono::nanoseconds time{};
  Counters counters;
};

struct RunRecord {
  std::vector<PassTotals> totals; ///< One for each row of the pass table.
  std::vector<Remark> remarks;    ///< In the order of the steps.
};

/// Throws InternalError, naming the step, if a pass fails.
RunRecord runPipeline(Module& module, const Pipeline& pipeline, const RunOptions& options);

/// The step that this thread is running, or null. For reporting a crash.
const Step* currentStep();

} // namespace miniopt
