#pragma once

#include "analysis/range.h"
#include "ir/side_table.h"
#include "support/small_vector.h"

namespace miniopt {

class ValueRanges;

/// Proves `a < b` or `a <= b` for integers, by a chain of known inequalities such as `a <= i < n <= b`.
class Inequalities {
public:
  enum class Side : uint8_t { Above, Below };
  enum class Proof : uint8_t {
    None,
    /// From how the two are computed. If they are computed from undef, another use may see them differently.
    ByConstruction,
    ByTest, ///< It rests on a branch or on the ranges, and so holds for every use.
  };

  Inequalities(const Function& function, const ValueRanges& ranges) : ranges_(ranges), newest_(function) {}

  /// Notes that `value order other` holds, for searches that come from `value`. It may be no equality.
  void add(const Value* value, Predicate order, const Value* other, Proof proof);
  size_t size() const { return links_.size(); }
  /// Forgets all that was added since it had that size.
  void shrinkTo(size_t size);

  /// That `left order right` holds, unless one of the two is poison.
  Proof prove(const Value* left, Predicate order, const Value* right) const;
  /// Whether one instruction makes `value` of `operand`, and leaves it equal or on that side of it.
  bool movesOnlyTo(Side side, const Value* value, const Value* operand, bool isSigned) const;

private:
  /// `value` lies at least `gap` beyond another, on some side. A negative gap is how far it may fall short.
  struct Bound {
    const Value* value;
    Int128 gap;
    Proof proof;
  };
  using Bounds = SmallVector<Bound, 16>;
  /// What `add` was told.
  struct Link {
    const Value* owner;
    Bound bound;
    Side side;
    bool isSigned;
    uint32_t older; ///< The owner's link before this one, counted from 1.
  };
  class Operands;

  Proof findChain(const Value* left, Predicate order, const Value* right) const;
  Bounds search(const Value* origin, Side side, bool isSigned) const;
  void addLinked(const Value* value, Side side, bool isSigned, Bounds& found) const;

  const ValueRanges& ranges_;
  std::vector<Link> links_;
  ValueTable<uint32_t> newest_; ///< Each value's last link, counted from 1.
};

} // namespace miniopt
