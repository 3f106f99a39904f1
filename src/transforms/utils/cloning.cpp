#include "transforms/utils/cloning.h"

#include "ir/debug_info.h"
#include "ir/effects.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

bool declaresScope(const Instruction* instruction) {
  return instruction->callsIntrinsic() &&
         instruction->callee()->as<Function>()->name() == "llvm.experimental.noalias.scope.decl";
}

/// A scope holds from one run of its declaration to the next. Once control can pass through a copy instead,
/// accesses of two runs may come to look like those of one. Dropping all scopes happens once at most.
void forgetScopes(Function& function) {
  for (const Block* block : function.blocks()) {
    for (Instruction* instruction : block->instructions()) {
      instruction->setAttachment("alias.scope", nullptr);
      instruction->setAttachment("noalias", nullptr);
      if (declaresScope(instruction)) instruction->erase();
    }
  }
}

} // namespace

Instruction* Cloner::copyOf(Instruction* original) {
  Instruction* copy = into_.cloneInstruction(original);
  into_.deriveName(copy, original, original->name().ends_with(suffix_) ? "" : suffix_);
  return copy;
}

Value* Cloner::operandFor(Value* value, const Instruction* originalUser) const {
  // A phi or a debug record may name a value of a block that was not copied. Using that from another
  // function, even for a moment, would write to a body that other threads are reading.
  Value* copy = (*this)[value];
  const bool isLost = copy == value && value->is<LocalValue>() && originalUser->function() != &into_;
  return isLost ? poisonFor(value->type()) : copy;
}

void Cloner::remapOperands(const Instruction* original, Instruction* copy) const {
  for (Use& use : copy->operandUses()) use.set(operandFor(use.get(), original));
  for (unsigned index = 0; isPhi(copy) && index < copy->operandCount(); ++index)
    if (has(copy->incomingBlock(index))) copy->setIncomingBlock(index, (*this)[copy->incomingBlock(index)]);
}

Instruction* Cloner::clone(Instruction* original) {
  Instruction* copy = copyOf(original);
  remapOperands(original, copy);
  map(original, copy);
  return copy;
}

void Cloner::copyRecords(const Instruction* original, Instruction* position) const {
  DebugRecordList records;
  original->records().forEach([&](const DebugRecord& old) {
    if (old.kind == DebugRecord::Kind::Label) return;
    DebugRecord* record = into_.createRecord(old, old.values);
    if (record->kind == DebugRecord::Kind::Assign) makePlainValueRecord(*record);
    for (Value*& value : record->values) value = operandFor(value, original);
    records.append(DebugRecordList(record));
  });
  position->prependRecords(records);
}

std::vector<Block*> Cloner::cloneBlocks(std::span<Block* const> blocks, Block* position) {
  std::vector<Block*> copies;
  std::vector<std::pair<const Instruction*, Instruction*>> made;
  bool hasScope = false;
  for (const Block* block : blocks) {
    Block* copy = copies.emplace_back(into_.createBlock());
    into_.deriveName(copy, block, block->name().ends_with(suffix_) ? "" : suffix_);
    copy->setOffset(block->offset());
    copy->moveAfter(std::exchange(position, copy));
    map(block, copy);
    for (Instruction* original : block->instructions()) {
      if (has(original)) continue;
      if (declaresScope(original)) {
        hasScope = true;
        continue;
      }
      Instruction* instruction = made.emplace_back(original, copyOf(original)).second;
      instruction->moveToEnd(copy);
      map(original, instruction);
    }
  }
  for (const auto& [original, copy] : made) {
    remapOperands(original, copy);
    if (!original->records().empty()) copyRecords(original, copy);
  }
  if (hasScope && blocks[0]->function() == &into_) forgetScopes(into_);
  return copies;
}

bool canDuplicate(const Instruction* instruction) {
  if (instruction->is(Opcode::IndirectBr) || instruction->is(Opcode::CallBr) ||
      instruction->type()->is(TypeKind::Token))
    return false;
  if (!instruction->isCall()) return true;
  // Each setup of preallocated arguments belongs to exactly one call.
  if (std::ranges::count(instruction->signature().bundles, "preallocated", &OperandBundle::tag) != 0)
    return false;
  // Inline assembly may define a label.
  return !instruction->callHas(Attr::NoDuplicate) && !instruction->callHas(Attr::Convergent) &&
         !isReturnsTwiceCall(instruction) && instruction->callee()->kind() != ValueKind::InlineAsm;
}

} // namespace miniopt
