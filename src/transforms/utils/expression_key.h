#pragma once

#include "ir/function.h"
#include "support/hash.h"
#include "support/small_vector.h"

namespace miniopt {

/// An operation on some values, as a key of a hash map. No instruction needs to have these very operands.
struct ExpressionKey {
  using Operands = SmallVector<Value*, 3>;

  /// What `operation` would compute from `values`. `a + b` and `b + a` give one key, as do `a < b` and
  /// `b > a`. The flags are left out.
  static ExpressionKey of(const Instruction* operation, Operands values);
  /// A phi of that block, with a value for each edge.
  static ExpressionKey ofPhi(const Block* block, Operands values);

  Opcode opcode = Opcode::None;
  Predicate predicate = {};
  Flags flags = 0;
  const Type* type = nullptr;
  /// What a getelementptr steps over, the signature of a call, or the block of a phi.
  const void* detail = nullptr;
  Operands operands;

  bool operator==(const ExpressionKey&) const = default;

  friend size_t hash_value(const ExpressionKey& key) { // NOLINT(readability-identifier-naming): Boost's name.
    return Hasher(key.opcode, key.type, key.detail, key.operands).result();
  }
};

/// An expression whose result is fixed by its operands, and for which any value that is equal may stand.
bool isPlainExpression(const Instruction* instruction);

} // namespace miniopt
