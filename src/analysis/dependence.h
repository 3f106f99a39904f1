// The dependence test: in which rounds of their loop two accesses may touch the same bytes.
// nest_dependence.h carries it on to several loops at once.
#pragma once

#include "analysis/alias.h"
#include "analysis/evolution.h"

namespace miniopt {

/// A load or store in a loop, with the path of its address.
struct LoopAccess {
  Instruction* instruction;
  Polynomial address;
  /// Null if the address is not affine in the loop's round, or its stride could wrap.
  std::optional<Recurrence> path = std::nullopt;

  static LoopAccess of(Instruction* access, const Loop& loop, Evolution& evolution);
  /// The same, for an access that is taken to have this address.
  static LoopAccess at(const Polynomial& address, Instruction* access, const Loop& loop,
                       Evolution& evolution);
  bool writes() const { return instruction->is(Opcode::Store); }
  int64_t size() const { return static_cast<int64_t>(instruction->accessType()->storeSize()); }
  /// In bytes for each round.
  std::optional<int64_t> stride() const { return path ? path.value().step.constant() : std::nullopt; }
  /// Each round touches the element next to the last one, upwards or downwards.
  bool isConsecutive() const { return stride() == size() || stride() == -size(); }
  /// Whatever it may touch in any round, for moving it out in front of the loop.
  Location everywhere() const;
};

/// Whether an offset from this pointer is so small that a sum of a few cannot wrap round the address space.
bool isNear(int64_t bytes, const Value* pointer);

/// By the objects and the types alone: whether one access may not move up past the other, in any rounds.
bool mayConflict(const Instruction* movingUp, const Instruction* passed, AliasAnalysis& aliases);

/// The whole numbers from `least` to `most`.
struct Interval {
  int64_t least;
  int64_t most;

  bool isEmpty() const { return least > most; }
};

/// Two addresses whose difference is a constant move alike. So they overlap just when the second has been
/// moved on, by rounds of its loops, as far as that gap.
class Dependence {
public:
  enum class Kind : uint8_t {
    None,
    /// Only the addresses at run time can tell.
    Unknown,
    ConstantGap,
  };

  /// For running later rounds of the first before earlier rounds of the second.
  Dependence(const LoopAccess& first, const LoopAccess& second, AliasAnalysis& aliases);

  Kind kind() const { return kind_; }

  // The rest is for a constant gap.

  /// How many rounds after the first the second must run to overlap it, in a loop that moves both by
  /// `stride` bytes, which is not 0.
  Interval roundsApart(int64_t stride) const;

private:
  Kind kind_ = Kind::None;
  int64_t gap_ = 0; ///< The first's address less the second's, in one round.
  int64_t firstSize_ = 0;
  int64_t secondSize_ = 0;
};

/// For an access that is to change places with others. A store may give memory a new type, so types let a
/// load move up past a store, and nothing else.
Location locationWithoutType(const Instruction* access);

} // namespace miniopt
