#pragma once

#include "ir/module.h"

#include <mutex>

namespace miniopt {

/// Frees a body as soon as its last caller has inlined it, instead of after all functions. Most of a C++ or
/// Rust module goes that way, and its memory then serves the callers. globaldce must run next.
class SpentBodies {
public:
  explicit SpentBodies(const Module& module);

  /// For the task that has run its last pass on the function. Safe on any thread.
  void noteFinished(Function& function);

private:
  struct Entry {
    /// The operands that name it, and one more if it has to stay whatever they do.
    size_t mentions = 0;
    bool isFinished = false;
    /// The functions that its own body is counted as naming.
    std::vector<Function*> named;
  };

  std::mutex mutex_;
  std::vector<Entry> entries_; ///< By the global's id.
};

} // namespace miniopt
