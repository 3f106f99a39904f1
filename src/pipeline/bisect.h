#pragma once

#include "pipeline/observer.h"

#include <cstdio>

namespace miniopt {

/// Lets only the first steps run, and lists them all, to find the one that breaks a program.
class Bisector : public Observer {
public:
  /// A negative limit allows every step.
  explicit Bisector(long limit) : limit_(limit) {}

  bool allows(const Step& step) override {
    if (step.pass.onlyLooks()) return true;
    const bool isAllowed = ++count_ <= limit_ || limit_ < 0;
    fmt::print(stderr, "BISECT: {}running pass ({}) {}\n", isAllowed ? "" : "NOT ", count_, step.describe());
    return isAllowed;
  }

private:
  long limit_;
  long count_ = 0;
};

} // namespace miniopt
