// What an instruction does besides giving a result. Every pass asks here.
#pragma once

#include "ir/instruction.h"

namespace miniopt {

/// For a `call` or an `invoke`.
Effects effectsOfCall(const Instruction* call);
MemoryEffects memoryEffectsOfCall(const Instruction* call);
bool divisionMayTrap(const Instruction* division);

/// Inline, since most passes ask it of every instruction.
inline Effects effectsOf(const Instruction* instruction) {
  using namespace effect;
  const Effects usual = info(instruction->opcode()).effects;
  if (usual == 0) return 0;
  if (instruction->is(Opcode::Call) || instruction->is(Opcode::Invoke)) return effectsOfCall(instruction);
  if (isDivision(instruction->opcode())) return divisionMayTrap(instruction) ? MayTrap : 0;
  // Counting these as both a read and a write keeps their number and their order.
  if (instruction->hasFlag(flag::Volatile)) return usual | Reads | Writes | MayNotReturn;
  if (instruction->hasFlag(flag::Atomic)) return usual | Reads | Writes;
  return usual;
}

inline bool mayRead(const Instruction* instruction) { return mayRead(effectsOf(instruction)); }
inline bool mayWrite(const Instruction* instruction) { return mayWrite(effectsOf(instruction)); }
inline bool mayTouchMemory(const Instruction* instruction) { return mayTouchMemory(effectsOf(instruction)); }
inline bool mayUnwind(const Instruction* instruction) { return mayUnwind(effectsOf(instruction)); }
inline bool alwaysContinues(const Instruction* instruction) {
  return alwaysContinues(effectsOf(instruction));
}
/// It only computes its result from its operands, and may stand anywhere.
inline bool isPure(const Instruction* instruction) { return effectsOf(instruction) == 0; }
/// The same, except that some operands may be undefined behaviour, as in a division.
inline bool isPureButMayTrap(const Instruction* instruction) {
  return (effectsOf(instruction) & ~effect::MayTrap) == 0;
}
/// Two such calls with the same arguments give the same result, if memory has not changed between them.
inline bool isReadingCall(const Instruction* instruction) {
  return instruction->is(Opcode::Call) && !instruction->type()->isVoid() &&
         (effectsOf(instruction) & (effect::ReadWrite | effect::Pinned)) == effect::Reads;
}

/// The callee keeps no copy of this pointer argument, and does not return it.
bool keepsNoCopy(const Instruction* call, unsigned argument);
/// `effect::Reads` and `effect::Writes`: what the callee may do through this pointer argument.
Effects accessThrough(const Instruction* call, unsigned argument);

/// As with `setjmp`, which adds edges that the CFG does not show.
bool isReturnsTwiceCall(const Instruction* instruction);
bool callsReturnsTwice(const Function& function);
/// As with `llvm.returnaddress`, whose result depends on which function it stands in.
bool inspectsFrame(const Instruction* instruction);

/// Nothing would be lost if this instruction, given that it is unused, were erased.
bool isRemovable(const Instruction* instruction);
inline bool isDead(const Instruction* instruction) {
  return instruction->isUnused() && isRemovable(instruction);
}

} // namespace miniopt
