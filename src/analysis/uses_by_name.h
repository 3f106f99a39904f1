#pragma once

#include "ir/module.h"
#include "support/hash_map.h"

namespace miniopt {

/// The uses of a global that no operand shows: by assembly, the back end or the linker.
///
/// There are too many ways to list, so this lists what is known to be harmless. Any other text may name a
/// global, and any other mark on one may lead to it.
class UsesByName {
public:
  /// Reads the `module asm` lines, the metadata of the module and its globals, and the attributes of globals
  /// and calls.
  explicit UsesByName(const Module& module);
  /// Also reads inline assembly, which takes a walk over the body. It can only count on
  /// a global that is visible or listed in `llvm.used`.
  void addBody(const Function& function);

  /// Errs towards yes, since a symbol may be decorated, as in `_name@8` or `.Lname`.
  bool isNamed(const Global* global) const;
  /// By name or in any other way. Ask before changing its attributes.
  bool mayBeReached(const Global* global) const;

private:
  void addText(std::string_view text);
  void addAttributes(AttributeSet attributes);
  void addRelocations(const Function& function, const Global* intrinsic);
  void addMetadata(const Module& module);
  bool hasUnknownMark(const Global* global) const;
  /// As `memcpy` is for `llvm.memcpy`, and `fmod` for `frem`.
  bool mayBeCalledByBackEnd(const Global* global) const;

  HashSet<std::string_view> words_;
  HashSet<const Global*> inMetadata_;
  HashMap<const AttributeStorage*, bool> hasUnknownAttribute_;
  HashSet<std::string_view> mathFunctions_; ///< By the name of the version for `double`.
};

} // namespace miniopt
