#pragma once

#include "ir/data_layout.h"
#include "ir/type.h"
#include "support/arena.h"

namespace miniopt {

/// Works out a type's size, alignment and field offsets.
class TypeLayouter {
public:
  TypeLayouter(const DataLayout& target, Arena& arena) : target_(target), arena_(arena) {}

  /// Lays out the members first. False if they nest too deeply, as when a struct contains itself.
  bool layOut(Type& type, unsigned depth = 0);

private:
  void layOutScalar(Type& type) const;
  static void layOutArray(Type& type);
  void layOutStruct(Type& type);

  const DataLayout& target_;
  Arena& arena_;
};

} // namespace miniopt
