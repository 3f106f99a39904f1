// Arithmetic on words.
#pragma once

#include "prove/testing/word.h"

namespace miniopt::prove::testing {

/// What an instruction, an intrinsic or a function of <math.h> does to one lane.
struct Computation {
  Opcode opcode;
  const Type* from; ///< Of the first operand.
  const Type* to;
  Flags flags = 0;
  Predicate predicate = {};
  /// For `Opcode::Call`: the name without "llvm." and without types, such as "sadd.sat".
  std::string_view name = {};
  bool mayFlushSubnormals = false;
};

struct Computed {
  Word word;
  /// If this very computation made poison: why.
  const char* whyPoison = nullptr;
};

Computed compute(const Computation& computation, std::span<const Word> operands, Side side);
/// What the fast-math flags make of the result of a phi, a select or a call.
Computed applyFastMath(Word word, const Type* type, Flags flags, Side side);
Word select(const Word& condition, const Word& ifTrue, const Word& ifFalse, Side side);

/// For a name without "llvm.", whatever types it is called with.
Builtin intrinsicNamed(std::string_view name);
bool isIntegerIntrinsic(std::string_view name);
bool isFloatFunction(std::string_view name);

// These two take operands that are exact. The bits that the IR leaves to the machine are open in the result.
Computed computeOnIntegers(const Computation& computation, std::span<const Word> operands);
Computed computeOnFloats(const Computation& computation, std::span<const Word> operands);
/// For the original, when the operands have open bits.
UInt128 openBitsOfInteger(const Computation& computation, std::span<const Word> operands);

} // namespace miniopt::prove::testing
