// What attributes and metadata say about a single value.
#pragma once

#include "prove/testing/word.h"

namespace miniopt::prove::testing {

struct Promises {
  /// From the first number up to the second, wrapping round. The value must be in one of them.
  using Ranges = SmallVector<std::pair<UInt128, UInt128>, 1>;

  bool isNoUndef = false;
  bool isNonNull = false;
  unsigned forbiddenClasses = 0;
  uint64_t alignment = 1;
  uint64_t dereferenceable = 0;
  uint64_t dereferenceableOrNull = 0;
  SmallVector<Ranges, 1> ranges;

  void add(AttributeSet attributes);
  void addMetadataOf(const Instruction* instruction);
  bool isEmpty() const;
  /// Which promise makes the value poison, if any; alignment apart.
  const char* findBroken(const Word& word, const Type* type, Side side) const;
};

} // namespace miniopt::prove::testing
