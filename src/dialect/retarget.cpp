#include "dialect/retarget.h"

#include "analysis/definedness.h"
#include "dialect/expression_expander.h"
#include "dialect/pointees.h"
#include "dialect/retarget_steps.h"
#include "dialect/wide_alignment.h"
#include "ir/builder.h"
#include "ir/constant_rewriter.h"
#include "ir/fold.h"

#include <algorithm>

namespace miniopt {
namespace {

// Later versions read `i32*` as `ptr`.
constexpr unsigned LastVersionCheckingPointees = 15;
constexpr unsigned PoisoningMetadataVersion = 16;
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
  Constant* folded = nullptr;
  if (isBinary(key.opcode))
    folded = foldBinary(key.opcode, key.parts[0], key.parts[1]);
  else if (isCompare(key.opcode))
    folded = foldCompare(key.predicate, key.parts[0], key.parts[1]);
  else if (isCast(key.opcode))
    folded = foldCast(key.opcode, key.parts[0], key.type->bare());
  return folded ? folded : makeCompound(key);
}

/// A value that breaks one of these is poison today, but was undefined behaviour once.
void dropPoisoningMetadata(Instruction* instruction) {
  for (const std::string_view name : {"range", "nonnull", "align"})
    if (instruction->attachment(name) && !isNeverUndefOrPoison(instruction))
      instruction->setAttachment(name, nullptr);
}

/// Makes the slot an array of bytes, which no version lays out differently.
void keepSizeOfSlot(Instruction* alloca) {
  const Type* type = alloca->sourceType();
  Context& context = type->context();
  if (alloca->alignment() == 0) alloca->setAlignment(type->alignment());
  alloca->setSourceType(context.arrayType(context.intType(8), type->allocSize()));
}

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

void dropExpressionsInMetadata(Module& module, ExpressionExpander& expander) {
  for (const MetadataNode* node : module.numberedMetadata)
    for (MetadataField& field : node->fields)
      if (field.constant() && expander.findUnwanted(field.constant()) != Opcode::None)
        field = MetadataField().withKey(field.key());
}

void reportExpressionsInGlobals(Module& module, ExpressionExpander& expander, Diagnostics& diagnostics) {
  module.forEachGlobal([&](Global* global) {
    forEachHeldConstant(global, [&](const Constant* held) {
      if (const Opcode opcode = expander.findUnwanted(held); opcode != Opcode::None)
        diagnostics.add(errorAt(global->offset, "'{}' in an initializer cannot be expressed after LLVM {}",
                                info(opcode).name, lastVersionWithExpression(opcode)));
    });
  });
}

/// Those in operands become instructions. Those in debug records are given up.
void expandExpressions(Instruction* instruction, ExpressionExpander& expander, unsigned readerVersion,
                       Diagnostics& diagnostics) {
  for (Use& use : instruction->operandUses())
    if (!expander.expandOperand(use))
      diagnostics.add(errorAt(
          instruction->offset(),
          "this constant expression in an exception handler cannot be expressed for LLVM {}", readerVersion));
  instruction->records().forEach([&](DebugRecord& record) {
    for (Value*& value : record.values)
      if (value->is<Constant>() && expander.findUnwanted(value->as<Constant>()) != Opcode::None)
        value = makeUndef(value->type());
  });
}

} // namespace

bool needsNewPointees(const Dialect& old, const Dialect& dialect) {
  return dialect.typedPointers && !old.typedPointers && dialect.version <= LastVersionCheckingPointees;
}

bool isDefaultPointee(const Type* type) { return type->isInteger() && type->width() == 8; }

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

  ExpressionExpander expander(
      [&](Opcode opcode) { return lastVersionWithExpression(opcode) < readerVersion; });
  dropExpressionsInMetadata(module, expander);
  reportExpressionsInGlobals(module, expander, diagnostics);
  // Without `!llvm.ident`, opaque pointers may be all that tells of a newer LLVM.
  const bool metadataPromisesMore =
      old.has(Feature::OpaquePointers) && readerVersion < PoisoningMetadataVersion;
  WideAlignment wideAlignment(module, old, readerVersion);
  for (Function* function : module.definitions()) {
    forEachInstruction(*function, [&](Instruction* instruction) {
      expandExpressions(instruction, expander, readerVersion, diagnostics);
      if (metadataPromisesMore) dropPoisoningMetadata(instruction);
      if (instruction->is(Opcode::Alloca) && wideAlignment.changes(instruction->sourceType()))
        keepSizeOfSlot(instruction);
      lowerInstruction(instruction, dialect);
    });
    function->finishPass();
  }
}

} // namespace miniopt
