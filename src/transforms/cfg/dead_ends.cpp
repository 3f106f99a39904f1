#include "ir/edges.h"
#include "ir/effects.h"
#include "transforms/cfg/simplifycfg_steps.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

bool isDeadEnd(const Block* block) { return block->first()->is(Opcode::Unreachable); }

/// Output may have been buffered or a device told, so only what has no effect goes.
bool eraseIdleCodeBefore(const Instruction* end) {
  const Instruction* last = end->previous();
  while (end->previous() && isDead(end->previous())) end->previous()->erase();
  return end->previous() != last;
}

bool avoidDeadEnds(Instruction* branch) {
  if (branch->is(Opcode::CondBr)) {
    const unsigned dead = isDeadEnd(branch->successor(0)) ? 0 : 1;
    if (!isDeadEnd(branch->successor(dead))) return false;
    replaceWithBranch(branch, branch->successor(1 - dead));
    return true;
  }
  const unsigned before = branch->operandCount();
  for (unsigned index = branch->is(Opcode::Switch) ? branch->caseCount() : 0; index-- > 0;)
    if (isDeadEnd(branch->successor(index + 1))) branch->removeCase(index);
  return branch->operandCount() != before;
}

} // namespace

bool trimDeadEnd(Block* block, const Vocabulary& vocabulary) {
  Instruction* end = block->terminator();
  if (end->is(Opcode::Unreachable) && eraseIdleCodeBefore(end)) return true;
  if (vocabulary.allows(Opcode::Unreachable)) {
    // Only the tail is searched: it is where such a call ends up, and blocks are looked at again and again.
    Instruction* call = end->previous();
    for (unsigned distance = 0; call && distance < 8; ++distance, call = call->previous()) {
      if (!call->is(Opcode::Call) || mustPrecedeReturn(call) || call->next()->is(Opcode::Unreachable) ||
          !call->callHas(Attr::NoReturn))
        continue;
      cutOffAt(call->next());
      return true;
    }
  }
  return avoidDeadEnds(end);
}

bool removeNeedlessInvoke(Block* block) {
  Instruction* invoke = block->terminator();
  if (!invoke->is(Opcode::Invoke)) return false;
  const Instruction* pad = invoke->successor(1)->firstNonPhi();
  const Instruction* next = pad->next();
  while (isLifetimeMarker(builtinOf(next))) next = next->next();
  const bool onlyResumes = pad->operandCount() == 0 && next->is(Opcode::Resume) && next->operand(0) == pad;
  if (!onlyResumes && (effectsOf(invoke) & effect::MayUnwind) != 0) return false;
  replaceInvokeWithCall(invoke);
  return true;
}

} // namespace miniopt
