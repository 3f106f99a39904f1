#include "dialect/retarget.h"

#include "dialect/pointees.h"
#include "dialect/retarget_steps.h"
#include "ir/builder.h"
#include "ir/constant_rewriter.h"
#include "ir/edges.h"
#include "ir/fold.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

constexpr unsigned FloatStructVersion = 20;

Dialect chooseDialect(const Dialect& old, const Target& target) {
  Dialect dialect = old;
  dialect.version = target.version.value_or(old.version);
  dialect.versionIsStated |= target.version.has_value();
  dialect.typedPointers =
      target.typedPointers.value_or(old.typedPointers || dialect.version <= Dialect::LastTypedVersion);
  if (!target.version && target.typedPointers && dialect.typedPointers)
    dialect.version = std::min(dialect.version, Dialect::LastTypedVersion);
  if (!target.version && !dialect.typedPointers) dialect.raiseTo(Feature::OpaquePointers);
  dialect.debugRecords &= dialect.has(Feature::DebugRecords);
  return dialect;
}

Flags flagsFor(Opcode opcode, Flags flags, const Dialect& dialect) {
  return versionNeededFor(opcode, flags & flag::Optional) <= dialect.version
             ? flags
             : flags & (~flag::Optional | flag::InBounds);
}

Constant* lowerExpression(Constant* constant) {
  const CompoundKey* old = keyOf(constant, ValueKind::Expression);
  if (!old) return constant;
  const Dialect& dialect = constant->context().dialect;
  CompoundKey key = *old;
  key.flags = flagsFor(key.opcode, key.flags, dialect);
  // `inrange` is only a promise, and it changed its form.
  if (dialect.has(Feature::InRangeBounds) || !dialect.typedPointers) key.inRangePart = 0;
  if (!dialect.has(Feature::InRangeBounds)) key.text = {};
  if (key.opcode == Opcode::PtrToAddr && !dialect.has(Feature::PtrToAddr)) key.opcode = Opcode::PtrToInt;
  Constant* folded = isBinary(key.opcode)    ? foldBinary(key.opcode, key.parts[0], key.parts[1])
                     : isCompare(key.opcode) ? foldCompare(key.predicate, key.parts[0], key.parts[1])
                     : isCast(key.opcode)    ? foldCast(key.opcode, key.parts[0], key.type->bare())
                                             : nullptr;
  return folded ? folded : makeCompound(key);
}

/// Turns the constant expressions that LLVM has removed into instructions.
class ExpressionExpander {
public:
  explicit ExpressionExpander(unsigned readerVersion) : version_(readerVersion) {}

  /// The opcode of some removed expression inside the constant, or `None`.
  Opcode findRemoved(const Constant* constant) {
    if (constant->parts().empty()) return Opcode::None;
    if (const auto known = removed_.find(constant); known != removed_.end()) return known->second;
    const CompoundKey* key = keyOf(constant, ValueKind::Expression);
    Opcode found = key && lastVersionWithExpression(key->opcode) < version_ ? key->opcode : Opcode::None;
    for (const Constant* part : constant->parts())
      if (found == Opcode::None) found = findRemoved(part);
    return removed_[constant] = found;
  }

