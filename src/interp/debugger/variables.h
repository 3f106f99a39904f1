// What the IR tells of the things in memory: their names in the source, and their types.
#pragma once

#include "ir/module.h"

namespace miniopt::interp {

struct SourceVariable {
  std::string name;
  const Value* address;
  const MetadataNode* type;
};

/// Null without `-g`.
const MetadataNode* declaredTypeOf(const Variable& variable);
/// That of the source for an argument that has only a number, if `-g` tells it. Otherwise that of the IR.
std::string bestNameOf(const Argument* argument, const Instruction* current);

/// Those that `-g` places in memory and that are in scope at the instruction, from the innermost scope out.
std::vector<SourceVariable> variablesAt(const Instruction* instruction);

/// What a pointer points to, judging by how it is made and used. Null if nothing tells.
const Type* guessPointee(const Value* pointer);
/// The same for the pointer that is kept in this slot.
const Type* guessKeptPointee(const Value* slot);

} // namespace miniopt::interp
