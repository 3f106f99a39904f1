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
  Opcode opcode; ///< For a minimum or maximum, `Opcode::Call`, or `Opcode::Select` if it compares floats.
  Builtin builtin;
  /// Of 0.0 and -0.0, which compare as equal, another order may leave the other one.
  bool mayChangeSignOfZero = false;

  /// Null if the phi, in the header of a simple loop, is no such thing. A float sum or product needs
  /// `reassoc`, or else `mayReorder`. The loop may also store the result to an invariant address.
  static std::optional<Reduction> of(Instruction* phi, const Loop& loop, bool mayReorder);

  /// The same for `if (x > most) most = x` and its like, on floats with no fast-math flag. It passes over
  /// each NaN in any order, and keeps one that it starts with.
  static std::optional<Reduction> ofStrictExtreme(Instruction* phi, const Loop& loop);

  /// Its partial results are among the values that the scalar loop has seen.
  bool isExtreme() const { return builtin != Builtin::None; }
  /// Whether a round may pass the value on without applying the operation.
  bool maySkip() const;

  /// What a partial result starts from. A minimum or maximum repeats the phi's own start: it keeps just one
  /// of the copies, so these may differ, as those of `undef` do.
  Value* neutral(Value* start) const;
  Value* combine(IRBuilder& builder, Value* first, Value* second, const Vocabulary& vocabulary) const;
};

/// A phi that holds what was chosen in the last round that chose anything, as in `if (a[i] < 0) last = i`.
struct LastChoice {
  Instruction* phi;
  /// The select between the phi and `chosen`. Only it is used after the loop.
  Instruction* result;
  Value* chosen;

  static std::optional<LastChoice> of(Instruction* phi, const Loop& loop);
};

} // namespace miniopt
