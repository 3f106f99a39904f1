// Which operand types each operation takes, and what it gives. Instructions and constant expressions share
// these.
#pragma once

#include "ir/constant.h"

#include <string>

namespace miniopt {

/// Why the operand types do not suit the operation, with a hint if there is a usual cause.
struct TypeProblem {
  std::string message;
  std::string hint = {};
  size_t operandIndex = 0;
};

/// For arithmetic, casts, compares, select and the vector operations; any other opcode passes.
std::optional<TypeProblem> checkOperation(Opcode opcode, const Type* result,
                                          std::span<Value* const> operands);

/// The result of an opcode of `Shape::Operands`, a binary operator or a compare, given well-typed operands.
Type* resultTypeOf(Opcode opcode, std::span<Value* const> operands);

/// What getelementptr's indices select within `source`, as spelled. `operands` starts with the address.
/// Returns null, and says why in `problem`, if they do not fit.
Type* indexedType(Type* source, std::span<Value* const> operands, TypeProblem* problem = nullptr);
/// A pointer to `indexed`, or a vector of them.
Type* addressType(Type* indexed, std::span<Value* const> operands);

} // namespace miniopt
