// Turns a power with a constant exponent into products and a root.
//
//   pow(x, 2.5)   =>   x * x * sqrt(x)
//
// The exponents 0, 1, 2 and -1 round once at most, as `pow` does, and need no flag. A root differs from `pow`
// at -0.0 and at minus infinity, so it needs `nsz` and `ninf`. All else rounds more often, and needs `afn`,
// except in `llvm.powi`, which promises no order. The C function, which may set `errno`, is left alone.
#include "transforms/peephole/combiners.h"

#include <cmath>

namespace miniopt {
namespace {

// Up to here there are at most 8 products, which is far less than a call.
constexpr double LargestExponent = 32;
constexpr double Half = 0.5;

std::optional<double> exponentOf(const Instruction* call) {
  if (const Integer* whole = intValue(call->argument(1))) return static_cast<double>(whole->asSigned());
  return floatValue(call->argument(1));
}

bool mayExpand(const Instruction* call, double exponent) {
  const double halves = exponent / Half;
  if (!(std::abs(exponent) <= LargestExponent) || halves != std::trunc(halves)) return false;
  const bool needsRoot = exponent != std::trunc(exponent);
  if (needsRoot && !(call->hasFlag(flag::NoSignedZeros) && call->hasFlag(flag::NoInfinities))) return false;
  const bool roundsOnce = isAnyOf(exponent, -1.0, 0.0, Half, 1.0, 2.0);
  return roundsOnce || call->hasFlag(flag::Approximate) || builtinOf(call) == Builtin::PowI;
}

/// By repeated squaring. Null for the exponent 0.
Value* multiplyOut(IRBuilder& builder, Value* base, unsigned exponent, Flags flags) {
  Value* product = nullptr;
  for (Value* square = base; exponent != 0; exponent /= 2) {
    if (exponent % 2 != 0)
      product = product ? builder.createBinary(Opcode::FMul, product, square, flags) : square;
    if (exponent > 1) square = builder.createBinary(Opcode::FMul, square, square, flags);
  }
  return product;
}

} // namespace

Value* expandPower(Instruction* call, FunctionContext& context) {
  Type* type = call->type();
  if (!isAnyOf(builtinOf(call), Builtin::Pow, Builtin::PowI) || call->function()->has(Attr::StrictFp))
    return nullptr;
  const std::optional<double> exponent = exponentOf(call);
  if (!exponent || !isAnyOf(type->kind(), TypeKind::Float, TypeKind::Double) || !mayExpand(call, *exponent))
    return nullptr;
  Value* one = makeFloat(type, 1);
  const double magnitude = std::abs(*exponent);
  if (magnitude == 0) return one;
  Value* base =
      magnitude > 1 ? forRepeatedUse(call->argument(0), call, context.vocabulary) : call->argument(0);
  if (!base) return nullptr;
  context.done(call, "{} is computed without a call", call);

  // Under a reciprocal, the product may be infinite although the result is not.
  const Flags flags =
      call->flags() & flag::FastMath & (*exponent < 0 ? ~Flags{flag::NoInfinities} : ~Flags{0});
  IRBuilder builder(call);
  Value* result = multiplyOut(builder, base, static_cast<unsigned>(magnitude), flags);
  if (magnitude != std::trunc(magnitude)) {
    Instruction* root = context.vocabulary.createIntrinsic(builder, Builtin::SqrtIntrinsic, type, {base});
    root->addFlags(flags);
    result = result ? builder.createBinary(Opcode::FMul, result, root, flags) : root;
  }
  if (*exponent < 0) return builder.createBinary(Opcode::FDiv, one, result, flags);
  // Where subnormals are flushed, `x * 1.0` is not `x`; elsewhere it is soon simplified.
  return result == base ? builder.createBinary(Opcode::FMul, base, one, flags) : result;
}

} // namespace miniopt
