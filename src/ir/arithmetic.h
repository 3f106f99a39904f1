// What each operation computes. The one implementation behind every pass that evaluates something.
#pragma once

#include "ir/builtins.h"
#include "ir/integer.h"
#include "ir/opcode.h"

#include <optional>

namespace miniopt {

/// Division by zero, or of the smallest number by -1.
bool isUndefinedDivision(Opcode opcode, const Integer& left, const Integer& right);
/// Whether `add`, `sub`, `mul` or `shl` would wrap.
bool wrapsSigned(Opcode opcode, const Integer& left, const Integer& right);
bool wrapsUnsigned(Opcode opcode, const Integer& left, const Integer& right);

/// Wraps, whatever the flags. Null for an oversized shift, which is poison. The division must be defined.
std::optional<Integer> evaluateBinary(Opcode opcode, const Integer& left, const Integer& right);
bool evaluateCompare(Predicate predicate, const Integer& left, const Integer& right);

/// For the intrinsics on integers; null for any other. A result that could be poison is the natural one.
std::optional<Integer> evaluateIntrinsic(Builtin builtin, std::span<const Integer> arguments);

// `Real` is float or double, so that each operation rounds in its own type.
template <class Real>
Real evaluateBinary(Opcode opcode, Real left, Real right);
bool evaluateCompare(Predicate predicate, double left, double right);
template <class Real>
Real convertToFloat(const Integer& value, bool isSigned);
/// Null when the value does not fit, which is poison.
std::optional<Integer> convertToInteger(double value, unsigned width, bool isSigned);

} // namespace miniopt
