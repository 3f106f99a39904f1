#pragma once

#include <cstdint>

namespace miniopt {

// Both take a positive divisor. C++'s own division rounds towards zero.

constexpr int64_t divideDown(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

constexpr int64_t divideUp(int64_t dividend, int64_t divisor) { return -divideDown(-dividend, divisor); }

} // namespace miniopt
