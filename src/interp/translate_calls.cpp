// Calls, and the intrinsics that are only arithmetic.
#include "interp/library.h"
#include "interp/translator.h"

#include "ir/module.h"
#include "support/text.h"

namespace miniopt::interp {
namespace {

/// The intrinsics that an Operation computes.
bool isOperation(Builtin builtin) {
  using enum Builtin;
  return isMinOrMax(builtin) || countsBits(builtin) ||
         isAnyOf(builtin, AbsIntrinsic, BSwap, FShl, FShr, FAbsIntrinsic, SqrtIntrinsic);
}

bool takesOnly(const Instruction* call, unsigned count, const Type* type) {
  return call->argumentCount() == count &&
         std::ranges::all_of(call->arguments(), [&](const Value* value) { return value->type() == type; });
}

/// It takes a vector of what it gives, perhaps after a value to start from.
bool hasTypeOfReduction(const Instruction* call) {
  if (call->argumentCount() == 0) return false;
  const Type* vector = call->argument(call->argumentCount() - 1)->type();
  return vector->isVector() && vector->element() == call->type() &&
         call->argument(0)->type()->scalar() == call->type();
}

/// The type that the call or its callee passes `byval` here, or null.
const Type* copiedType(const Instruction* call, unsigned index) {
  const Function* callee = call->directCallee();
  const Attribute* copy = call->signature().parameters[index].find(Attr::ByVal);
  if (!copy && callee && index < callee->arguments().size())
    copy = callee->signature().parameters[index].find(Attr::ByVal);
  return copy ? copy->type->bare() : nullptr;
}

} // namespace

void Translator::translateReduction(const Instruction* call, std::string_view name) {
  const OpcodeInfo* arithmetic = findOpcode(name);
  const BuiltinInfo* extreme = findBuiltin(fmt::format("llvm.{}", name));
  if (!arithmetic && !extreme) unsupported(fmt::format("the reduction '{}'", name));
  const Place vector = placeOf(call->argument(call->argumentCount() - 1));
  const Place result = placeOf(call);
  const bool hasStart = call->argumentCount() == 2;
  emitMove(result, hasStart ? placeOf(call->argument(0)) : vector.lane(0));
  for (uint64_t lane = hasStart ? 0 : 1; lane < vector.type->memberCount(); ++lane)
    emitOperation(arithmetic ? Operation{arithmetic->opcode} : Operation{Opcode::Call, extreme->builtin},
                  result, {result, vector.lane(lane)});
}

void Translator::translateCheckedArithmetic(const Instruction* call, Builtin builtin) {
  const auto [opcode, promise] = checkedOperationOf(builtin);
  const Place result = placeOf(call);
  const std::initializer_list<Place> operands = {placeOf(call->argument(0)), placeOf(call->argument(1))};
  if (saturates(builtin)) {
    emitOperation({.opcode = opcode, .variant = Operation::Variant::Saturates, .flags = promise}, result,
                  operands);
  } else {
    emitOperation({.opcode = opcode, .variant = Operation::Variant::Overflows, .flags = promise},
                  result.member(1), operands);
    emitOperation({opcode}, result.member(0), operands);
  }
}

bool Translator::translateIntrinsic(const Instruction* call, std::string_view name) {
  const auto argument = [&](unsigned index) { return placeOf(call->argument(index)); };
  const Builtin builtin = call->directCallee()->builtin();
  const std::vector<std::string_view> words = split(name, '.');
  const Type* type = call->type();
  if (builtin == Builtin::Expect || builtin == Builtin::ExpectWithProbability ||
      (words[1] == "threadlocal" && takesOnly(call, 1, type))) {
    emitMove(placeOf(call), argument(0));
  } else if (builtin == Builtin::FMulAdd) {
    // Rounded twice, as on a processor without a fused instruction.
    emitOperation({Opcode::FMul}, placeOf(call), {argument(0), argument(1)});
    emitOperation({Opcode::FAdd}, placeOf(call), {placeOf(call), argument(2)});
  } else if (isOperation(builtin)) {
    const Operation operation{Opcode::Call, builtin};
    if (call->argumentCount() == 1)
      emitOperation(operation, placeOf(call), {argument(0)});
    else if (call->argumentCount() == 2)
      emitOperation(operation, placeOf(call), {argument(0), argument(1)});
    else
      emitOperation(operation, placeOf(call), {argument(0), argument(1), argument(2)});
  } else if (name.starts_with("llvm.vector.reduce.") && hasTypeOfReduction(call)) {
    translateReduction(call, words[3]);
  } else if (reportsOverflow(builtin) || saturates(builtin)) {
    translateCheckedArithmetic(call, builtin);
  } else {
    return type->isVoid() && (isOneOf(words[1], "prefetch donothing sideeffect") ||
                              name.starts_with("llvm.experimental.noalias"));
  }
  return true;
}

void Translator::translateCall(const Instruction* call) {
  if (call->is(Opcode::VaArg)) {
    const Operand address = newCells(1);
    const Type* pointer = call->address()->type();
    const Place size = placeOf(makeInt(call->context().intType(64), call->type()->allocSize()));
    emit(Action::Call, address, 0, 0, code_.calls.size());
    code_.calls.push_back({.callee = size.operand,
                           .type = nullptr,
                           .result = pointer,
                           .resultCells = 1,
                           .arguments = {{placeOf(call->address()).operand, 1, pointer, nullptr},
                                         {size.operand, 1, size.type, nullptr}},
                           .lastAddress = call->type()->allocSize(),
                           .library = takeVariadicArgument});
    return emitAccess(false, placeOf(call), address);
  }
  if (call->callee()->kind() == ValueKind::InlineAsm) unsupported("inline assembly");
  const Function* callee = call->directCallee();
  const bool isIntrinsic = callee && callee->isIntrinsic();
  if (isIntrinsic && translateIntrinsic(call, callee->name())) return;

  // What remains of the intrinsics on vectors are library functions on each lane.
  const bool isLaneWise = isIntrinsic && call->type()->isVector();
  for (uint64_t lane = 0; lane < (isLaneWise ? call->type()->memberCount() : 1); ++lane) {
    const auto part = [&](const Value* value) {
      return isLaneWise ? placeOf(value).lane(lane) : placeOf(value);
    };
    const Place result = part(call);
    CallSite site{placeOf(call->callee()).operand, call->signature().type->bare(), result.type,
                  cellCount(result.type)};
    site.instruction = call;
    for (unsigned index = 0; index < call->argumentCount(); ++index) {
      const Place argument = part(call->argument(index));
      site.arguments.push_back(
          {argument.operand, cellCount(argument.type), argument.type, copiedType(call, index)});
    }
    emit(Action::Call, result.operand, 0, 0, code_.calls.size());
    code_.calls.push_back(std::move(site));
  }
}

} // namespace miniopt::interp
