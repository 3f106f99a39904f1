#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace miniopt {

struct DiffLine {
  enum class Kind : char { Kept = ' ', Removed = '-', Added = '+' };
  Kind kind;
  std::string_view text; ///< Without its newline.
};

/// Every line of both texts, in order.
std::vector<DiffLine> diffLines(std::string_view before, std::string_view after);

} // namespace miniopt
