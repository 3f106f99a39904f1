#include "dialect/expression_expander.h"

#include "ir/builder.h"
#include "ir/edges.h"
#include "ir/restrictions.h"
#include "support/small_vector.h"

namespace miniopt {
namespace {

/// Gives the entry a block that leads only to its phi, if that can be done.
bool isolateEdge(const Use& entry) {
  Instruction* end = blockOfUse(entry)->terminator();
  for (unsigned index = 0; index < end->successorCount(); ++index) {
    if (end->successor(index) != entry.user()->block()) continue;
    if (!canSplitEdge(end, index)) return false;
    if (!end->is(Opcode::Br)) splitEdge(end, index);
  }
  return true;
}

/// The entries for one block must stay equal.
void setEntries(Instruction* phi, const Block* source, Value* value) {
  for (unsigned index = 0; index < phi->operandCount(); ++index)
    if (phi->incomingBlock(index) == source) phi->setOperand(index, value);
}

} // namespace

Opcode ExpressionExpander::findUnwanted(const Constant* constant) {
  if (constant->parts().empty()) return Opcode::None;
  if (const auto known = found_.find(constant); known != found_.end()) return known->second;
  const CompoundKey* key = keyOf(constant, ValueKind::Expression);
  Opcode found = key && isUnwanted_(key->opcode) ? key->opcode : Opcode::None;
  for (const Constant* part : constant->parts())
    if (found == Opcode::None) found = findUnwanted(part);
  return found_[constant] = found;
}

bool ExpressionExpander::expandOperand(Use& use) {
  auto* constant = use.get()->as<Constant>();
  Instruction* user = use.user();
  if (!constant || findUnwanted(constant) == Opcode::None) return true;
  if (isExceptionPad(user->opcode())) return false;
  if (isPhi(user)) return expandOnEdge(use);
  use.set(expand(constant, user));
  return true;
}

/// It may divide by zero, so it must run only on its own edge.
bool ExpressionExpander::expandOnEdge(Use& entry) {
  Instruction* phi = entry.user();
  if (!isolateEdge(entry) && hidesDivision(entry.get())) {
    if (!phi->block()->firstInsertionPoint()) return false;
    expandAfterPhi(entry);
    return true;
  }
  const Block* source = blockOfUse(entry);
  if (!source->firstInsertionPoint()) return false;
  setEntries(phi, source, expand(entry.get()->as<Constant>(), source->terminator()));
  return true;
}

/// For an edge that cannot be split: a second phi tells whether it was taken.
void ExpressionExpander::expandAfterPhi(Use& entry) {
  Instruction* phi = entry.user();
  const Block* source = blockOfUse(entry);
  Instruction* isTaken = IRBuilder(phi).createPhi(phi->context().boolType(), phi->operandCount());
  for (unsigned index = 0; index < phi->operandCount(); ++index)
    isTaken->addIncoming(makeBool(phi->context(), phi->incomingBlock(index) == source),
                         phi->incomingBlock(index));
  Instruction* position = phi->block()->firstInsertionPoint();
  Value* expanded = expand(entry.get()->as<Constant>(), position, isTaken);
  Instruction* choice =
      IRBuilder(position).create(Opcode::Select, phi->spelledType(), {isTaken, expanded, expanded});
  phi->function()->replaceAllUses(phi, choice);
  choice->setOperand(2, phi);
  setEntries(phi, source, makeUndef(phi->spelledType()));
}

Value* ExpressionExpander::expand(Constant* constant, Instruction* before, Value* isNeeded) {
  if (findUnwanted(constant) == Opcode::None) return constant;
  SmallVector<Value*> operands;
  for (Constant* part : constant->parts()) operands.push_back(expand(part, before, isNeeded));
  IRBuilder builder(before);
  const CompoundKey& key = constant->as<CompoundConstant>()->key();
  if (key.kind == ValueKind::Expression) {
    if (isNeeded && isDivision(key.opcode))
      operands[1] = builder.createSelect(isNeeded, operands[1], makeInt(key.type, 1));
    Instruction* instruction =
        builder.insert(before->function()->createInstruction(key.opcode, key.type, operands));
    instruction->addFlags(key.flags);
    instruction->setPredicate(key.predicate);
    instruction->setSourceType(key.sourceType);
    return instruction;
  }
  Value* whole = makeUndef(key.type);
  for (unsigned index = 0; index < operands.size(); ++index)
    whole = key.type->isVector()
                ? builder.create(Opcode::InsertElement, key.type,
                                 {whole, operands[index], makeInt(builder.context().intType(32), index)})
                : builder.createInsertValue(whole, operands[index], index);
  if (!key.type->isScalable()) return whole;
  Constant* firstLaneMask = makeZero(key.type->withScalar(builder.context().intType(32)));
  return builder.create(Opcode::ShuffleVector, key.type, {whole, makeUndef(key.type), firstLaneMask});
}

void exposeDivisions(Module& module) {
  if (!hasDividingConstant(module.context())) return;
  ExpressionExpander expander(isDivision);
  for (Function* function : module.definitions()) {
    bool changed = false;
    forEachInstruction(*function, [&](Instruction* instruction) {
      for (Use& use : instruction->operandUses())
        changed |= hidesDivision(use.get()) && expander.expandOperand(use);
    });
    if (changed) function->finishPass(true);
    module.isChanged |= changed;
  }
}

} // namespace miniopt
