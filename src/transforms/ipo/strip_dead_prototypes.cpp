// strip-dead-prototypes: removes the declarations that nothing mentions. Unlike globaldce, it keeps every
// definition.
//
//   declare i32 @never_called()   =>   (nothing)
#include "analysis/global_uses.h"
#include "transforms/pass.h"

namespace miniopt {

void runStripDeadPrototypes(Module& module, ModuleContext& context) {
  const GlobalUses uses(module);
  module.eraseGlobalsIf([&](const Global* global) {
    // Debug records become calls of these when they are printed.
    if (global->name().starts_with("llvm.dbg.")) return false;
    if (!global->isDeclaration() || !uses.of(global).empty()) return false;
    context.count("declarations removed");
    return true;
  });
}

} // namespace miniopt