  /// False if there is no place for the instructions.
  bool expandOperand(Use& use) {
    auto* constant = use.get()->as<Constant>();
    if (!constant || findRemoved(constant) == Opcode::None) return true;
    Instruction* user = use.user();
    if (isExceptionPad(user->opcode())) return false;
    if (!isPhi(user)) {
      use.set(expand(constant, user));
      return true;
    }
    // It may divide by zero, so it must run only on its own edge.
    Instruction* end = blockOfUse(use)->terminator();
    for (unsigned index = 0; end->successorCount() > 1 && index < end->successorCount(); ++index)
      if (end->successor(index) == user->block() && canSplitEdge(end, index)) splitEdge(end, index);
    const Block* source = blockOfUse(use);
    if (!source->firstInsertionPoint()) return false;
    Value* expanded = expand(constant, source->terminator());
    // Where an edge could not be split, the entries for one block must stay equal.
    for (unsigned index = 0; index < user->operandCount(); ++index)
      if (user->incomingBlock(index) == source) user->setOperand(index, expanded);
    return true;
  }

private:
  Value* expand(Constant* constant, Instruction* before) {
    if (findRemoved(constant) == Opcode::None) return constant;
    SmallVector<Value*> operands;
    for (Constant* part : constant->parts()) operands.push_back(expand(part, before));
    IRBuilder builder(before);
    const CompoundKey& key = constant->as<CompoundConstant>()->key();
    if (key.kind == ValueKind::Expression) {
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

  unsigned version_;
  HashMap<const Constant*, Opcode> removed_;
};

void lowerInstruction(Instruction* instruction, const Dialect& dialect) {
  instruction->dropPromises(~flagsFor(instruction->opcode(), instruction->flags(), dialect));
  if ((instruction->is(Opcode::CmpXchg) || instruction->is(Opcode::AtomicRmw)) &&
      !dialect.has(Feature::AlignOnAtomics))
    instruction->setAlignment(0);
  IRBuilder builder(instruction);
  Type* type = instruction->type();
  if (refusesFloatPromises(type, dialect)) instruction->dropPromises(flag::FastMath);
  if (instruction->is(Opcode::PtrToAddr) && !dialect.has(Feature::PtrToAddr))
    instruction->replaceAndErase(builder.create(Opcode::PtrToInt, type, {instruction->operand(0)}));
  if (instruction->is(Opcode::FNeg) && !dialect.has(Feature::FNeg)) {
    Constant* minusZero =
        makeFloatFromBits(type->scalar(), Integer::signedMin(type->scalar()->primitiveBits()).asUnsigned());
    instruction->replaceAndErase(
        builder.create(Opcode::FSub, type,
                       {type->isVector() ? makeSplat(type, minusZero) : minusZero, instruction->operand(0)}));
  }
}

} // namespace

bool refusesFloatPromises(const Type* type, const Dialect& dialect) {
  while (type->isArray()) type = type->element();
  return type->isStruct() && dialect.version < FloatStructVersion;
}

Diagnostic cannotExpress(const Module& module, SourceOffset offset, std::string_view construct) {
  return errorAt(offset, "{} cannot be expressed for LLVM {}", construct, module.dialect().version);
}

void retarget(Module& module, const Target& target, Diagnostics& diagnostics) {
  const Dialect old = module.dialect();
  const Dialect dialect = module.context().dialect = chooseDialect(old, target);
  if (dialect.version == old.version && dialect.typedPointers == old.typedPointers && !target.version) return;
  module.isChanged = true;

  // Opaque output is meant for a current LLVM, unless the user named a version.
  const unsigned readerVersion =
      target.version || dialect.typedPointers ? dialect.version : Dialect::NewestVersion;

  numberInlineNodes(module);
  forgetPointees(module, 1);
  module.spellsPointees |= dialect.typedPointers;
  ConstantRewriter::rewriteModule(module, 1, lowerExpression);
  reportObstacles(module, old, readerVersion, diagnostics);
  retargetIntrinsics(module, old, readerVersion, diagnostics);
  lowerAttributes(module, diagnostics);
  lowerMetadata(module);

  ExpressionExpander expander(readerVersion);
  for (const MetadataNode* node : module.numberedMetadata)
    for (MetadataField& field : node->fields)
      if (field.constant() && expander.findRemoved(field.constant()) != Opcode::None)
        field = MetadataField().withKey(field.key());
  module.forEachGlobal([&](Global* global) {
    forEachHeldConstant(global, [&](const Constant* held) {
      if (const Opcode opcode = expander.findRemoved(held); opcode != Opcode::None)
        diagnostics.add(errorAt(global->offset, "'{}' in an initializer cannot be expressed after LLVM {}",
                                info(opcode).name, lastVersionWithExpression(opcode)));
    });
  });
  for (Function* function : module.definitions()) {
    forEachInstruction(*function, [&](Instruction* instruction) {
      for (Use& use : instruction->operandUses())
        if (!expander.expandOperand(use))
          diagnostics.add(
              errorAt(instruction->offset(),
                      "this constant expression in an exception handler cannot be expressed for LLVM {}",
                      readerVersion));
      instruction->records().forEach([&](DebugRecord& record) {
        for (Value*& value : record.values)
          if (value->is<Constant>() && expander.findRemoved(value->as<Constant>()) != Opcode::None)
            value = makeUndef(value->type());
      });
      lowerInstruction(instruction, dialect);
    });
    function->finishPass(true);
  }
}

} // namespace miniopt
