// What an instruction does besides giving a result. Every pass asks here.
#pragma once

#include "ir/instruction.h"

namespace miniopt {

Effects effectsOf(const Instruction* instruction);
MemoryEffects memoryEffectsOfCall(const Instruction* call);

inline bool mayRead(const Instruction* instruction) { return (effectsOf(instruction) & effect::Reads) != 0; }
inline bool mayWrite(const Instruction* instruction) {
  return (effectsOf(instruction) & effect::Writes) != 0;
}

/// Nothing would be lost if this instruction, given that it is unused, were erased.
bool isRemovable(const Instruction* instruction);
inline bool isDead(const Instruction* instruction) {
  return instruction->isUnused() && isRemovable(instruction);
}

} // namespace miniopt
