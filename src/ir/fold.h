// Evaluates operations on constants. Each function returns null when it cannot give a plain result:
// it never builds a constant expression, and it leaves a division by zero to happen at run time.
#pragma once

#include "ir/instruction.h"
#include "support/function_ref.h"

namespace miniopt {

/// Whether the address lies in a global that cannot be at address 0.
bool isNeverNull(const Constant* address);

Constant* foldBinary(Opcode opcode, Constant* left, Constant* right);
Constant* foldCompare(Predicate predicate, Constant* left, Constant* right);
Constant* foldCast(Opcode opcode, Constant* operand, Type* to);

/// What the instruction gives for these operands, which stand in for its own.
Constant* foldInstruction(const Instruction* instruction, std::span<Constant* const> operands);
/// The same, where `constantFor` gives the constant for each other operand, or null.
Constant* foldKnowing(const Instruction* instruction, FunctionRef<Constant*(const Value*)> constantFor);
/// Null unless all its operands are constants.
Constant* foldInstruction(const Instruction* instruction);

} // namespace miniopt
