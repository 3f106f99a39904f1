// Keeps variables visible in a debugger when their stack slots are promoted.
//
// A declaration says "the variable lives at this address". It is taken out, and a copy that says "the
// variable now has this value" is put wherever the slot would have changed.
#pragma once

#include "ir/side_table.h"
#include "support/grouped.h"

namespace miniopt {

/// Counts the slots that are promoted together, from 0.
using SlotNumber = uint32_t;
constexpr SlotNumber NoSlot = UINT32_MAX;

/// The address at which the record says that its variable lives; null for any other kind of record.
const Value* declaredAddress(const DebugRecord& record);

class SlotRecords {
public:
  /// `slotOf` has a number for each slot, and for each user of one.
  SlotRecords(Function& function, const ValueTable<SlotNumber>& slotOf)
      : function_(function), slotOf_(slotOf) {}

  /// Takes the slots' declarations out of the records that stand before the instruction.
  void takeDeclarations(Instruction* instruction);
  /// Call it once, between the last `takeDeclarations` and the first `recordValue`.
  void finishTaking(size_t slotCount) { declarations_ = {slotCount, taken_}; }
  /// Says that the slot's variables have this value from `position` on.
  void recordValue(SlotNumber slot, Value* value, Instruction* position) const;

private:
  SlotNumber slotAt(const Value* address) const;

  Function& function_;
  const ValueTable<SlotNumber>& slotOf_;
  Grouped<DebugRecord*>::Entries taken_;
  Grouped<DebugRecord*> declarations_; ///< By slot.
};

} // namespace miniopt
