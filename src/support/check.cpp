#include "support/check.h"

#include <fmt/core.h>

namespace miniopt {

void failCheck(const char* condition, const char* file, int line) {
  throw InternalError(fmt::format("the check '{}' failed at {}:{}", condition, file, line));
}

} // namespace miniopt
