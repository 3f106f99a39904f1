// instnamer: gives every numbered value a name, so that the text can be edited without renumbering.
//
//   %3 = add i32 %0, 1   =>   %i = add i32 %arg, 1
//
// It gives all values of a kind the same name, and the printer makes the names unique.
#include "transforms/pass.h"

namespace miniopt {
namespace {

/// LLVM 22 reads an older `llvm.coro.end` as a call without a result, and then refuses its name.
bool losesItsResult(const Instruction* instruction) {
  return instruction->callsIntrinsic() &&
         instruction->callee()->as<Function>()->name().starts_with("llvm.coro.end");
}

} // namespace

void runInstNamer(Function& function, FunctionContext&) {
  const auto name = [&](LocalValue* value, std::string_view stem) {
    if (value->hasName() || value->type()->isVoid()) return;
    function.setName(value, stem);
  };
  for (Argument* argument : function.arguments()) name(argument, "arg");
  for (Block* block : function.blocks()) {
    name(block, "bb");
    for (Instruction* instruction : block->instructions()) {
      if (!losesItsResult(instruction)) name(instruction, "i");
    }
  }
}

} // namespace miniopt
