#pragma once

#include "pipeline/pass_table.h"

#include <chrono>

namespace miniopt {

/// One pass on one function, or on the module.
struct Step {
  const PassInfo& pass;
  Module& module;
  Function* function;              ///< Null for a module pass.
  std::chrono::nanoseconds time{}; ///< Once it has run.
  bool changedIr = false;          ///< Likewise.

  /// "mem2reg on @main".
  std::string describe() const;
};

/// Watches the steps. With any observer they run one at a time, in a fixed order, and give the same result.
class Observer {
public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  virtual bool allows(const Step&) { return true; }
  virtual void before(const Step&) {}
  virtual void after(const Step&, std::span<const Remark>) {}
};

} // namespace miniopt
