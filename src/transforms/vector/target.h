#pragma once

#include "analysis/costs.h"
#include "transforms/pass.h"

namespace miniopt {

/// What vectors cost on a function's processor, in simple instructions.
class VectorTarget {
public:
  /// From the triple and "target-features", unless the options give a width.
  VectorTarget(const Function& function, const FunctionContext& context);

  /// 0 if the function is to stay scalar.
  unsigned registerBits() const { return registerBits_; }
  /// Whether a vector may have such lanes.
  bool holds(const Type* lane) const;
  /// Whether the instruction does the same to each lane, and has no effect. Vectors must hold its result.
  bool isLaneWise(const Instruction* instruction) const;

  unsigned registersFor(const Type* lane, unsigned lanes) const;
  /// Of a lane-wise instruction. `hasUniformRight` says that its second operand is the same in every lane.
  unsigned vectorCost(const Instruction* instruction, unsigned lanes, bool hasUniformRight) const;
  unsigned selectCost() const { return vectorSelectTime(unit_); }

private:
  unsigned registerBits_ = 0;
  bool hasFloats_ = true;
  VectorUnit unit_;
};

} // namespace miniopt
