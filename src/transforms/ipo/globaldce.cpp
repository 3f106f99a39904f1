// globaldce: removes the functions and variables that nothing visible from outside can reach.
//
//   define internal void @unused() { ... }   =>   define i32 @main() { ... }
//   define i32 @main() { ... }
//
// The members of a comdat stay or go together. Whatever assembly, the back end or the linker may reach
// stays.
#include "analysis/global_uses.h"
#include "support/hash_map.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

bool mayBeDropped(const Global* global) {
  // Debug records become calls of these when they are printed.
  if (global->isDeclaration()) return !global->name().starts_with("llvm.dbg.");
  const Linkage linkage = global->linkage;
  return global->isLocal() || linkage == Linkage::LinkOnce || linkage == Linkage::LinkOnceOdr ||
         linkage == Linkage::AvailableExternally;
}

} // namespace

void runGlobalDce(Module& module, ModuleContext& context) {
  const UsesByName byName(module);
  HashMap<const Comdat*, std::vector<Global*>> groups;
  std::vector<uint8_t> isLive(module.globalIdLimit());
  std::vector<Global*> pending;
  const auto keep = [&](Global* global) {
    if (!std::exchange(isLive[global->id()], true)) pending.push_back(global);
  };
  module.forEachGlobal([&](Global* global) {
    if (const Comdat* group = groupOf(global)) groups[group].push_back(global);
    if (!mayBeDropped(global) || byName.mayBeReached(global)) keep(global);
  });
  while (!pending.empty()) {
    Global* global = pending.back();
    pending.pop_back();
    forEachMention(global, [&](Global* mentioned, Use*) { keep(mentioned); });
    if (global->comdat) std::ranges::for_each(std::exchange(groups[global->comdat], {}), keep);
  }

  size_t removed = 0;
  module.eraseGlobalsIf([&](const Global* global) {
    if (isLive[global->id()]) return false;
    if (!global->isDeclaration()) context.done(global, "{} is removed, since nothing uses it", global);
    ++removed;
    return true;
  });
  std::erase_if(module.comdats, [&](const Comdat* comdat) { return !lookup(groups, comdat).empty(); });
  context.count("globals removed", removed);
}

} // namespace miniopt
