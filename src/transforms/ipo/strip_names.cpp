// strip-nondebug: removes the names that nothing outside the module needs. strip: also debug information.
//
//   define internal i32 @twice(i32 %x) {   =>   define internal i32 @0(i32 %0) {
//
// An internal global keeps its name if assembly or the linker may look for it.
#include "analysis/global_uses.h"
#include "ir/debug_stripping.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

/// The numbers are those that later messages and dumps show.
void stripLocalNames(Function& function) {
  uint32_t number = 0;
  const auto strip = [&](LocalValue* value) {
    if (value->hasName()) function.setName(value, "");
    value->setNumber(number++);
  };
  for (Argument* argument : function.arguments()) strip(argument);
  for (Block* block : function.blocks()) {
    strip(block);
    for (Instruction* instruction : block->instructions())
      if (!instruction->type()->isVoid()) strip(instruction);
  }
  function.setNextNumber(number);
}

void stripGlobalNames(Module& module) {
  UsesByName byName(module);
  for (const Function* function : module.functions()) byName.addBody(*function);
  const HashSet<const Global*> markedUsed = globalsMarkedUsed(module);
  uint32_t number = 0;
  module.forEachGlobal([&](Global* global) {
    const bool mayBeLookedFor = markedUsed.contains(global) || global->comdat || byName.mayBeReached(global);
    if (global->isLocal() && !mayBeLookedFor) module.rename(global, "");
    if (global->name().empty()) global->number = number++;
  });
}

} // namespace

void runStripNames(Module& module, ModuleContext&) {
  for (Function* function : module.definitions()) stripLocalNames(*function);
  stripGlobalNames(module);
  size_t number = 0;
  for (Type* type : module.namedStructs) module.context().renameStruct(type, fmt::format("%{}", number++));
}

void runStrip(Module& module, ModuleContext& context) {
  stripDebugInfo(module);
  runStripNames(module, context);
}

} // namespace miniopt
