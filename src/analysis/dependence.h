#pragma once

#include "analysis/alias.h"
#include "analysis/evolution.h"

namespace miniopt {

/// A load or store in a loop, with the path of its address.
struct LoopAccess {
  Instruction* instruction;
  Polynomial address;
  /// Null if the address is not affine in the loop's round, or its stride could wrap.
  std::optional<Recurrence> path;

  static LoopAccess of(Instruction* access, const Loop& loop, Evolution& evolution);
  bool writes() const { return instruction->is(Opcode::Store); }
  int64_t size() const { return static_cast<int64_t>(instruction->accessType()->storeSize()); }
  /// In bytes for each round.
  std::optional<int64_t> stride() const { return path ? path.value().step.constant() : std::nullopt; }
  /// Each round touches the element next to the last one, upwards or downwards.
  bool isConsecutive() const { return stride() == size() || stride() == -size(); }
  /// Whatever it may touch in any round, for moving it out in front of the loop.
  Location everywhere() const;
};

/// In which rounds of one run of a loop two accesses may touch the same bytes.
struct Dependence {
  enum class Kind : uint8_t {
    None,
    /// Only where the second's round is at least `least` and at most `most` later than the first's.
    Distance,
    /// Both addresses are affine, so comparing them before the loop starts would tell.
    Checkable,
  };

  Kind kind;
  int64_t least = 0;
  int64_t most = 0;
};

/// Whether an offset from this pointer is so small that a sum of a few cannot wrap round the address space.
bool isNear(int64_t bytes, const Value* pointer);
/// For an access that is to change places with others. A store may give memory a new type, so types let a
/// load move up past a store, and nothing else.
Location locationWithoutType(const Instruction* access);

/// For running later rounds of the first before earlier rounds of the second. Both must have a path, and a
/// store a constant stride other than 0. `rounds` is the loop's number of rounds, if that is known.
Dependence dependenceBetween(const LoopAccess& first, const LoopAccess& second,
                             std::optional<uint64_t> rounds, AliasAnalysis& aliases);

} // namespace miniopt
