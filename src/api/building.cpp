// miniopt_build. It works out each result's type as the parser would, and leaves the rest to the verifier's
// check of one instruction.
#include "api/call.h"
#include "api/keywords.h"
#include "api/placing.h"
#include "ir/type_rules.h"
#include "support/small_vector.h"

using namespace miniopt;
using namespace miniopt::api;

namespace {

/// All that an instruction is made from.
struct Recipe {
  Opcode opcode = Opcode::None;
  Flags flags = 0;
  std::optional<Predicate> predicate;
  Type* given = nullptr;
  SmallVector<Value*> operands;

  std::string_view name() const { return info(opcode).name; }
};

void readOperation(const Context& context, std::string_view operation, Recipe& recipe) {
  const std::vector<std::string_view> words = split(operation, ' ');
  const OpcodeInfo* row = words.empty() || words[0].empty() ? nullptr : findOpcode(words[0]);
  if (!row) throw misuse("'{}' does not start with an opcode", operation);
  recipe.opcode = row->opcode;
  for (const std::string_view word : std::span(words).subspan(1)) {
    const bool awaitsPredicate = isCompare(recipe.opcode) && !recipe.predicate && findFlag(word) == 0;
    if (!awaitsPredicate)
      recipe.flags |= flagToAdd(context, recipe.opcode, word);
    else if (!(recipe.predicate = findPredicate(recipe.opcode, word)))
      break;
  }
  if (isCompare(recipe.opcode) && !recipe.predicate)
    throw misuse("'{}' needs one of these after it: {}", recipe.name(), predicateNames(recipe.opcode));
}

void requireKnownToDialect(const Context& context, Opcode opcode) {
  constexpr std::pair<Opcode, Feature> Newer[] = {{Opcode::FNeg, Feature::FNeg},
                                                  {Opcode::Freeze, Feature::Freeze},
                                                  {Opcode::PtrToAddr, Feature::PtrToAddr}};
  for (const auto& [newer, feature] : Newer)
    if (opcode == newer) requireVersion(context, static_cast<unsigned>(feature), info(opcode).name);
}

struct OperandCounts {
  size_t least;
  size_t most;
};

OperandCounts operandCountsOf(Opcode opcode) {
  constexpr size_t Any = SIZE_MAX;
  switch (opcode) {
  case Opcode::Unreachable:
  case Opcode::Phi: return {0, 0};
  case Opcode::Ret:
  case Opcode::Alloca: return {0, 1};
  case Opcode::Br:
  case Opcode::Load:
  case Opcode::VaArg: return {1, 1};
  case Opcode::Switch:
  case Opcode::Store: return {2, 2};
  case Opcode::CondBr: return {3, 3};
  case Opcode::Call:
  case Opcode::GetElementPtr: return {1, Any};
  case Opcode::ExtractValue: return {2, Any};
  case Opcode::InsertValue: return {3, Any};
  default: break;
  }
  if (isAnyOf(info(opcode).shape, Shape::Special, Shape::Call))
    throw misuse("'{}' cannot be built; load it from text, or clone one", info(opcode).name);
  return {operandCountOf(opcode), operandCountOf(opcode)};
}

void requireOperandCount(const Recipe& recipe, size_t count) {
  const auto [least, most] = operandCountsOf(recipe.opcode);
  if (count >= least && count <= most) return;
  if (isAnyOf(recipe.opcode, Opcode::Br, Opcode::CondBr))
    throw misuse("'br' takes a block, or a condition and two blocks");
  const std::string_view bound = count < least ? "at least " : "at most ";
  throw misuse("'{}' takes {}{}, not {}", recipe.name(), least == most ? "" : bound,
               countOf(count < least ? least : most, "operand"), count);
}

bool isBlockOperand(Opcode opcode, size_t index) {
  return opcode == Opcode::Br || (isAnyOf(opcode, Opcode::CondBr, Opcode::Switch) && index != 0);
}

void readOperands(const View& view, std::span<const miniopt_value> handles, const Function* user,
                  Recipe& recipe) {
  requireOperandCount(recipe, handles.size());
  for (const miniopt_value handle : handles) {
    if (!user)
      recipe.operands.push_back(view.constant(handle));
    else if (isBlockOperand(recipe.opcode, recipe.operands.size()))
      recipe.operands.push_back(view.blockOf(handle, user));
    else
      recipe.operands.push_back(view.operand(handle, user));
  }
}

/// Null if nothing tells.
Type* typeHeldAt(const Value* address) {
  if (address->context().dialect.typedPointers && address->type()->isPointer())
    return address->spelledType()->spelledPointee();
  if (const auto* global = address->as<Global>()) return global->spelledValueType();
  if (const Instruction* slot = address->as(Opcode::Alloca)) return slot->spelledSourceType();
  SmallVector<Value*> operands;
  if (const Instruction* step = address->as(Opcode::GetElementPtr)) {
    operands.assign(step->operands().begin(), step->operands().end());
    return indexedType(step->spelledSourceType(), operands);
  }
  const CompoundKey* step = expressionOf(address, Opcode::GetElementPtr);
  if (!step) return nullptr;
  operands.assign(step->parts.begin(), step->parts.end());
  return indexedType(step->sourceType, operands);
}

void readType(const View& view, miniopt_type handle, Recipe& recipe) {
  const bool hasAddress = isAnyOf(recipe.opcode, Opcode::Load, Opcode::GetElementPtr, Opcode::Call);
  const bool takesType = hasAddress || isCast(recipe.opcode) ||
                         isAnyOf(recipe.opcode, Opcode::Phi, Opcode::Alloca, Opcode::VaArg);
  if (!takesType && handle != 0)
    throw misuse("'{}' takes no type, since its operands decide that", recipe.name());
  if (!takesType) return;
  if (hasAddress && !recipe.operands[0]->type()->scalar()->isPointer())
    throw View::wrongKind("an address", recipe.operands[0]);

  if (handle != 0) recipe.given = view.type(handle);
  if (handle == 0 && hasAddress) recipe.given = typeHeldAt(recipe.operands[0]);
  if (!recipe.given) throw misuse("this '{}' needs a type", recipe.name());
  const bool fits = recipe.opcode == Opcode::Call ? recipe.given->isFunction()
                                                  : recipe.given->isData() && !recipe.given->isFunction();
  if (!fits) throw misuse("'{}' cannot have the type '{}'", recipe.name(), spell(recipe.given));
}

/// A cast would hide a frontend's commonest mistake, a value that it forgot to convert. Aggregates and `i8*`
/// stand for memory of any type.
void requireFittingPointee(const Recipe& recipe) {
  if (!isAnyOf(recipe.opcode, Opcode::Load, Opcode::Store)) return;
  const bool isLoad = recipe.opcode == Opcode::Load;
  const Value* address = recipe.operands[isLoad ? 0 : 1];
  if (!address->context().dialect.typedPointers || !address->type()->isPointer()) return;
  const Type* held = typeHeldAt(address);
  const Type* accessed = isLoad ? recipe.given : recipe.operands[0]->spelledType();
  if (!held || held->isAggregate() || held->bare() == accessed->bare()) return;
  const bool isVariable = address->is<Variable>() || address->isAnyOf(Opcode::Alloca);
  if (held->isInteger(8) && !isVariable) return;
  throw misuse("this '{}' is of '{}', and {} points to '{}'; convert the value, or 'bitcast' the address",
               recipe.name(), spell(accessed), describe(address), spell(held));
}

Diagnostic faultOf(const TypeProblem& problem) {
  return errorAt(NoOffset, "{}", problem.message).hint("{}", problem.hint);
}

Type* addressResult(const Recipe& recipe) {
  TypeProblem problem;
  Type* indexed = indexedType(recipe.given, recipe.operands, &problem);
  if (!indexed) throw faultOf(problem);
  return addressType(indexed, recipe.operands);
}

Type* chosenMember(const Recipe& recipe, size_t firstIndex) {
  Type* type = recipe.operands[0]->spelledType();
  for (const Value* index : std::span(recipe.operands).subspan(firstIndex)) {
    const Integer* number = index->type()->isInteger(32) ? intValue(index) : nullptr;
    if (!number) throw View::wrongKind("an 'i32' constant", index);
    if (!type->isAggregate() || number->low64() >= type->memberCount())
      throw misuse("'{}' has no member {}", spell(type), number->signed64());
    type = type->spelledMember(number->low64());
  }
  return type;
}

Type* resultOf(Context& context, const Recipe& recipe) {
  switch (recipe.opcode) {
  case Opcode::Alloca: return context.typedPointer(recipe.given, context.layout().allocaAddressSpace());
  case Opcode::Load:
  case Opcode::Phi:
  case Opcode::VaArg: return recipe.given;
  case Opcode::Call: return recipe.given->spelledResult();
  case Opcode::GetElementPtr: return addressResult(recipe);
  case Opcode::ExtractValue: return chosenMember(recipe, 1);
  case Opcode::InsertValue: chosenMember(recipe, 2); return recipe.operands[0]->spelledType();
  default: break;
  }
  if (info(recipe.opcode).shape == Shape::Special) return context.voidType();
  if (const std::optional<TypeProblem> problem = checkOperation(recipe.opcode, recipe.given, recipe.operands))
    throw faultOf(*problem);
  return isCast(recipe.opcode) ? recipe.given : resultTypeOf(recipe.opcode, recipe.operands);
}

/// A call must pass its arguments in the way that the callee takes them.
const Signature* signatureFor(const Recipe& recipe, const Function& caller) {
  std::vector<AttributeSet> parameters(recipe.operands.size() - 1);
  Signature signature{.type = recipe.given, .parameters = parameters};
  const auto* callee = recipe.operands[0]->as<Function>();
  if (callee && callee->valueType() == recipe.given->bare() && !callee->isIntrinsic()) {
    const Signature& declared = callee->signature();
    signature.callingConvention = declared.callingConvention;
    signature.result = declared.result;
    std::copy_n(declared.parameters.begin(), std::min(declared.parameters.size(), parameters.size()),
                parameters.begin());
  }
  if (caller.has(Attr::StrictFp))
    signature.function = AttributeSet().with(caller.context(), {.kind = Attr::StrictFp});
  return signature.intern();
}

Instruction* createAt(const Place& place, const Recipe& recipe) {
  Function& function = place.function();
  Instruction* instruction =
      function.createInstruction(recipe.opcode, resultOf(function.context(), recipe), recipe.operands);
  instruction->addFlags(recipe.flags);
  if (recipe.predicate) instruction->setPredicate(*recipe.predicate);
  if (isAnyOf(recipe.opcode, Opcode::Alloca, Opcode::GetElementPtr)) instruction->setSourceType(recipe.given);
  if (recipe.opcode == Opcode::Call) instruction->setSignature(signatureFor(recipe, function));
  place.insert(instruction);
  checkOrUndo(instruction, [&] { instruction->erase(); });
  return instruction;
}

/// Its operands are plain, so that constants cannot be nested without end.
Constant* createAddress(const Recipe& recipe) {
  const auto isNumber = [](const Value* index) { return index->is<ConstantInt>(); };
  if (!recipe.operands[0]->is<Global>() ||
      !std::ranges::all_of(std::span(recipe.operands).subspan(1), isNumber))
    throw misuse("a constant 'getelementptr' takes a global and integers");
  if (!recipe.given->isSized())
    throw misuse("'getelementptr' needs a type with a size, and '{}' has none", spell(recipe.given));
  SmallVector<Constant*> parts;
  for (Value* operand : recipe.operands) parts.push_back(operand->as<Constant>());
  return makeCompound({.kind = ValueKind::Expression,
                       .type = addressResult(recipe),
                       .parts = parts,
                       .opcode = Opcode::GetElementPtr,
                       .flags = recipe.flags,
                       .sourceType = recipe.given});
}

} // namespace

miniopt_value miniopt_build(miniopt_session* session, miniopt_value place, const char* operation,
                            miniopt_type type, const miniopt_value* operands, size_t count) {
  return answerWithHandle(session, [&](View& view) -> Value* {
    Recipe recipe;
    readOperation(view.context, textArgument(operation, "the operation"), recipe);
    requireKnownToDialect(view.context, recipe.opcode);
    if (isAnyOf(recipe.opcode, Opcode::Br, Opcode::CondBr))
      recipe.opcode = count == 1 ? Opcode::Br : Opcode::CondBr;

    const bool isConstant = place == 0 && recipe.opcode == Opcode::GetElementPtr;
    if (place == 0 && !isConstant)
      throw misuse("'{}' needs a block, or an instruction to stand before", recipe.name());
    const std::optional<Place> where =
        isConstant ? std::nullopt : std::optional(Place(view, place, recipe.opcode));
    readOperands(view, arrayArgument(operands, count), where ? &where->function() : nullptr, recipe);
    readType(view, type, recipe);
    if (!where) return createAddress(recipe);
    // The passes before this one have removed casts, so there the pointees say little.
    if (!session->passRun) requireFittingPointee(recipe);
    view.willEditBody();
    return createAt(*where, recipe);
  });
}
