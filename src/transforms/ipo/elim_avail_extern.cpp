// elim-avail-extern: drops the bodies that were only lent for inlining.
//
//   define available_externally i32 @f() { ... }   =>   declare i32 @f()
//
// The back end emits no code for them, so all further work on them would be wasted. Variables keep their
// initializers, from which loads may still be folded.
#include "analysis/global_uses.h"
#include "transforms/pass.h"

namespace miniopt {

void runElimAvailExtern(Module& module, ModuleContext& context) {
  HashSet<const Global*> aliased;
  module.forEachGlobal([&](Global* holder) {
    if (holder->is<Alias>())
      forEachMention(holder, [&](const Global* target, Use*) { aliased.insert(target); });
  });
  for (Function* function : module.definitions()) {
    if (function->linkage != Linkage::AvailableExternally) continue;
    // An alias and a `blockaddress` each need a definition.
    if (aliased.contains(function) || !function->addressedBlocks().empty()) continue;
    function->deleteBody();
    function->linkage = Linkage::External;
    function->personality = nullptr;
    function->prefixData = nullptr;
    function->prologueData = nullptr;
    function->attachments.clear();
    context.done(function, "the body of {} is dropped, since another module defines it", function);
    context.count("bodies dropped");
  }
}

} // namespace miniopt
