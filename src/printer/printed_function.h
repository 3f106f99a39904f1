#pragma once

#include "ir/function.h"

#include <variant>

namespace miniopt {

/// What one function's body refers to, in order.
struct Mentions {
  std::vector<AttributeSet> groups;
  std::vector<const MetadataNode*> nodes;
};

/// A function's text, made before the rest of the module is final. Its body is then no longer needed.
struct PrintedFunction {
  /// The place of a number that only the whole module can give.
  struct Gap {
    size_t offset;
    std::variant<AttributeSet, const MetadataNode*, const Global*> numbered;
  };

  std::string_view text;
  std::span<const Gap> gaps;
  Mentions mentions;
};

/// By the function's id. An entry without text says nothing.
using PrintedFunctions = std::span<const PrintedFunction>;

inline const PrintedFunction* findPrinted(PrintedFunctions printed, const Function& function) {
  const bool isPrinted = function.id() < printed.size() && !printed[function.id()].text.empty();
  return isPrinted ? &printed[function.id()] : nullptr;
}

} // namespace miniopt
