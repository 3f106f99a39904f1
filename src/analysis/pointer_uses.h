// The walk over all that is done with a pointer, and with the pointers that are derived from it.
#pragma once

#include "analysis/transfers.h"
#include "ir/effects.h"
#include "support/hash_map.h"
#include "support/small_vector.h"

namespace miniopt {

/// What one instruction does with a pointer that it is given.
class PointerUse {
public:
  explicit PointerUse(const Use& use) : use_(use) {}

  const Use& use() const { return use_; }
  Instruction* user() const { return use_.user(); }

  /// It computes one other address in the same object.
  bool isStep() const {
    return user()->isAnyOf(Opcode::GetElementPtr, Opcode::BitCast) && user()->type()->isPointer();
  }
  /// Its result is this pointer or another.
  bool isMerge() const { return user()->isAnyOf(Opcode::Phi, Opcode::Select); }

  /// The pointer is the address of a load or store, which may be volatile or atomic.
  bool isAccess() const {
    return user()->is(Opcode::Load) || (user()->is(Opcode::Store) && use_.operandIndex() == StoreAddress);
  }
  bool isPlainLoad() const { return user()->is(Opcode::Load) && user()->isPlainAccess(); }
  bool isPlainStore() const { return user()->is(Opcode::Store) && isAccess() && user()->isPlainAccess(); }

  /// Which argument of a call the pointer is. Nothing if it is the callee, or in an operand bundle.
  std::optional<unsigned> argumentIndex() const {
    if (!user()->isCall()) return std::nullopt;
    const unsigned operand = use_.operandIndex();
    if (operand == 0 || operand > user()->argumentCount()) return std::nullopt;
    return operand - 1;
  }
  bool isCopySource() const { return argumentIndex() == 1 && Transfer::of(user()); }
  /// Of a copy or a fill.
  bool isTransferDestination() const { return argumentIndex() == 0 && Transfer::of(user()); }
  bool marksLifetime() const { return isLifetimeMarker(plainBuiltinOf(user())); }
  /// The callee at most reads through the pointer, and keeps no copy of it.
  bool isLentForReading() const {
    const std::optional<unsigned> argument = argumentIndex();
    return argument && keepsNoCopy(user(), *argument) && !mayWrite(accessThrough(user(), *argument));
  }

  /// It writes through the pointer, and does nothing else with it.
  bool onlyWrites() const { return isPlainStore() || isTransferDestination(); }

private:
  static constexpr unsigned StoreAddress = 1;

  const Use& use_;
};

/// Asks `accepts` about each use of the pointer. Where it accepts a step or a merge, it is also asked about
/// the uses of that one's result. Returns the first use that it refuses, or null.
template <class Test>
const Use* findRefusedUse(const LocalValue* pointer, const Test& accepts) {
  SmallVector<const LocalValue*> pending{pointer};
  HashSet<const Instruction*> seenMerges;
  while (!pending.empty()) {
    const LocalValue* derived = pending.back();
    pending.pop_back();
    for (const Use& link : derived->uses()) {
      const PointerUse use(link);
      if (!accepts(use)) return &link;
      const bool isNewMerge = use.isMerge() && seenMerges.insert(use.user()).second;
      if (use.isStep() || isNewMerge) pending.push_back(use.user());
    }
  }
  return nullptr;
}

/// The same for one mention of a global, which has no list of uses.
template <class Test>
const Use* findRefusedUse(const Use& mention, const Test& accepts) {
  const PointerUse use(mention);
  if (!accepts(use)) return &mention;
  return use.isStep() || use.isMerge() ? findRefusedUse(use.user(), accepts) : nullptr;
}

template <class Test>
bool acceptsEveryUse(const LocalValue* pointer, const Test& accepts) {
  return findRefusedUse(pointer, accepts) == nullptr;
}

} // namespace miniopt
