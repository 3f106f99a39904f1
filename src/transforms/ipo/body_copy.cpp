#include "transforms/ipo/body_copy.h"

#include "analysis/call_graph.h"
#include "analysis/global_uses.h"
#include "ir/builder.h"
#include "support/text.h"
#include "transforms/ipo/inlined_locations.h"
#include "transforms/utils/cloning.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

/// `llvm.localrecover` names the original, and would look for the slots where they lie in its frame.
bool lendsSlots(const Instruction* call) {
  return call->callsIntrinsic() && call->callee()->as<Function>()->name() == "llvm.localescape";
}

bool mayStandInCopy(const Instruction* instruction) {
  if (lendsSlots(instruction)) return false;
  // The copy is in no comdat.
  const auto isInGroup = [](Value* operand) {
    return operand->mayHoldGlobal() && namesLocalOfOtherGroup(operand->as<Constant>(), nullptr);
  };
  return canDuplicate(instruction) && std::ranges::none_of(instruction->operands(), isInGroup);
}

/// Two functions cannot share a subprogram. The copy gets one of its own, into which the original is inlined.
void describeAsInlined(Function& copy, Function& original) {
  const MetadataNode* subprogram = findAttachment(original.attachments, "dbg");
  if (!subprogram) return;
  SmallVector<MetadataField> fields;
  // `declaration` stays, since LLVM demands it of a C++ method.
  for (const MetadataField& field : subprogram->fields)
    if (!isOneOf(field.key(), "retainedNodes linkageName")) fields.push_back(field);
  MetadataNode* own = copy.module().createMetadata(subprogram->kind, fields);
  own->distinct = true;
  copy.attachments.push_back({"dbg", own});

  // It is only there to say who is inlined where.
  Instruction* call =
      IRBuilder(copy.entry()->first()).create(Opcode::Call, original.resultType(), {&original});
  call->setSignature(Signature::plain(original.spelledValueType(), 0));
  InlinedLocations locations(call);
  call->erase();
  forEachInstruction(copy, [&](Instruction* instruction) { locations.adopt(instruction); });
}

} // namespace

void copyBody(const Function& from, Function& to) {
  to.startBody();
  to.personality = from.personality;
  to.collector = from.collector;
  Cloner cloner(to, "");
  for (const Argument* parameter : from.arguments()) {
    Argument* copy = to.arguments()[parameter->index()];
    to.deriveName(copy, parameter, "");
    cloner.map(parameter, copy);
  }
  Block* start = to.createBlock();
  start->moveToEnd();
  const std::vector<Block*> blocks(from.blocks().begin(), from.blocks().end());
  IRBuilder(start).createBr(cloner.cloneBlocks(blocks, start)[0]);
}

bool wantsFastCode(const Function& function) {
  return !function.has(Attr::OptNone) && !function.has(Attr::OptSize) && !function.has(Attr::MinSize);
}

bool mayBeCopied(const Function& function, const UsesByName& byName) {
  // Its section or its attributes might export the copy too.
  if (function.isReplaceable() || byName.mayBeReached(&function)) return false;
  if (hasHiddenCode(function) || function.prefixData || !function.addressedBlocks().empty()) return false;
  if (function.personality && namesLocalOfOtherGroup(function.personality, nullptr)) return false;
  return std::ranges::all_of(function.blocks(), [](const Block* block) {
    return std::ranges::all_of(block->instructions(), mayStandInCopy);
  });
}

Function* addInternalCopy(Function& original, std::string_view name) {
  Function* copy =
      original.module().addFunction(name, &original.signature(), original.type()->addressSpace());
  copy->linkage = Linkage::Internal;
  copy->unnamedAddress = original.unnamedAddress;
  copy->alignment = original.alignment;
  copy->offset = original.offset;
  copyBody(original, *copy);
  describeAsInlined(*copy, original);
  // Its allocas belong in the entry block.
  absorbSuccessor(copy->entry());
  return copy;
}

} // namespace miniopt
