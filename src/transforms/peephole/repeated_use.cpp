// Each use of undef may see another value, so a rewrite that uses a value twice for once has to freeze it.
#include "analysis/definedness.h"
#include "transforms/peephole/combiners.h"

namespace miniopt {
namespace {

// In instructions. Each rewrite searches anew, so an unlimited search would be quadratic.
constexpr unsigned FarthestFreeze = 32;

} // namespace

/// Lets all users of a loaded value have the frozen one, so that what they compute from the two is seen to be
/// the same. Nothing is known of such a value that the freeze could hide.
Value* shareFreeze(Instruction* freeze, FunctionContext&) {
  Instruction* load = freeze->operand(0)->as(Opcode::Load);
  if (!load || load->hasOneUse() || !load->type()->isInteger() || load->attachment("range")) return nullptr;
  if (freeze != load->next()) freeze->moveBefore(load->next());
  for (Use& use : load->uses())
    if (use.user() != freeze) use.set(freeze);
  return freeze;
}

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
