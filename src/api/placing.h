// Where a caller may put an instruction, and the check of what it has made.
#pragma once

#include "analysis/verifier/checks.h"
#include "api/view.h"

namespace miniopt::api {

struct Place {
  /// From the handle of an instruction or block. Throws Misuse if the opcode cannot stand there.
  Place(const View& view, miniopt_value handle, Opcode opcode);

  Function& function() const { return *block->function(); }
  /// A new instruction also takes the line and the debug location of the one that it is put before.
  void insert(Instruction* instruction) const;
  void move(Instruction* instruction) const;

  Block* block = nullptr;
  /// Null for the end.
  Instruction* before = nullptr;
};

/// If the instruction's types or flags are wrong, calls `undo` and throws the Diagnostic.
void checkOrUndo(const Instruction* instruction, FunctionRef<void()> undo);

} // namespace miniopt::api
