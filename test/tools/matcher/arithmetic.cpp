#include "arithmetic.h"

#include "rules.h"

namespace miniopt::rules {
namespace {

using N = Number;

bool fitsSigned(N number, SignedBits value) { return N(number.width, value).asSigned() == value; }

bool addWrapsSigned(N a, N b) {
  SignedBits sum = 0;
  return __builtin_add_overflow(a.asSigned(), b.asSigned(), &sum) || !fitsSigned(a, sum);
}

bool subWrapsSigned(N a, N b) {
  SignedBits difference = 0;
  return __builtin_sub_overflow(a.asSigned(), b.asSigned(), &difference) || !fitsSigned(a, difference);
}

bool mulWrapsSigned(N a, N b) {
  SignedBits product = 0;
  return __builtin_mul_overflow(a.asSigned(), b.asSigned(), &product) || !fitsSigned(a, product);
}

bool addWrapsUnsigned(N a, N b) { return N(a.width, a.bits + b.bits).bits < a.bits; }
bool mulWrapsUnsigned(N a, N b) { return b.bits != 0 && N(a.width, a.bits * b.bits).bits / b.bits != a.bits; }

N shl(N a, N b) { return {a.width, b.bits < a.width ? a.bits << b.bits : 0}; }
N lshr(N a, N b) { return {a.width, b.bits < a.width ? a.bits >> b.bits : 0}; }
N ashr(N a, N b) { return N(a.width, a.asSigned() >> (b.bits < a.width ? b.bits : a.width - 1)); }

N udiv(N a, N b) { return {a.width, b.bits == 0 ? 0 : a.bits / b.bits}; }
N urem(N a, N b) { return {a.width, b.bits == 0 ? 0 : a.bits % b.bits}; }

N sdiv(N a, N b) {
  if (b.asSigned() == -1) return {a.width, -a.bits};
  return N(a.width, b.bits == 0 ? 0 : a.asSigned() / b.asSigned());
}

N srem(N a, N b) { return N(a.width, b.bits == 0 || b.asSigned() == -1 ? 0 : a.asSigned() % b.asSigned()); }

N trailingZeros(N a, N /*unused*/) {
  unsigned count = 0;
  while (count < a.width && ((a.bits >> count) & 1) == 0) ++count;
  return {a.width, count};
}

const std::map<std::string, Calculation> Calculations = {
    {"add", [](N a, N b) { return N(a.width, a.bits + b.bits); }},
    {"sub", [](N a, N b) { return N(a.width, a.bits - b.bits); }},
    {"mul", [](N a, N b) { return N(a.width, a.bits * b.bits); }},
    {"udiv", udiv},
    {"sdiv", sdiv},
    {"urem", urem},
    {"srem", srem},
    {"shl", shl},
    {"lshr", lshr},
    {"ashr", ashr},
    {"and", [](N a, N b) { return N(a.width, a.bits & b.bits); }},
    {"or", [](N a, N b) { return N(a.width, a.bits | b.bits); }},
    {"xor", [](N a, N b) { return N(a.width, a.bits ^ b.bits); }},
    {"smin", [](N a, N b) { return a.asSigned() < b.asSigned() ? a : b; }},
    {"smax", [](N a, N b) { return a.asSigned() > b.asSigned() ? a : b; }},
    {"umin", [](N a, N b) { return a.bits < b.bits ? a : b; }},
    {"umax", [](N a, N b) { return a.bits > b.bits ? a : b; }},
    {"eq", [](N a, N b) { return N::truth(a.bits == b.bits); }},
    {"ne", [](N a, N b) { return N::truth(a.bits != b.bits); }},
    {"ult", [](N a, N b) { return N::truth(a.bits < b.bits); }},
    {"ule", [](N a, N b) { return N::truth(a.bits <= b.bits); }},
    {"ugt", [](N a, N b) { return N::truth(a.bits > b.bits); }},
    {"uge", [](N a, N b) { return N::truth(a.bits >= b.bits); }},
    {"slt", [](N a, N b) { return N::truth(a.asSigned() < b.asSigned()); }},
    {"sle", [](N a, N b) { return N::truth(a.asSigned() <= b.asSigned()); }},
    {"sgt", [](N a, N b) { return N::truth(a.asSigned() > b.asSigned()); }},
    {"sge", [](N a, N b) { return N::truth(a.asSigned() >= b.asSigned()); }},
    {"not", [](N a, N) { return N(a.width, ~a.bits); }},
    {"neg", [](N a, N) { return N(a.width, -a.bits); }},
    {"log2", trailingZeros},
    {"pow2", [](N a, N) { return N::truth(a.bits != 0 && (a.bits & (a.bits - 1)) == 0); }},
    {"saddok", [](N a, N b) { return N::truth(!addWrapsSigned(a, b)); }},
    {"uaddok", [](N a, N b) { return N::truth(!addWrapsUnsigned(a, b)); }},
    {"ssubok", [](N a, N b) { return N::truth(!subWrapsSigned(a, b)); }},
    {"smulok", [](N a, N b) { return N::truth(!mulWrapsSigned(a, b)); }},
    {"umulok", [](N a, N b) { return N::truth(!mulWrapsUnsigned(a, b)); }},
};

const std::map<std::string, FlagTest> FlagTests = {
    {"add nsw", addWrapsSigned},
    {"add nuw", addWrapsUnsigned},
    {"sub nsw", subWrapsSigned},
    {"sub nuw", [](N a, N b) { return a.bits < b.bits; }},
    {"mul nsw", mulWrapsSigned},
    {"mul nuw", mulWrapsUnsigned},
    {"shl nsw", [](N a, N b) { return ashr(shl(a, b), b) != a; }},
    {"shl nuw", [](N a, N b) { return lshr(shl(a, b), b) != a; }},
    {"udiv exact", [](N a, N b) { return urem(a, b).bits != 0; }},
    {"sdiv exact", [](N a, N b) { return srem(a, b).bits != 0; }},
    {"lshr exact", [](N a, N b) { return shl(lshr(a, b), b) != a; }},
    {"ashr exact", [](N a, N b) { return shl(lshr(a, b), b) != a; }},
    {"or disjoint", [](N a, N b) { return (a.bits & b.bits) != 0; }},
    {"trunc nsw", [](N a, N narrow) { return narrow.asSigned() != a.asSigned(); }},
    {"trunc nuw", [](N a, N narrow) { return narrow.bits != a.bits; }},
    {"zext nneg", [](N a, N) { return a.asSigned() < 0; }},
};

} // namespace

Calculation calculationOf(const std::string& name) {
  const auto found = Calculations.find(name);
  if (found == Calculations.end()) throw RuleError("check_matcher cannot compute '" + name + "'");
  return found->second;
}

FlagTest flagTestOf(const std::string& operation, const std::string& flag) {
  const auto found = FlagTests.find(operation + " " + flag);
  return found == FlagTests.end() ? nullptr : found->second;
}

} // namespace miniopt::rules
