// Which vectors a function's processor has, and what they cost.
#pragma once

#include "analysis/costs.h"
#include "transforms/pass.h"

namespace miniopt {

/// The widths of the integers that vector registers hold.
constexpr unsigned NarrowestLane = 8;
constexpr unsigned WidestLane = 64;

/// What vectors cost on a function's processor, in simple instructions.
class VectorTarget {
public:
  /// From the triple, "target-cpu" and "target-features", unless the options give a width.
  VectorTarget(const Function& function, const FunctionContext& context);

  /// 0 if the function is to stay scalar.
  unsigned registerBits() const { return registerBits_; }
  /// Whether a vector may have such lanes.
  bool holds(const Type* lane) const;
  /// The same, for a load or store. In memory an `i1`, `i5` or `i24` is padded, but a vector packs its bits.
  bool holdsInMemory(const Type* lane) const;
  /// Whether the instruction does the same to each lane, and has no effect. Vectors must hold its result.
  bool isLaneWise(const Instruction* instruction) const;

  unsigned registersFor(const Type* lane, unsigned lanes) const;
  /// Of a lane-wise instruction. `hasUniformRight` says that its second operand is the same in every lane.
  /// Wider lanes are cut down to `mostBits`.
  unsigned vectorCost(const Instruction* instruction, unsigned lanes, bool hasUniformRight,
                      unsigned mostBits = WidestLane) const;
  /// Of the shuffles that take one register of every `step`th element out of others, or weave it in. Nothing
  /// if that is no cheaper than going lane by lane.
  std::optional<unsigned> interleavingCost(const Type* lane, unsigned step) const;
  unsigned selectCost() const { return vectorSelectTime(unit_); }

private:
  unsigned registerBits_ = 0;
  bool hasFloats_ = true;
  VectorUnit unit_;
};

} // namespace miniopt
