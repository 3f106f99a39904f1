// The functions of <math.h>, computed with 24 digits or more. C libraries differ in the last digit of a
// double, so asking the one that miniopt runs on would make the output depend on the host.
#pragma once

#include <optional>
#include <string_view>

namespace miniopt {

/// The sum of two doubles, of which `high` is that sum rounded.
struct Precise {
  double high = 0;
  double low = 0;
};

/// The function of this name, such as "log". Its `high` is not finite if the function is not known, takes
/// another number of arguments, or cannot be computed precisely there. The arguments and the result must be
/// far from where a double overflows or underflows.
Precise computePrecisely(std::string_view name, double x, std::optional<double> y);

} // namespace miniopt
