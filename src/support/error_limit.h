#pragma once

#include "support/diagnostic.h"

#include <algorithm>
#include <mutex>

namespace miniopt {

/// Lets a parallel loop skip the tasks whose errors would not be shown. A thread may be held up between
/// taking a task and asking here, so the count alone does not tell: it may be that of later tasks.
class ErrorLimit {
public:
  void count(size_t task, size_t errors) {
    if (errors == 0) return;
    const std::scoped_lock lock(mutex_);
    errors_ += errors;
    lastTask_ = std::max(lastTask_, task);
  }

  bool isReachedBefore(size_t task) const {
    const std::scoped_lock lock(mutex_);
    return errors_ > MostErrors && lastTask_ < task;
  }

private:
  // Well above what is shown, since an error that repeats is shown once.
  static constexpr size_t MostErrors = 8 * Diagnostics::MaxShown;

  mutable std::mutex mutex_;
  size_t errors_ = 0;
  size_t lastTask_ = 0;
};

} // namespace miniopt
