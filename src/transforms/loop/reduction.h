// Answers whether a phi is a reduction. It follows the phi's uses round the loop, and checks that they all
// apply one operation whose order does not matter.
#pragma once

#include "analysis/loops.h"
#include "dialect/vocabulary.h"
#include "ir/builder.h"

namespace miniopt {

/// A phi that only gathers a sum, a product, a minimum or the like, so that its parts can be gathered in any
/// order.
struct Reduction {
  Instruction* phi;
  /// The operations and merges through which the value goes round. Only `result` may be used after the loop.
  std::vector<Instruction*> chain;
  Instruction* result;
  Opcode opcode; ///< `Opcode::Call` for a minimum or maximum.
  Builtin builtin;

  /// Null if the phi, in the header of a simple loop, is no such thing. Floats need `reassoc`.
  static std::optional<Reduction> of(Instruction* phi, const Loop& loop);

  /// What a partial result starts from. A minimum or maximum repeats the phi's own start: it keeps just one
  /// of the copies, so these may differ, as those of `undef` do.
  Value* neutral(Value* start) const;
  Value* combine(IRBuilder& builder, Value* first, Value* second, const Vocabulary& vocabulary) const;
};

} // namespace miniopt
