// Which values of a block are constants when it is entered along one edge? Two things are known there: the
// entries that the phis take, and the outcome of the branch that led here. The rest follows by folding.
#pragma once

#include "ir/function.h"

namespace miniopt {

class EdgeFacts {
public:
  EdgeFacts(const Block* source, const Block* block);

  /// Null if the value is not known. `depth` counts the instructions between it and the first question.
  Constant* evaluate(Value* value, unsigned depth = 0) const;

private:
  Value* seenFromSource(Value* value) const;
  Constant* evaluateCompare(const Instruction* compare) const;

  const Block* source_;
  const Block* block_;
  const Value* decided_ = nullptr; ///< The condition of the branch that led here, if there is one.
  bool holds_ = false;             ///< What that condition was.
};

} // namespace miniopt
