#include "prove/intrinsic_operands.h"

#include "support/text.h"

#include <algorithm>

namespace miniopt::prove {
namespace {

struct OperandKinds {
  std::string_view letters; ///< One for each operand: 'i' for integers, 'f' for floats, 'p' for pointers.
  std::string_view stems;
};

constexpr OperandKinds UsualOperands[] = {
    {"i",
     "assume ctpop bswap bitreverse vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or "
     "vector.reduce.xor vector.reduce.smax vector.reduce.smin vector.reduce.umax vector.reduce.umin"},
    {"ii", "abs ctlz cttz expect smax smin umax umin scmp ucmp sadd.sat uadd.sat ssub.sat usub.sat sshl.sat "
           "ushl.sat sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow "
           "smul.with.overflow umul.with.overflow"},
    {"iii", "fshl fshr"},
    {"iif", "expect.with.probability"},
    {"f", "fabs sqrt floor ceil trunc round roundeven rint nearbyint"},
    {"ff", "copysign minnum maxnum minimum maximum pow vector.reduce.fadd vector.reduce.fmul"},
    {"fff", "fma fmuladd"},
    {"fi", "is.fpclass"},
    {"p", "stackrestore threadlocal.address"},
};

char letterOf(const Type* type) {
  if (type->scalar()->isInteger()) return 'i';
  if (type->scalar()->isFloat()) return 'f';
  return type->scalar()->isPointer() ? 'p' : '?';
}

} // namespace

/// The name of a type has a digit, and no part between the first and the types does.
std::string_view stemOf(const Function& intrinsic) {
  std::string_view name = intrinsic.name();
  name.remove_prefix(std::string_view("llvm.").size());
  if (name.starts_with("experimental.vector.reduce"))
    name.remove_prefix(std::string_view("experimental.").size());
  size_t end = name.find('.');
  while (end != std::string_view::npos) {
    const size_t next = name.find('.', end + 1);
    if (std::ranges::any_of(name.substr(end, next - end), isDigit)) break;
    end = next;
  }
  return name.substr(0, end);
}

bool hasUnusualOperands(const Function& intrinsic, std::string_view stem) {
  std::string letters;
  for (const Argument* parameter : intrinsic.arguments()) letters += letterOf(parameter->type());
  for (const OperandKinds& usual : UsualOperands)
    if (isOneOf(stem, usual.stems)) return letters != usual.letters;
  return false;
}

} // namespace miniopt::prove
