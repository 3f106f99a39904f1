// Spares calls of the C library whose answer is known, or takes only a few compares.
//
//   acos(-1.0)       =>   3.14...              strchr("+-", c) != NULL   =>   c == '+' || c == '-' || c == 0
//   strlen(s) == 0   =>   s[0] == 0            isdigit(c) != 0           =>   c - '0' <u 10
#include "analysis/constant_memory.h"
#include "transforms/peephole/combiners.h"
#include "transforms/utils/library_calls.h"

#include <cmath>

namespace miniopt {
namespace {

// Each takes a compare and an `or`. A call costs about as much as this many.
constexpr size_t MostSoughtBytes = 8;
constexpr unsigned BitsPerByte = 8;
constexpr unsigned DigitCount = 10;

// --- Functions of constants

/// In the precision of `Float`. NaN if the function is not known, or takes another number of arguments.
template <class Float>
Float evaluate(std::string_view name, Float x, std::optional<Float> y) {
  if (y) {
    if (name == "pow") return std::pow(x, *y);
    return name == "atan2" ? std::atan2(x, *y) : NAN;
  }
  static constexpr std::pair<std::string_view, Float (*)(Float)> Functions[] = {
      {"sqrt", std::sqrt}, {"cbrt", std::cbrt},   {"exp", std::exp},   {"exp2", std::exp2}, {"log", std::log},
      {"log2", std::log2}, {"log10", std::log10}, {"sin", std::sin},   {"cos", std::cos},   {"tan", std::tan},
      {"asin", std::asin}, {"acos", std::acos},   {"atan", std::atan},
  };
  for (const auto& [known, function] : Functions)
    if (name == known) return function(x);
  return NAN;
}

/// Only a normal result is sure to leave `errno` alone. Libraries may differ in the last digit, so it must
/// also be what a computation with more digits rounds to.
template <class Float>
Constant* foldIn(Type* type, std::string_view name, double x, std::optional<double> y) {
  const Float result = evaluate<Float>(name, static_cast<Float>(x), std::optional<Float>(y));
  const auto finer = evaluate<long double>(name, x, std::optional<long double>(y));
  return std::isnormal(result) && result == static_cast<Float>(finer) ? makeFloat(type, result) : nullptr;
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
  if (!isAnyOf(count, 1U, 2U)) return nullptr;
  for (unsigned index = 0; index < count; ++index) {
    const Value* argument = call->argument(index);
    if (argument->type() != type || !std::isfinite(floatValue(argument).value_or(NAN))) return nullptr;
  }
  const double x = floatValue(call->argument(0)).value_or(NAN);
  const std::optional<double> y = count == 2 ? floatValue(call->argument(1)) : std::nullopt;
  const auto isTiny = [](double number) { return number != 0 && !std::isnormal(static_cast<float>(number)); };
  const Function* function = call->function();
  if (function->has(Attr::StrictFp)) return nullptr;
  if (function->mayFlushSubnormals() && (isTiny(x) || isTiny(y.value_or(0)))) return nullptr;
  const std::string_view name = stemOf(libraryNameOf(call), type);
  return type->is(TypeKind::Double) ? foldIn<double>(type, name, x, y) : foldIn<float>(type, name, x, y);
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
