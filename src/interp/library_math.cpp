// <math.h>, and the intrinsics of the same names.
#include "interp/library.h"

#include "ir/effects.h"

#include <cerrno>
#include <cmath>

namespace miniopt::interp {
namespace {

using Call = LibraryCall;

/// Computing with an unknown value is no fault.
bool passesOnUnknown(Call& call) {
  const auto* found = std::ranges::find_if(
      call.arguments, [](const Call::Argument& argument) { return argument.cell.unknown != 0; });
  if (found != call.arguments.end())
    call.result = {0, found->type->is(TypeKind::Float) ? UINT32_MAX : UINT64_MAX, found->cell.origin};
  return found != call.arguments.end();
}

/// An intrinsic leaves `errno` alone, as does a call that is marked to write nothing, by `-fno-math-errno`.
bool setsErrno(const Call& call) {
  const Value* instruction = call.machine.world.sites[call.site];
  return !call.name.starts_with("llvm.") && (!instruction || mayWrite(instruction->as<Instruction>()));
}

/// `compute` gets a function that reads an argument as a float or a double, whichever the first one is.
template <class Compute>
void computeReal(Call& call, const Compute& compute) {
  if (passesOnUnknown(call)) return;
  errno = 0;
  if (call.argument(0).type->is(TypeKind::Float))
    call.giveReal(compute([&](size_t index) { return static_cast<float>(call.real(index)); }));
  else
    call.giveReal(compute([&](size_t index) { return call.real(index); }));
  if (const int error = errno; error != 0 && setsErrno(call)) call.machine.setErrno(error);
}

/// The bit of `llvm.is.fpclass`'s mask that asks for this class.
unsigned bitOfClass(int kind, bool isNegative, bool isQuiet) {
  switch (kind) {
  case FP_NAN: return isQuiet ? 1 : 0;
  case FP_INFINITE: return isNegative ? 2 : 9;
  case FP_NORMAL: return isNegative ? 3 : 8;
  case FP_SUBNORMAL: return isNegative ? 4 : 7;
  default: return isNegative ? 5 : 6;
  }
}

void testClass(Call& call) {
  if (passesOnUnknown(call)) return;
  const double value = call.real(0);
  const bool isFloat = call.argument(0).type->is(TypeKind::Float);
  const int kind = isFloat ? std::fpclassify(static_cast<float>(value)) : std::fpclassify(value);
  // The top bit of the fraction.
  const bool isQuiet = (call.argument(0).cell.bits >> (isFloat ? 22 : 51) & 1) != 0;
  call.give(call.bits(1) >> bitOfClass(kind, std::signbit(value), isQuiet) & 1);
}

#define MINIOPT_REAL(name, ...)                                                                              \
  {#name " " #name "f llvm." #name,                                                                          \
   [](Call& call) { computeReal(call, [&](auto at) { return std::name(__VA_ARGS__); }); }}
#define MINIOPT_UNARY(name) MINIOPT_REAL(name, at(0))
#define MINIOPT_BINARY(name) MINIOPT_REAL(name, at(0), at(1))

constexpr LibraryEntry Entries[] = {
    MINIOPT_UNARY(sqrt),
    MINIOPT_UNARY(cbrt),
    MINIOPT_UNARY(fabs),
    MINIOPT_UNARY(floor),
    MINIOPT_UNARY(ceil),
    MINIOPT_UNARY(trunc),
    MINIOPT_UNARY(round),
    MINIOPT_UNARY(rint),
    MINIOPT_UNARY(nearbyint),
    MINIOPT_UNARY(sin),
    MINIOPT_UNARY(cos),
    MINIOPT_UNARY(tan),
    MINIOPT_UNARY(asin),
    MINIOPT_UNARY(acos),
    MINIOPT_UNARY(atan),
    MINIOPT_UNARY(sinh),
    MINIOPT_UNARY(cosh),
    MINIOPT_UNARY(tanh),
    MINIOPT_UNARY(exp),
    MINIOPT_UNARY(exp2),
    MINIOPT_UNARY(expm1),
    MINIOPT_UNARY(log),
    MINIOPT_UNARY(log2),
    MINIOPT_UNARY(log10),
    MINIOPT_UNARY(log1p),
    MINIOPT_UNARY(erf),
    MINIOPT_UNARY(tgamma),
    MINIOPT_BINARY(pow),
    MINIOPT_BINARY(atan2),
    MINIOPT_BINARY(fmod),
    MINIOPT_BINARY(hypot),
    MINIOPT_BINARY(copysign),
    MINIOPT_BINARY(fmin),
    MINIOPT_BINARY(fmax),
    MINIOPT_REAL(fma, at(0), at(1), at(2)),
    MINIOPT_REAL(ldexp, at(0), static_cast<int>(call.integer(1))),
    {"llvm.minnum", [](Call& call) { computeReal(call, [](auto at) { return std::fmin(at(0), at(1)); }); }},
    {"llvm.maxnum", [](Call& call) { computeReal(call, [](auto at) { return std::fmax(at(0), at(1)); }); }},
    {"llvm.is.fpclass", testClass},
    {"lround lroundf llround llvm.lround", [](Call& call) { call.give(std::llround(call.real(0))); }},
    {"frexp frexpf",
     [](Call& call) {
       int exponent = 0;
       call.giveReal(std::frexp(call.real(0), &exponent));
       call.memory.store<uint32_t>(call.bits(1), {static_cast<uint32_t>(exponent)});
     }},
    {"modf modff",
     [](Call& call) {
       double whole = 0;
       call.giveReal(std::modf(call.real(0), &whole));
       const unsigned width = widthOf(call.argument(0).type);
       call.memory.store(call.bits(1), {fromReal(whole, width)}, width);
     }},
    {"abs labs llabs",
     [](Call& call) {
       if (!passesOnUnknown(call))
         call.give(call.integer(0) < 0 ? -static_cast<uint64_t>(call.integer(0)) : call.integer(0));
     }},
};

} // namespace

std::span<const LibraryEntry> mathFunctions() { return Entries; }

} // namespace miniopt::interp
