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

/// Changes the operands of a division so that it never traps, and gives what it gave wherever it did not.
void defuseDivision(IRBuilder& builder, Opcode opcode, Value*& dividend, Value*& divisor) {
  Type* type = divisor->type();
  if (builder.context().dialect.has(Feature::Freeze))
    divisor = builder.create(Opcode::Freeze, type, {divisor});
  Value* mayTrap = builder.createCompare(Predicate::Eq, divisor, makeZero(type));
  if (opcode == Opcode::SDiv || opcode == Opcode::SRem) {
    // Dividing x by -1 is dividing -x by 1, which cannot overflow.
    Value* isMinusOne = builder.createCompare(Predicate::Eq, divisor, makeInt(type, -1));
    Value* negated = builder.createBinary(Opcode::Sub, makeZero(type), dividend);
    dividend = builder.createSelect(isMinusOne, negated, dividend);
    mayTrap = builder.createBinary(Opcode::Or, mayTrap, isMinusOne);
  }
  divisor = builder.createSelect(mayTrap, makeInt(type, 1), divisor);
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

/// It may divide by zero, so it must run only on its own edge, or else be made harmless.
bool ExpressionExpander::expandOnEdge(Use& entry) {
  Instruction* phi = entry.user();
  auto* constant = entry.get()->as<Constant>();
  const bool hasOwnEdge = isolateEdge(entry);
  const Block* source = blockOfUse(entry);
  if (!hasOwnEdge && hidesDivision(constant)) {
    // Between exception handlers, neither end of the edge need have room for an instruction.
    Instruction* start = phi->function()->entry()->first();
    setEntries(phi, source, expand(constant, start, Divisions::NeverTrap));
    return true;
  }
  if (!source->firstInsertionPoint()) return false;
  setEntries(phi, source, expand(constant, source->terminator()));
  return true;
}

Value* ExpressionExpander::expand(Constant* constant, Instruction* before, Divisions divisions) {
  if (findUnwanted(constant) == Opcode::None) return constant;
  SmallVector<Value*> operands;
  for (Constant* part : constant->parts()) operands.push_back(expand(part, before, divisions));
  IRBuilder builder(before);
  const CompoundKey& key = constant->as<CompoundConstant>()->key();
  if (key.kind == ValueKind::Expression) {
    if (divisions == Divisions::NeverTrap && isDivision(key.opcode))
      defuseDivision(builder, key.opcode, operands[0], operands[1]);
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
    if (changed) function->finishPass();
    module.isChanged |= changed;
  }
}

} // namespace miniopt
