// Spares calls of the C library whose answer is known, or takes only a few compares.
//
//   acos(-1.0)       =>   3.14...              strchr("+-", c) != NULL   =>   c == '+' || c == '-' || c == 0
//   strlen(s) == 0   =>   s[0] == 0            isdigit(c) != 0           =>   c - '0' <u 10
#include "analysis/constant_memory.h"
#include "support/text.h"
#include "transforms/peephole/combiners.h"
#include "transforms/peephole/precise_math.h"
#include "transforms/utils/library_calls.h"

#include <cmath>

namespace miniopt {
namespace {

// Each takes a compare and an `or`. A call costs about as much as this many.
constexpr size_t MostSoughtBytes = 8;
constexpr unsigned BitsPerByte = 8;
constexpr unsigned DigitCount = 10;
// Well within the range of a float.
constexpr double LargestModerate = 0x1p100;
// A result must round the same way from so many times its distance: it is within 0.4 of the last bit, or
// exact.
constexpr double MarginIfClose = 1.25;
constexpr double MarginIfRough = 0x1p30;

// --- Functions of constants

/// Such a number is far from overflow and underflow, so it sets no `errno` and is never flushed to zero.
bool isModerate(double number) {
  return std::abs(number) > 1 / LargestModerate && std::abs(number) < LargestModerate;
}

/// The usual libraries miss these by little more than half of the last bit, and others by up to two bits.
bool isComputedClosely(std::string_view name, const Type* type) {
  return type->is(TypeKind::Double) ? name != "log10" : isOneOf(name, "exp exp2 pow sin cos");
}

double roundedTo(const Type* type, double number) {
  return type->is(TypeKind::Float) ? static_cast<float>(number) : number;
}

/// What the program's own library would give. Nothing if the true value is so far from the nearest number of
/// the type that a library may round it the other way.
std::optional<double> evaluate(std::string_view name, const Type* type, double x, std::optional<double> y) {
  // Every library rounds a root correctly. So does rounding a double's root to a float.
  if (name == "sqrt" && !y) return x > 0 ? std::optional(roundedTo(type, std::sqrt(x))) : std::nullopt;
  const Precise value = computePrecisely(name, x, y);
  if (!isModerate(value.high)) return std::nullopt;
  const double nearest = roundedTo(type, value.high);
  const double distance = (value.high - nearest) + value.low;
  const double margin = isComputedClosely(name, type) ? MarginIfClose : MarginIfRough;
  return roundedTo(type, nearest + distance * margin) == nearest ? std::optional(nearest) : std::nullopt;
}

/// "log" for `log` and `llvm.log.f64` on doubles, and for `logf` and `llvm.log.f32` on floats.
std::string_view stemOf(std::string_view name, const Type* type) {
  if (name.starts_with("llvm.")) {
    name.remove_prefix(std::string_view("llvm.").size());
    return name.substr(0, name.find('.'));
  }
  if (type->is(TypeKind::Double)) return name;
  return name.ends_with('f') ? name.substr(0, name.size() - 1) : std::string_view();
}

Value* foldMathCall(const Instruction* call) {
  Type* type = call->type();
  const unsigned count = call->argumentCount();
  if (!isAnyOf(count, 1U, 2U) || call->function()->has(Attr::StrictFp)) return nullptr;
  for (unsigned index = 0; index < count; ++index) {
    const Value* argument = call->argument(index);
    const double number = floatValue(argument).value_or(NAN);
    if (argument->type() != type || (number != 0 && !isModerate(number))) return nullptr;
  }
  const double x = floatValue(call->argument(0)).value_or(NAN);
  const std::optional<double> y = count == 2 ? floatValue(call->argument(1)) : std::nullopt;
  const std::optional<double> result = evaluate(stemOf(libraryNameOf(call), type), type, x, y);
  return result ? makeFloat(type, *result) : nullptr;
}

// --- Characters and strings

/// The digits are the same in every locale. Which number stands for "yes" differs between libraries.
Value* createIsDigit(Instruction* call) {
  Type* type = call->type();
  if (!type->isInteger(32) || call->argumentCount() != 1 || call->argument(0)->type() != type) return nullptr;
  if (libraryNameOf(call) != "isdigit") return nullptr;
  IRBuilder builder(call);
  Value* digit = builder.createBinary(Opcode::Sub, call->argument(0), makeInt(type, '0'));
  return builder.createCompare(Predicate::Ult, digit, makeInt(type, DigitCount));
}

/// The bytes among which `strchr` or `memchr` searches, if they are constant.
std::optional<std::string> searchedBytes(const Instruction* call, Builtin builtin) {
  const std::optional<std::string_view> text = constantString(call->argument(0));
  if (!text || text->size() > MostSoughtBytes) return std::nullopt;
  std::string withEnd = std::string(*text) + '\0';
  if (builtin == Builtin::StrChr) return withEnd;
  const Integer* size = intValue(call->argument(2));
  if (!size || size->low64() > withEnd.size()) return std::nullopt;
  return withEnd.substr(0, size->low64());
}

Value* createIsFound(Instruction* call, Builtin builtin, const Vocabulary& vocabulary) {
  const std::optional<std::string> bytes = searchedBytes(call, builtin);
  Value* sought = bytes ? forRepeatedUse(call->argument(1), call, vocabulary) : nullptr;
  if (!bytes || !sought) return nullptr;
  IRBuilder builder(call);
  Type* byteType = call->context().intType(BitsPerByte);
  sought = builder.createResize(sought, byteType);
  Value* isFound = makeBool(call->context(), false);
  for (const char byte : *bytes)
    isFound = builder.createBinary(
        Opcode::Or, builder.createCompare(Predicate::Eq, sought, makeInt(byteType, byte)), isFound);
  return isFound;
}

Value* createIsNotEmpty(Instruction* call) {
  IRBuilder builder(call);
  Value* first = builder.createLoad(call->context().intType(BitsPerByte), call->argument(0));
  return builder.createCompare(Predicate::Ne, first, makeZero(first->type()));
}

/// Whether the call's result is not zero or null; null if only the call can tell.
Value* createIsNotZero(Instruction* call, const Vocabulary& vocabulary) {
  const Builtin builtin = builtinOf(call);
  switch (builtin) {
  case Builtin::StrLen: return createIsNotEmpty(call);
  case Builtin::StrChr:
  case Builtin::MemChr: return createIsFound(call, builtin, vocabulary);
  default: return createIsDigit(call);
  }
}

} // namespace

Value* computeMathCall(Instruction* call, FunctionContext& context) {
  if (!isAnyOf(call->type()->kind(), TypeKind::Float, TypeKind::Double)) return nullptr;
  Value* result = foldMathCall(call);
  if (result) context.done(call, "{} is always {}", call, result);
  return result;
}

Value* testWithoutCall(Instruction* compare, FunctionContext& context) {
  Instruction* call = compare->operand(0)->as(Opcode::Call);
  if (!call || !call->hasOneUse() || !isEquality(compare->predicate()) || !isZero(compare->operand(1)))
    return nullptr;
  Value* isNotZero = createIsNotZero(call, context.vocabulary);
  if (!isNotZero) return nullptr;
  context.done(compare, "{} is answered without a call", compare);
  // Nothing else may know that the call has no effect.
  call->replaceAndErase(poisonFor(call->type()));
  if (compare->predicate() == Predicate::Ne) return isNotZero;
  return IRBuilder(compare).createBinary(Opcode::Xor, isNotZero, makeBool(compare->context(), true));
}

} // namespace miniopt
