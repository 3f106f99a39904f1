// The dependence test for a loop nest: whether two accesses may touch the same bytes, in rounds that are
// related in a given way.
#pragma once

#include "analysis/dependence.h"
#include "analysis/iteration_space.h"

namespace miniopt {

/// A load or store that runs once in each round of a counter, or less often.
struct NestAccess {
  /// It has this instruction's address and type.
  Instruction* instruction;
  bool writes;
  const Counter* counter;
  /// Null unless the address is this pointer, which the nest does not change, plus `offset`.
  Value* array = nullptr;
  Polynomial offset = 0;
  Extent extent = {}; ///< Of the offset.

  int64_t size() const { return static_cast<int64_t>(instruction->accessType()->storeSize()); }
};

/// Says that `inFirst + inSecond` is not negative. In each, the counters are those of one of two accesses.
struct RoundCondition {
  Polynomial inFirst;
  Polynomial inSecond;
};
using RoundConditions = std::vector<RoundCondition>;

class NestDependence {
public:
  /// For running rounds of the second before rounds of the first that came earlier.
  NestDependence(const NestAccess& first, const NestAccess& second, AliasAnalysis& aliases);

  bool isNone() const { return areIndependent_; }
  /// In rounds that meet the conditions, and whatever the parameters are.
  bool mayMeet(const RoundConditions& conditions) const;
  /// The same, but it adds to the premises if that makes the answer false.
  bool mayMeet(const RoundConditions& conditions, Premises& premises) const;

private:
  void compareOffsets();
  bool isPossible(std::initializer_list<const RoundConditions*> all) const;

  const NestAccess& first_;
  const NestAccess& second_;
  bool areIndependent_ = false;
  RoundConditions overlap_; ///< What holds if they meet.
  /// What holds as well, given `needed_`.
  std::optional<RoundConditions> assumed_;
  Premises needed_;
};

} // namespace miniopt
