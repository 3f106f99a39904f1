// What a linker would see of a module.
#pragma once

#include <string>
#include <vector>

namespace miniopt::cc {

struct Symbol {
  /// As the IR spells it, without the quotes.
  std::string name;
  bool isFunction = false;
  bool isDefined = false;
  bool isWeak = false;
  bool isHidden = false;
  bool isThreadLocal = false;
};

/// `ir` is as clang and miniopt print it, with each global on a line of its own.
std::vector<Symbol> symbolsOf(std::string_view ir);

} // namespace miniopt::cc
