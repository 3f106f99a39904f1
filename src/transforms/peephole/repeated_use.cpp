// Each use of undef may see another value, so a rewrite that uses a value twice for once has to freeze it.
#include "analysis/definedness.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {
namespace {

// In instructions. Each rewrite searches anew, so an unlimited search would be quadratic.
constexpr unsigned FarthestFreeze = 32;

} // namespace

Value* forRepeatedUse(Value* value, Instruction* position, const Vocabulary& vocabulary) {
  if (isNeverUndef(value)) return value;
  if (!vocabulary.allows(Opcode::Freeze)) return nullptr;
  // With one freeze, what is computed from it can be shared.
  Instruction* before = position->previous();
  for (unsigned distance = 0; before && distance < FarthestFreeze; ++distance, before = before->previous())
    if (before->is(Opcode::Freeze) && before->operand(0) == value) return before;
  return IRBuilder(position).create(Opcode::Freeze, value->type(), {value});
}

} // namespace miniopt
