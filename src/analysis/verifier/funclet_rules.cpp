// The pads of Windows exception handling form a tree: the first operand of each is its parent, or `none`.
#include "analysis/verifier/rules.h"
#include "ir/names.h"

namespace miniopt {
namespace {

bool isFuncletPad(const Value* value) { return value->is(Opcode::CatchPad) || value->is(Opcode::CleanupPad); }

/// Null if it unwinds to the caller.
const Block* unwindDestination(const Instruction* from) {
  return from->hasFlag(flag::UnwindsToCaller) ? nullptr : from->successor(from->successorCount() - 1);
}

void checkParent(const Instruction* instruction, bool fits, std::string_view wanted) {
  if (!fits)
    throw errorAt(instruction->offset(), "'{}' must name {}", info(instruction->opcode()).name, wanted);
}

void checkHandlers(const Instruction* dispatch) {
  const unsigned count = dispatch->successorCount() - (unwindDestination(dispatch) ? 1 : 0);
  if (count == 0) throw errorAt(dispatch->offset(), "a catchswitch needs a handler");
  for (unsigned index = 0; index < count; ++index) {
    const Instruction* pad = dispatch->successor(index)->firstNonPhi();
    if (!pad->is(Opcode::CatchPad) || pad->operand(0) != dispatch)
      throw errorAt(dispatch->offset(), "the handler '{}' must start with a catchpad of this catchswitch",
                    nameOf(pad->block()));
  }
}

void checkReturnsAgree(const Instruction* pad) {
  const Instruction* first = nullptr;
  for (const Instruction* user : pad->users()) {
    if (!user->is(Opcode::CleanupRet)) continue;
    if (first && unwindDestination(first) != unwindDestination(user))
      throw errorAt(pad->offset(), "every cleanupret of a cleanuppad must unwind to the same place");
    first = user;
  }
}

/// The innermost pad that an exception leaves on this edge. Null, or `none`, outside all pads.
const Value* padLeftBy(const Instruction* from) {
  if (from->is(Opcode::Invoke)) return bundleOperand(from, "funclet");
  return from->is(Opcode::CleanupRet) ? from->operand(0) : from;
}

bool isPad(const Value* value) { return value && (isFuncletPad(value) || value->is(Opcode::CatchSwitch)); }

} // namespace

void checkUnwindEdge(const Instruction* from) {
  const Block* destination = unwindDestination(from);
  if (!destination) return;
  const Instruction* target = destination->firstNonPhi();
  if (target->is(Opcode::LandingPad) && from->is(Opcode::Invoke)) return;
  if (target->is(Opcode::LandingPad) || target->is(Opcode::CatchPad))
    throw errorAt(from->offset(), "'{}' cannot unwind to a {}", info(from->opcode()).name,
                  info(target->opcode()).name);
  // The markers of structured exception handling stand in a funclet without naming it.
  if (from->callsIntrinsic()) return;

  const Value* parent = target->operand(0);
  const Value* pad = padLeftBy(from);
  // Unreachable pads may form a circle.
  for (uint32_t steps = from->function()->blockIdLimit(); steps != 0; --steps) {
    if (!isPad(pad) || pad == parent || pad == target) break;
    pad = pad->as<Instruction>()->operand(0);
  }
  const bool arrives = isPad(pad) ? pad == parent : !isPad(parent);
  if (!arrives)
    throw errorAt(from->offset(), "an exception can go from here only to a pad beside or around this one")
        .note(target->offset(), "it goes to this pad");
}

void checkFuncletRules(const Instruction* instruction) {
  const Value* parent = instruction->operand(0);
  switch (instruction->opcode()) {
  case Opcode::CatchPad: return checkParent(instruction, parent->is(Opcode::CatchSwitch), "a catchswitch");
  case Opcode::CatchRet: return checkParent(instruction, parent->is(Opcode::CatchPad), "a catchpad");
  case Opcode::CleanupRet:
    checkParent(instruction, parent->is(Opcode::CleanupPad), "a cleanuppad");
    return checkUnwindEdge(instruction);
  default: break;
  }
  checkParent(instruction, isFuncletPad(parent) || isZero(parent), "a catchpad, a cleanuppad or 'none'");
  if (instruction->is(Opcode::CleanupPad)) return checkReturnsAgree(instruction);
  checkHandlers(instruction);
  checkUnwindEdge(instruction);
}

} // namespace miniopt
