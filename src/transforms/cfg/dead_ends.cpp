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

bool isDeadEnd(const Block* block) { return block->first()->is(Opcode::Unreachable); }

/// Output may have been buffered or a device told, so only what has no effect goes.
bool eraseIdleCodeBefore(const Instruction* end) {
  const Instruction* last = end->previous();
  while (end->previous() && isDead(end->previous())) end->previous()->erase();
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

/// The handler catches nothing, and passes the exception on without cleaning up.
bool onlyResumes(const Block* handler) {
  const Instruction* pad = handler->firstNonPhi();
  const Instruction* next = pad->next();
  while (isLifetimeMarker(builtinOf(next))) next = next->next();
  const bool hasClauses = pad->operandCount() != 0;
  return !hasClauses && next->is(Opcode::Resume) && next->operand(0) == pad;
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

bool removeNeedlessInvoke(Block* block) {
  Instruction* invoke = block->terminator();
  if (!invoke->is(Opcode::Invoke)) return false;
  const Block* handler = invoke->successor(1);
  if (!onlyResumes(handler) && mayUnwind(invoke)) return false;
  replaceInvokeWithCall(invoke);
  return true;
}

} // namespace miniopt
