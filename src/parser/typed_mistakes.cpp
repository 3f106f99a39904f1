#include "parser/typed_mistakes.h"

#include "ir/names.h"

namespace miniopt {
namespace {

std::string listTypes(std::span<Type* const> types, bool isVariadic) {
  std::string text;
  for (const Type* type : types) text.append(text.empty() ? "" : ", ").append(toText(type));
  if (isVariadic) text += text.empty() ? "..." : ", ...";
  return text;
}

/// How many steps into first members lead from `outer` to `inner`; 0 if none do.
unsigned stepsBetween(const Type* outer, const Type* inner) {
  for (unsigned steps = 1; outer->isArray() || (outer->isStruct() && outer->memberCount() != 0); ++steps) {
    outer = outer->spelledMember(0);
    if (outer == inner) return steps;
  }
  return 0;
}

/// Null for a getelementptr without indices.
const Value* firstIndexOf(const Value* address) {
  if (const auto* instruction = address->as<Instruction>())
    return instruction->operandCount() > 1 ? instruction->operand(1) : nullptr;
  const std::span<Constant* const> parts = address->as<Constant>()->parts();
  return parts.size() > 1 ? parts[1] : nullptr;
}

} // namespace

std::optional<Diagnostic> explainCallMisfit(const Function* callee, std::span<Type* const> arguments,
                                            const Type* result, SourceOffset offset) {
  const Type* type = callee->spelledValueType();
  const std::span<Type* const> parameters = type->spelledParameters();
  const bool countFits =
      type->isVariadic() ? arguments.size() >= parameters.size() : arguments.size() == parameters.size();
  const size_t misfit = std::ranges::mismatch(parameters, arguments).in1 - parameters.begin();
  if (countFits && misfit == parameters.size() && result == type->spelledResult()) return std::nullopt;

  const std::string name = nameOf(callee);
  const std::string takes = listTypes(parameters, type->isVariadic());
  Diagnostic complaint;
  if (!countFits) {
    complaint = errorAt(offset, "'{}' takes ({}), but this call passes {}: ({})", name, takes,
                        countOf(arguments.size(), "argument"), listTypes(arguments, false));
  } else if (misfit != parameters.size()) {
    complaint = errorAt(offset, "'{}' takes ({}), but argument {} of this call is '{}'", name, takes,
                        misfit + 1, toText(arguments[misfit]));
    const Type* pointee = arguments[misfit]->isPointer() ? arguments[misfit]->spelledPointee() : nullptr;
    if (pointee == parameters[misfit])
      complaint.hint("to pass the value at an address, load it first");
    else if (pointee && pointee->isArray() && parameters[misfit]->isPointer())
      complaint.hint("to pass an array, take the address of its first element with 'getelementptr'");
  } else {
    complaint = errorAt(offset, "'{}' returns '{}', but this call expects '{}'", name,
                        toText(type->spelledResult()), toText(result));
  }
  return complaint.note(callee->offset, "'{}' is {} here", name, callee->hasBody() ? "defined" : "declared");
}

bool isTypedIndexing(const Value* value) {
  const bool indexes = value->is(Opcode::GetElementPtr) || expressionOf(value, Opcode::GetElementPtr);
  return indexes && value->type()->isPointer() && value->spelledType()->spelledPointee();
}

Diagnostic explainWrongIndexing(const Value* address, const Type* wanted, SourceOffset offset) {
  const Type* actual = address->spelledType()->spelledPointee();
  const auto* instruction = address->as<Instruction>();
  const unsigned missing = stepsBetween(actual, wanted);
  const bool isRow = missing != 0 && actual->isArray();
  Diagnostic complaint = errorAt(offset, "{} points to {}'{}', but is used as a pointer to '{}'",
                                 instruction ? "'" + nameOf(instruction) + "'" : "this address",
                                 isRow ? "a whole row, " : "", toText(actual), toText(wanted));
  if (missing != 0)
    complaint.message +=
        missing == 1 ? ": an index is missing" : fmt::format(": {} indices are missing", missing);
  if (instruction) complaint.note(instruction->offset(), "its getelementptr is here");

  const Value* firstIndex = firstIndexOf(address);
  if (missing != 0 && firstIndex && !isZero(firstIndex))
    return complaint.hint(
        "the first index steps over whole values of the type written; to choose a part of one, "
        "put 'i32 0' before it");
  if (missing != 0)
    return complaint.hint("each index after the first goes one level in; 'i32 0' chooses the first part");
  if (stepsBetween(wanted, actual) != 0) return complaint.hint("the getelementptr has too many indices");
  return complaint;
}

} // namespace miniopt
