// internalize: declares that the module is the whole program, of which only `main` is seen from outside.
//
//   define i32 @helper() { ... }   =>   define internal i32 @helper() { ... }
//
// A module without `main` is left alone. So is a definition of a C library function such as `memcpy` or
// `malloc`, since the back end and the library may call it by name.
#include "analysis/global_uses.h"
#include "ir/module.h"
#include "support/hash_map.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

bool mustStayVisible(const Module& module, const Global* global) {
  if (global->isDeclaration() || global->linkage == Linkage::AvailableExternally ||
      global->linkage == Linkage::Appending)
    return true;
  if (global->name() == "main" || global->name().starts_with("llvm.") || isNamedInAssembly(module, global))
    return true;
  return global->is<Function>() && identifyBuiltin(global->name(), global->valueType()) != Builtin::None &&
         global->name() != "abs";
}

} // namespace

Change runInternalize(Module& module, PassContext& context) {
  const Global* main = module.findGlobal("main");
  if (!main || main->isDeclaration()) {
    context.warn("nothing is made internal, since the module does not define 'main'");
    return Change::None;
  }
  module.isWholeProgram = true;
  HashSet<const Comdat*> visibleGroups;
  module.forEachGlobal([&](const Global* global) {
    if (global->comdat && mustStayVisible(module, global)) visibleGroups.insert(global->comdat);
  });
  size_t count = 0;
  module.forEachGlobal([&](Global* global) {
    if (mustStayVisible(module, global) || visibleGroups.contains(global->comdat)) return;
    global->comdat = nullptr;
    if (global->isLocal()) return;
    global->linkage = Linkage::Internal;
    global->visibility = global->dllStorage = {};
    ++count;
  });
  count +=
      std::erase_if(module.comdats, [&](const Comdat* comdat) { return !visibleGroups.contains(comdat); });
  return changedIf(context.counted("symbols made internal", count) != 0);
}

} // namespace miniopt
