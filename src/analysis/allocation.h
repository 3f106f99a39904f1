// The calls that allocate and free memory: the C library's, those of C++'s `new` and `delete` expressions,
// and any function with `allockind`.
#pragma once

#include "ir/instruction.h"

#include <optional>

namespace miniopt {

struct Allocation {
  enum class Contents : uint8_t { Unknown, Uninitialized, Zeros };

  Contents contents;
  /// From `"alloc-family"`. Empty for the functions that are known by their names.
  std::string_view family = {};

  /// Nothing unless the instruction is a call that gives new memory, and may be left out if that is unused.
  static std::optional<Allocation> of(const Instruction* instruction);
};

struct Release {
  Value* pointer;
  std::string_view family = {};

  /// Nothing unless the instruction is a plain call that frees memory.
  static std::optional<Release> of(const Instruction* instruction);
};

} // namespace miniopt
