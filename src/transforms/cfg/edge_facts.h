// Which values of a block are constants when it is entered along one edge? Two things are known there: the
// entries that the phis take, and the outcomes of the last branches that led here. The rest follows by
// folding.
#pragma once

#include "ir/function.h"
#include "support/small_vector.h"

namespace miniopt {

class EdgeFacts {
public:
  EdgeFacts(const Block* source, const Block* block);

  /// Null if the value is not known. `depth` counts the instructions between it and the first question.
  Constant* evaluate(Value* value, unsigned depth = 0) const;

private:
  /// A value that a branch or switch has tested, and what it was.
  struct Outcome {
    const Value* tested;
    Constant* value;
  };

  void learnFromEdge(const Instruction* branch, const Block* entered);
  Value* seenFromSource(Value* value) const;
  Constant* evaluateCompare(const Instruction* compare) const;

  const Block* source_;
  const Block* block_;
  SmallVector<Outcome, 4> outcomes_;
};

} // namespace miniopt
