// Several targets came to align `i128` to 16 bytes only in a late LLVM. An older one gives it the alignment
// of `i64`, whatever the module's layout says, and so lays some aggregates out differently.
#pragma once

#include "ir/module.h"
#include "support/hash_map.h"

namespace miniopt {

class WideAlignment {
public:
  WideAlignment(const Module& module, const Dialect& old, unsigned readerVersion);

  /// Whether the reader finds some member of the type at another offset.
  bool movesMembers(const Type* type) { return isLost_ && layOut(type).movesMembers; }
  /// Whether it does so, or gives the aggregate another size.
  bool changes(const Type* type);

private:
  struct OlderLayout {
    uint64_t size;
    uint64_t alignment;
    bool movesMembers = false;
  };

  OlderLayout layOut(const Type* type);
  OlderLayout layOutStruct(const Type* type);

  const DataLayout& target_;
  bool isLost_;
  HashMap<const Type*, OlderLayout> structs_;
};

} // namespace miniopt
