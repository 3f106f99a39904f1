#include "api/placing.h"

#include "api/questions.h"
#include "ir/builder.h"
#include "ir/names.h"

namespace miniopt::api {

Place::Place(const View& view, miniopt_value handle, Opcode opcode) {
  Value* value = view.value(handle);
  before = value->as<Instruction>();
  block = before ? before->block() : value->as<Block>();
  if (!block) throw View::wrongKind("a block or an instruction to stand before", value);

  if (opcode == Opcode::Phi) {
    if (!before || !isPhi(before)) before = block->firstNonPhi();
  } else if (before && isPhi(before)) {
    throw misuse("only a phi can stand before the phi {}", describe(before));
  } else if (!before && terminatorOf(block)) {
    throw misuse("the block '{}' ends in '{}' already; insert before that, or start another block",
                 nameOf(block), info(block->terminator()->opcode()).name);
  } else if (before && isTerminator(opcode) && !before->isTerminator()) {
    throw misuse("'{}' ends a block, so it cannot stand before {}", info(opcode).name, describe(before));
  }
}

void Place::insert(Instruction* instruction) const {
  // As LLVM has it, these two belong to no line.
  const bool takesLocation = !instruction->isAnyOf(Opcode::Phi, Opcode::Alloca);
  if (before && takesLocation)
    IRBuilder(before).insert(instruction);
  else
    move(instruction);
}

void Place::move(Instruction* instruction) const {
  if (before)
    instruction->moveBefore(before);
  else
    instruction->moveToEnd(block);
}

void checkOrUndo(const Instruction* instruction, FunctionRef<void()> undo) {
  try {
    if (instruction->hasFlag(flag::MustTail) && !instruction->next())
      throw errorAt(NoOffset, "a 'musttail' call must be followed by 'ret'");
    checkInstruction(instruction, Scrutiny::Changed);
  } catch (const Diagnostic&) {
    undo();
    throw;
  }
}

} // namespace miniopt::api
