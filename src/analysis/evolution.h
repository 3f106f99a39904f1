#pragma once

#include "analysis/loops.h"
#include "analysis/polynomial.h"
#include "support/hash_map.h"

namespace miniopt {

/// A value that is `start` in a loop's first round, and grows by `step` in each.
struct Recurrence {
  Polynomial start;
  Polynomial step;

  Polynomial at(const Polynomial& round) const { return start + step * round; }
};

/// Scalar evolution: describes integers and addresses as polynomials in the rounds of loops.
///
///   %i = phi i32 [ 0, %entry ], [ %next, %loop ]      round(%loop)
///   %p = getelementptr i32, ptr %a, i32 %i            %a + 4 * round(%loop)
///   %next = add nsw i32 %i, 1                         round(%loop) + 1
///
/// A description holds whenever the value is not poison, which is what lets it count on `nsw` and `nuw`.
/// Whatever is not understood stands as an unknown for itself.
class Evolution {
public:
  enum class Reading : uint8_t {
    Wrapping, ///< Equal to the polynomial in as many bits as the value has.
    Signed,   ///< Equal to it exactly. For a pointer, this and the next mean that it stays in bounds.
    Unsigned,
  };

  /// The coefficients of a polynomial have this many bits.
  static constexpr unsigned WidestTracked = 64;

  /// Only the rounds of `scope` and of the loops inside it are counted.
  Evolution(const Loop& scope, const LoopForest& forest, const DominatorTree& tree)
      : scope_(&scope), forest_(forest), tree_(tree) {}
  /// No rounds are counted, so each phi stands for itself.
  Evolution(const LoopForest& forest, const DominatorTree& tree) : forest_(forest), tree_(tree) {}

  static bool tracks(const Type* type) {
    return type->isPointer() || (type->isInteger() && type->width() > 1 && type->width() <= WidestTracked);
  }
  /// Whether a pointer of this type is just a number, which is as wide as the offsets that are added to it.
  static bool isPlainAddress(const Type* pointer);
  static Factor roundOf(const Loop& loop) { return {loop.header(), Factor::Kind::Round}; }

  /// The type must be tracked.
  Polynomial of(Value* value, Reading reading = Reading::Wrapping);
  bool isInvariant(const Polynomial& polynomial, const Loop& loop) const;
  /// Null unless it is affine in the loop's round.
  std::optional<Recurrence> recurrenceOf(const Polynomial& polynomial, const Loop& loop) const;
  std::optional<Recurrence> recurrenceOf(Value* value, const Loop& loop,
                                         Reading reading = Reading::Wrapping) {
    return tracks(value->type()) ? recurrenceOf(of(value, reading), loop) : std::nullopt;
  }
  /// For an exact polynomial, given the branches that lead to the block.
  bool isNonNegativeIn(const Polynomial& polynomial, const Block* block);

  const DominatorTree& tree() const { return tree_; }
  const LoopForest& forest() const { return forest_; }

private:
  Polynomial describe(Value* value, Reading reading);
  std::optional<Polynomial> describeInteger(Instruction* instruction, Reading reading);
  std::optional<Polynomial> describeArithmetic(Instruction* instruction, Reading reading);
  std::optional<Polynomial> describeAddress(Value* address, Reading reading);
  Polynomial describePhi(Instruction* phi, Reading reading);
  std::optional<Recurrence> stepOfFollower(Value* start, const std::optional<Recurrence>& leader,
                                           Reading reading);
  bool followsFromCompare(const Polynomial& claim, const Instruction* compare, bool holds);
  bool followsFrom(const Polynomial& claim, Value* condition, bool holds, unsigned depth);

  const Loop* scope_ = nullptr;
  const LoopForest& forest_;
  const DominatorTree& tree_;
  HashMap<std::pair<const Value*, Reading>, Polynomial> phis_;
  int budget_ = 0;
};

} // namespace miniopt
