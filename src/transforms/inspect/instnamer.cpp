// instnamer: gives every numbered value a name, so that the text can be edited without renumbering.
//
//   %3 = add i32 %0, 1   =>   %i = add i32 %arg, 1
#include "transforms/pass.h"

namespace miniopt {

Change runInstNamer(Function& function, PassContext&) {
  bool changed = false;
  const auto name = [&](LocalValue* value, std::string_view stem) {
    if (value->hasName() || value->type()->isVoid()) return;
    function.setName(value, stem);
    changed = true;
  };
  for (Argument* argument : function.arguments()) name(argument, "arg");
  for (Block* block : function.blocks()) {
    name(block, "bb");
    for (Instruction* instruction : block->instructions()) name(instruction, "i");
  }
  return changedIf(changed);
}

} // namespace miniopt
