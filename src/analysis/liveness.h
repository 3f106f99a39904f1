#pragma once

#include "ir/function.h"

namespace miniopt {

/// A value is live at a point if some path from there uses it before it is defined again. A phi uses its
/// operand at the end of the incoming block, and defines its result after its own block's start.
struct Liveness {
  explicit Liveness(const Function& function);

  /// By block id, each in the order of definition.
  std::vector<std::vector<const LocalValue*>> in;
  std::vector<std::vector<const LocalValue*>> out;
};

} // namespace miniopt
