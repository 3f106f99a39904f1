#include "dialect/vocabulary.h"

#include "dialect/lifetime_markers.h"
#include "ir/restrictions.h"
#include "support/small_vector.h"

#include <algorithm>
#include <climits>

namespace miniopt {
namespace {

constexpr unsigned MarkerSizeBits = 64;

Instruction* callByName(IRBuilder& builder, const std::string& name, Type* result,
                        std::initializer_list<Value*> arguments) {
  SmallVector<Type*> types;
  for (const Value* argument : arguments) types.push_back(argument->type());
  Type* type = builder.context().functionType(result, types);
  // The name may be taken by an older form, such as a memset with an alignment. LLVM corrects a wrong suffix.
  Function* callee = builder.function()->module().declareFunction(name, type);
  for (unsigned suffix = 1; !callee; ++suffix)
    callee = builder.function()->module().declareFunction(fmt::format("{}.{}", name, suffix), type);
  return builder.createCall(callee, arguments);
}

bool isUnread(const Function* function) { return function->hasBody() && !function->entry(); }

/// Those on memory take a size, perhaps a byte, and with typed pointers an `i8*`. Passes ask only for the
/// call.
bool allowsArgumentsOf(Builtin intrinsic, const Vocabulary& vocabulary, Context& context) {
  if (!isMemoryTransfer(intrinsic) && !isLifetimeMarker(intrinsic)) return true;
  if (context.dialect.typedPointers && !vocabulary.allows(Opcode::BitCast)) return false;
  if (intrinsic == Builtin::MemSetIntrinsic && !vocabulary.allows(context.intType(CHAR_BIT))) return false;
  return vocabulary.allows(isLifetimeMarker(intrinsic) ? context.intType(MarkerSizeBits)
                                                       : context.indexType());
}

} // namespace

Vocabulary::Vocabulary(const Module& module, const std::optional<Subset>& subset)
    : dialect_(module.dialect()), isRestricted_(subset.has_value()), comparesUnsigned_(!subset),
      hasTypeTags_(hasSeenTypeTags(module.context()) || std::ranges::any_of(module.functions(), isUnread)) {
  using enum Opcode;
  if (subset) {
    for (const Opcode opcode : {Phi, Add, Sub, Mul, SDiv, SRem, FAdd, FSub, FMul, FDiv, ICmp, FCmp, Br,
                                CondBr, Ret, Load, Store, GetElementPtr})
      opcodes_.set(static_cast<size_t>(opcode));
    scalarsAndVectors_ = {module.context().boolType(), module.context().intType(32),
                          module.context().keywordType(TypeKind::Float)};
    for (const Function* function : module.functions())
      forEachInstruction(*function, [&](const Instruction* instruction) { learnFrom(instruction); });
    allow(*subset, module.context());
  } else {
    opcodes_.set();
    intrinsics_.set();
  }
  if (!dialect_.has(Feature::Freeze)) opcodes_.reset(static_cast<size_t>(Freeze));
  if (!dialect_.has(Feature::FNeg)) opcodes_.reset(static_cast<size_t>(FNeg));
  if (!dialect_.has(Feature::MinMaxIntrinsics))
    for (const Builtin newer :
         {Builtin::SMax, Builtin::SMin, Builtin::UMax, Builtin::UMin, Builtin::AbsIntrinsic})
      intrinsics_.reset(static_cast<size_t>(newer));
  if (!dialect_.has(Feature::SaturatingIntrinsics))
    for (const Builtin newer : {Builtin::SAddSat, Builtin::UAddSat, Builtin::SSubSat, Builtin::USubSat,
                                Builtin::Minimum, Builtin::Maximum})
      intrinsics_.reset(static_cast<size_t>(newer));
  if (!dialect_.has(Feature::ThreeWayCompares))
    for (const Builtin newer : {Builtin::SCmp, Builtin::UCmp}) intrinsics_.reset(static_cast<size_t>(newer));

  // llc turns these into calls of the C functions, so those names must mean what they do in C.
  for (const auto& [intrinsic, function] : {std::pair(Builtin::MemCpyIntrinsic, Builtin::MemCpy),
                                            {Builtin::MemMoveIntrinsic, Builtin::MemMove},
                                            {Builtin::MemSetIntrinsic, Builtin::MemSet}})
    if (const Global* own = module.findGlobal(info(function).name);
        own && !(own->is<Function>() && own->as<Function>()->builtin() == function))
      intrinsics_.reset(static_cast<size_t>(intrinsic));
}

void Vocabulary::allow(const Subset& subset, Context& context) {
  for (const Opcode opcode : subset.opcodes) opcodes_.set(static_cast<size_t>(opcode));
  for (const unsigned width : subset.integerWidths) learnFrom(context.intType(width));
  for (const TypeKind kind : subset.floatKinds) learnFrom(context.keywordType(kind));
  comparesUnsigned_ |= subset.comparesUnsigned;
  for (const Builtin intrinsic : subset.intrinsics)
    if (allowsArgumentsOf(intrinsic, *this, context)) intrinsics_.set(static_cast<size_t>(intrinsic));
}

void Vocabulary::learnFrom(const Type* type) {
  if (!allows(type)) scalarsAndVectors_.push_back(type);
}

void Vocabulary::learnFrom(const Instruction* instruction) {
  opcodes_.set(static_cast<size_t>(instruction->opcode()));
  if (const Builtin builtin = builtinOf(instruction); builtin != Builtin::None)
    intrinsics_.set(static_cast<size_t>(builtin));
  comparesUnsigned_ |= isUnsignedOrder(instruction->predicate());
  learnFrom(instruction->type());
  for (const Value* operand : instruction->operands()) learnFrom(operand->type());
}

bool Vocabulary::allows(Predicate predicate) const {
  return comparesUnsigned_ || !isUnsignedOrder(predicate);
}

bool Vocabulary::allows(const Type* type) const {
  return !isRestricted_ || type->isPointer() || type->isAggregate() ||
         std::ranges::count(scalarsAndVectors_, type) != 0;
}

Flags Vocabulary::allowed(Opcode opcode, Flags flags) const {
  if (isRestricted_) return 0;
  flags &= info(opcode).allowedFlags;
  return versionNeededFor(opcode, flags) <= dialect_.version ? flags : flags & flag::InBounds;
}

Instruction* Vocabulary::createTransfer(IRBuilder& builder, Builtin kind, Value* destination, Value* source,
                                        Value* size, uint64_t alignment) const {
  std::string name(info(kind).name);
  for (const Value* argument : {destination, source, size})
    if (argument == size || argument->type()->isPointer())
      name += '.' + mangle(argument->type(), dialect_.typedPointers);
  Context& context = builder.context();
  Instruction* call =
      callByName(builder, name, context.voidType(), {destination, source, size, makeBool(context, false)});
  if (alignment <= 1) return call;
  const AttributeSet aligned = AttributeSet().with(context, {.kind = Attr::Align, .number = alignment});
  const AttributeSet parameters[] = {aligned, source->type()->isPointer() ? aligned : AttributeSet(), {}, {}};
  Signature signature = call->signature();
  signature.parameters = parameters;
  call->setSignature(signature.intern());
  return call;
}

Instruction* Vocabulary::createIntrinsic(IRBuilder& builder, Builtin intrinsic, Type* result,
                                         std::initializer_list<Value*> arguments) const {
  const std::string name(info(intrinsic).name);
  if (intrinsic == Builtin::Assume) return callByName(builder, name, result, arguments);
  // Every LLVM reads the old names of these two, which have no suffix.
  const bool isPlain = intrinsic == Builtin::StackSave || intrinsic == Builtin::StackRestore;
  if (!isPlain)
    return callByName(builder, name + '.' + mangle(result, dialect_.typedPointers), result, arguments);
  const bool usesNewName = builder.function()->module().findGlobal(name + ".p0") != nullptr;
  return callByName(builder, usesNewName ? name + ".p0" : name, result, arguments);
}

Instruction* createLifetimeMarker(IRBuilder& builder, Builtin marker, Value* slot) {
  const Dialect& dialect = builder.function()->module().dialect();
  const std::string name =
      fmt::format("{}.{}", info(marker).name, mangle(slot->type(), dialect.typedPointers));
  Type* result = builder.context().voidType();
  if (dialect.has(Feature::SizelessLifetime)) return callByName(builder, name, result, {slot});
  Constant* wholeSlot = makeInt(builder.context().intType(MarkerSizeBits), -1);
  return callByName(builder, name, result, {wholeSlot, slot});
}

} // namespace miniopt
