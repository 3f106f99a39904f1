// Integer arithmetic. Most of it is the interpreter's own.
#include "prove/testing/computation.h"

#include "interp/operation.h"
#include "ir/arithmetic.h"
#include "support/text.h"

namespace miniopt::prove::testing {
namespace {

using interp::Operation;

constexpr std::pair<std::string_view, Builtin> SharedIntrinsics[] = {
    {"smax", Builtin::SMax}, {"smin", Builtin::SMin},        {"umax", Builtin::UMax},
    {"umin", Builtin::UMin}, {"abs", Builtin::AbsIntrinsic}, {"ctpop", Builtin::CtPop},
    {"ctlz", Builtin::Ctlz}, {"cttz", Builtin::Cttz},        {"fshl", Builtin::FShl},
    {"fshr", Builtin::FShr}, {"bswap", Builtin::BSwap}};

constexpr std::pair<Flags, const char*> BrokenFlags[] = {
    {flag::NoSignedWrap, "nsw overflows"},
    {flag::NoUnsignedWrap, "nuw overflows"},
    {flag::Exact, "exact loses bits that are not zero"},
    {flag::Disjoint, "disjoint operands have a bit in common"},
    {flag::NonNegative, "nneg meets a negative number"},
    {flag::SameSign, "samesign meets different signs"}};

bool isOwnIntrinsic(std::string_view name) { return isAnyOf(name, "scmp", "ucmp", "bitreverse"); }

CheckedOperation checkedOperationNamed(std::string_view name) {
  // These two are no `Builtin`.
  if (name == "sshl.sat") return {Opcode::Shl, flag::NoSignedWrap};
  if (name == "ushl.sat") return {Opcode::Shl, flag::NoUnsignedWrap};
  return checkedOperationOf(intrinsicNamed(name));
}

Operation operationFor(const Computation& computation, size_t operandCount) {
  Operation operation{.opcode = computation.opcode,
                      .predicate = computation.predicate,
                      .flags = computation.flags,
                      .operandCount = static_cast<unsigned>(operandCount),
                      .resultWidth = widthOf(computation.to)};
  operation.widths.fill(widthOf(computation.from));
  const std::string_view name = computation.name;
  if (name.empty()) return operation;
  for (const auto& [known, builtin] : SharedIntrinsics)
    if (name == known) operation.builtin = builtin;
  if (operation.builtin != Builtin::None) return operation;

  // Like "sadd.sat" or "umul.with.overflow".
  const CheckedOperation checked = checkedOperationNamed(name);
  operation.opcode = checked.opcode;
  operation.flags = checked.noWrap;
  operation.variant = name.ends_with(".sat") ? Operation::Variant::Saturates : Operation::Variant::Overflows;
  return operation;
}

interp::Scalar apply(const Operation& operation, std::span<const Word> operands, bool withOpenBits) {
  static const RunSettings Settings;
  std::array<interp::Scalar, 3> scalars;
  for (size_t index = 0; index < operands.size(); ++index)
    scalars[index] = {operands[index].bits, withOpenBits ? operands[index].open : 0};
  return operation.apply(std::span(scalars).first(operands.size()), 1, Settings);
}

const char* whyPoison(Operation operation, std::span<const Word> operands) {
  if (isShift(operation.opcode) && operands[1].bits >= operation.resultWidth)
    return "the shift is by the width of the type or more";
  const Flags all = operation.flags;
  for (const auto& [promise, reason] : BrokenFlags) {
    operation.flags = all & promise;
    if (operation.flags != 0 && apply(operation, operands, false).isPoison()) return reason;
  }
  return "its last argument rules this operand out";
}

UInt128 computeOwnIntrinsic(const Computation& computation, std::span<const Word> operands) {
  const unsigned width = widthOf(computation.from);
  if (computation.name == "bitreverse") {
    UInt128 reversed = 0;
    for (unsigned bit = 0; bit < width; ++bit) reversed = reversed << 1 | (operands[0].bits >> bit & 1);
    return reversed;
  }
  const Integer left = asInteger(operands[0].bits, width);
  const Integer right = asInteger(operands[1].bits, width);
  const bool isLess = computation.name == "scmp" ? left.slt(right) : left.ult(right);
  if (isLess) return maskOf(widthOf(computation.to));
  return left == right ? 0 : 1;
}

/// It is if the comparison comes out alike at both extremes.
bool isOrderCertain(const Computation& comparison, std::span<const Word> operands) {
  const UInt128 signBit = isSigned(comparison.predicate) ? UInt128{1} << (widthOf(comparison.from) - 1) : 0;
  const auto least = [&](const Word& word) { return Word{(word.bits & ~word.open) | (word.open & signBit)}; };
  const auto most = [&](const Word& word) { return Word{least(word).bits ^ word.open}; };
  const Operation operation = operationFor(comparison, operands.size());
  return apply(operation, std::array{least(operands[0]), most(operands[1])}, false).bits ==
         apply(operation, std::array{most(operands[0]), least(operands[1])}, false).bits;
}

} // namespace

Builtin intrinsicNamed(std::string_view name) {
  const BuiltinInfo* row = findBuiltin(std::string("llvm.").append(name));
  return row ? row->builtin : Builtin::None;
}

bool isIntegerIntrinsic(std::string_view name) {
  const auto isNamed = [&](const auto& row) { return row.first == name; };
  return std::ranges::any_of(SharedIntrinsics, isNamed) || isOwnIntrinsic(name) ||
         isOneOf(name, "sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat");
}

Computed computeOnIntegers(const Computation& computation, std::span<const Word> operands) {
  if (!computation.name.empty() && isOwnIntrinsic(computation.name))
    return {{computeOwnIntrinsic(computation, operands)}};
  const Operation operation = operationFor(computation, operands.size());
  const unsigned width = operation.resultWidth;
  if (isDivision(operation.opcode)) {
    if (operands[1].bits == 0) undefined("it divides by zero");
    if (isUndefinedDivision(operation.opcode, asInteger(operands[0].bits, width),
                            asInteger(operands[1].bits, width)))
      undefined("it divides the smallest number by -1");
  }
  if (isShift(operation.opcode) && operands[1].bits >= width)
    return {poisonWord(0), whyPoison(operation, operands)};

  const interp::Scalar result = apply(operation, operands, false);
  if (result.isPoison()) return {poisonWord(0), whyPoison(operation, operands)};
  const bool saturatesUpwards = computation.name == "ushl.sat" && result.bits == 0 && operands[0].bits != 0;
  return {{saturatesUpwards ? maskOf(width) : result.bits & maskOf(width)}};
}

UInt128 openBitsOfInteger(const Computation& computation, std::span<const Word> operands) {
  if (!computation.name.empty()) return ~UInt128{0};
  const bool isOrdering = computation.opcode == Opcode::ICmp && !isEquality(computation.predicate);
  if (isOrdering) return isOrderCertain(computation, operands) ? 0 : 1;
  if (computation.opcode == Opcode::URem) {
    const unsigned bits = asInteger(operands[1].bits - 1, Integer::MaxWidth).activeBits();
    return bits == 0 ? 0 : maskOf(bits);
  }
  return apply(operationFor(computation, operands.size()), operands, true).unknown;
}

} // namespace miniopt::prove::testing
