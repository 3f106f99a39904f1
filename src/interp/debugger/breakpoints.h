#pragma once

#include "ir/function.h"

namespace miniopt::interp {

struct Breakpoint {
  unsigned number = 0;
  /// In the order of the module, and never none.
  std::vector<const Instruction*> instructions = {};
  /// It stands for a line of the source, and so stops only where the run comes from another line.
  bool isOnSourceLine = false;
  std::string condition = {}; ///< Empty if it has none.
};

/// Of `f`, `@f`, `%block`, `f:block`, `12` or `file:12`. A block or line alone is meant as seen from
/// `current`. Throws CommandError.
Breakpoint findBreakpoint(std::string_view place, const Function& current);

/// Whether it was compiled with `-g`.
inline bool hasSourceLines(const Function& function) {
  return findAttachment(function.attachments, "dbg") != nullptr;
}

/// Null unless the text is all digits.
std::optional<uint64_t> readCount(std::string_view text);

} // namespace miniopt::interp
