// Attachments that must fit their instruction, and so may be outdated when a pass changes it.
#include "analysis/verifier/rules.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

bool fitsRange(const Instruction* instruction, const MetadataNode* node) {
  const auto isBound = [&](const MetadataField& field) {
    return field.constant() && field.constant()->type() == instruction->type()->scalar();
  };
  return (instruction->is(Opcode::Load) || instruction->isCall()) &&
         std::ranges::all_of(node->fields, isBound);
}

bool fitsWeights(const Instruction* instruction, const MetadataNode* node) {
  if (node->tag() != "branch_weights") return true;
  const auto count = static_cast<size_t>(std::ranges::count_if(node->fields, &MetadataField::constant));
  switch (instruction->opcode()) {
  case Opcode::Call: return count == 1;
  case Opcode::Invoke: return count == 1 || count == 2;
  case Opcode::Select: return count == 2;
  default: return instruction->isTerminator() && count == instruction->successorCount();
  }
}

bool fits(const Instruction* instruction, const Attachment& attachment) {
  const auto& [name, node] = attachment;
  const bool loadsPointer = instruction->is(Opcode::Load) && instruction->type()->isPointer();
  if (name == "tbaa") return (info(instruction->opcode()).effects & effect::ReadWrite) != 0;
  if (name == "range") return fitsRange(instruction, node);
  if (name == "prof") return fitsWeights(instruction, node);
  if (name == "nonnull" || name == "align") return loadsPointer;
  if (name.starts_with("dereferenceable")) return loadsPointer || instruction->is(Opcode::IntToPtr);
  if (name == "invariant.group") return instruction->is(Opcode::Load) || instruction->is(Opcode::Store);
  if (name == "fpmath") return instruction->type()->scalar()->isFloat() || instruction->type()->isStruct();
  return true;
}

} // namespace

void checkMetadataRules(const Instruction* instruction) {
  for (const Attachment& attachment : instruction->attachments())
    if (!fits(instruction, attachment))
      throw errorAt(instruction->offset(), "'!{}' does not fit this '{}'", attachment.name,
                    info(instruction->opcode()).name);
}

} // namespace miniopt
