#pragma once

#include "ir/module.h"
#include "support/hash_map.h"

namespace miniopt {

/// The uses of a global that no operand shows: by assembly, and by the calls that the back end adds.
class UsesByName {
public:
  /// Reads the `module asm` lines.
  explicit UsesByName(const Module& module);
  void addAssembly(std::string_view text);

  /// Errs towards yes, since a symbol may be decorated, as in `_name@8` or `.Lname`.
  bool isInAssembly(const Global* global) const;
  /// As `memcpy` is for `llvm.memcpy`, and `fmod` for `frem`.
  bool mayBeCalledByBackEnd(const Function* function) const;

private:
  HashSet<std::string_view> assemblyWords_;
  HashSet<std::string_view> mathFunctions_; ///< By the name of the version for `double`.
};

} // namespace miniopt
