// What each operation on integers computes, as terms. `--prove` and the prover of the peephole rules share
// it.
#pragma once

#include "prove/smt/term.h"

#include <optional>

namespace miniopt::prove {

using smt::Term;

/// The outcome of one operation on operands that are neither poison nor undef.
struct Computed {
  explicit Computed(Term result)
      : bits(result), isPoison(result->terms->truth(false)), isUndefined(result->terms->truth(false)) {}

  Term bits;
  Term isPoison;
  Term isUndefined;

  Computed& poisonIf(Term condition) {
    isPoison = isPoison || condition;
    return *this;
  }
};

/// Whether `add`, `sub` or `mul` wraps.
Term wraps(Opcode opcode, Term left, Term right, bool isSigned);
Term compareIntegers(Predicate predicate, Term left, Term right);
Term countTrailingZeros(Term bits);

Computed encodeIntegerBinary(Opcode opcode, Flags flags, Term left, Term right);
/// For a division, what is undefined besides: poison operands can be any number.
Term dividesPoison(Opcode opcode, Term isDividendPoison, Term divisor, Term isDivisorPoison);
Computed encodeIntegerCompare(Predicate predicate, Flags flags, Term left, Term right);
/// `trunc`, `zext` or `sext`.
Computed encodeIntegerCast(Opcode opcode, Flags flags, Term bits, unsigned width);

/// Whether `encodeIntegerIntrinsic` knows this name, which is without "llvm." and the types: "sadd.sat".
bool isIntegerIntrinsic(std::string_view stem);
Computed encodeIntegerIntrinsic(std::string_view stem, std::span<const Term> arguments, unsigned resultWidth);

} // namespace miniopt::prove
