#include "transforms/memory/slot_records.h"

#include "ir/debug_info.h"

namespace miniopt {
namespace {

/// Whether the expression means the same when it starts from the slot's contents instead of its address.
bool suitsValueRecord(const MetadataNode* expression) {
  if (isPlainLocation(expression)) return true;
  // The slot holds the variable's address.
  return expression->fields.size() == 1 && expression->tag() == "DW_OP_deref";
}

} // namespace

const Value* declaredAddress(const DebugRecord& record) {
  const bool isDeclaration = record.kind == DebugRecord::Kind::Declare && record.values.size() == 1;
  return isDeclaration ? record.values[0] : nullptr;
}

SlotNumber SlotRecords::slotAt(const Value* address) const {
  if (!address || !address->is<Instruction>()) return NoSlot;
  // A load has the number of the slot that it reads, but points elsewhere.
  if (address->is(Opcode::Load)) return NoSlot;
  return slotOf_[address];
}

void SlotRecords::takeDeclarations(Instruction* instruction) {
  DebugRecordList kept;
  instruction->takeRecords().forEach([&](DebugRecord& record) {
    const SlotNumber slot = slotAt(declaredAddress(record));
    // The record of an assignment has both a value and an address. The value stays true.
    if (slotAt(record.address) != NoSlot) makePlainValueRecord(record);
    if (slot == NoSlot)
      kept.append(DebugRecordList(&record));
    else if (suitsValueRecord(record.expression))
      taken_.emplace_back(slot, &record);
  });
  instruction->prependRecords(kept);
}

void SlotRecords::recordValue(SlotNumber slot, Value* value, Instruction* position) const {
  DebugRecordList records;
  for (const DebugRecord* declaration : declarations_[slot]) {
    DebugRecord* record = function_.createRecord(*declaration, {&value, 1});
    makePlainValueRecord(*record);
    records.append(DebugRecordList(record));
  }
  position->prependRecords(records);
}

} // namespace miniopt
