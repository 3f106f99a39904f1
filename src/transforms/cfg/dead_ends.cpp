// Trims what cannot run. Reaching `unreachable` is undefined behaviour, so no path that leads only there is
// ever taken.
//
//   br i1 %c, label %next, label %never   =>   br label %next
//   never: unreachable
#include "ir/edges.h"
#include "ir/effects.h"
#include "transforms/cfg/simplifycfg_steps.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

// A call that never returns ends up near the end of its block. Blocks are looked at again and again, so only
// so many instructions there are searched.
constexpr unsigned SearchedTail = 8;

/// Output may have been buffered or a device told, so only what has no effect goes.
bool isIdle(const Instruction* instruction) {
  const Builtin builtin = builtinOf(instruction);
  return builtin == Builtin::Assume || isLifetimeMarker(builtin) || isDead(instruction);
}

bool eraseIdleCodeBefore(const Instruction* end) {
  const Instruction* last = end->previous();
  while (end->previous() && isIdle(end->previous())) end->previous()->erase();
  return end->previous() != last;
}

/// A call that never returns, and that code still follows.
bool needsCutAfter(const Instruction* call) {
  if (!call->is(Opcode::Call) || mustPrecedeReturn(call)) return false;
  return !call->next()->is(Opcode::Unreachable) && call->callHas(Attr::NoReturn);
}

bool cutAfterFinalCall(const Instruction* end) {
  const Instruction* instruction = end->previous();
  for (unsigned distance = 0; instruction && distance < SearchedTail; ++distance) {
    if (needsCutAfter(instruction)) {
      cutOffAt(instruction->next());
      return true;
    }
    instruction = instruction->previous();
  }
  return false;
}

bool dropDeadArm(Instruction* branch) {
  Block* ifTrue = branch->successor(0);
  Block* ifFalse = branch->successor(1);
  if (!isDeadEnd(ifTrue) && !isDeadEnd(ifFalse)) return false;
  replaceWithBranch(branch, isDeadEnd(ifTrue) ? ifFalse : ifTrue);
  return true;
}

bool dropDeadCases(Instruction* choice) {
  const unsigned before = choice->caseCount();
  // Backwards, since the last case takes the place of one that is removed.
  for (unsigned index = before; index-- > 0;) {
    if (isDeadEnd(choice->successor(index + 1))) choice->removeCase(index);
  }
  return choice->caseCount() != before;
}

} // namespace

bool trimDeadEnd(Block* block, const Vocabulary& vocabulary) {
  Instruction* end = block->terminator();
  if (end->is(Opcode::Unreachable)) {
    if (eraseIdleCodeBefore(end)) return true;
  }
  if (vocabulary.allows(Opcode::Unreachable)) {
    if (cutAfterFinalCall(end)) return true;
  }
  if (end->is(Opcode::CondBr)) return dropDeadArm(end);
  if (end->is(Opcode::Switch)) return dropDeadCases(end);
  return false;
}

} // namespace miniopt
