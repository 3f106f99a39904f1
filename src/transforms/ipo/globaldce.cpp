// globaldce: removes the functions and variables that nothing visible from outside can reach.
//
//   define internal void @unused() { ... }   =>   define i32 @main() { ... }
//   define i32 @main() { ... }
//
//   1. Mark the globals that must stay even if nothing mentions them.
//   2. Mark whatever a marked global mentions, until nothing is new.
//   3. Erase the rest.
//
// The members of a comdat stay or go together. Whatever assembly, the back end or the linker may reach
// stays.
#include "analysis/global_uses.h"
#include "support/hash_map.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

class Collector {
public:
  explicit Collector(Module& module) : module_(module), isLive_(module.globalIdLimit()) {}

  void markRoots() {
    const UsesByName byName(module_);
    module_.forEachGlobal([&](Global* global) {
      if (const Comdat* group = groupOf(global)) unmarkedGroups_[group].push_back(global);
      if (!mayBeDropped(global) || byName.mayBeReached(global)) mark(global);
    });
  }

  void markMentioned() {
    while (!pending_.empty()) {
      Global* global = pending_.back();
      pending_.pop_back();
      forEachMention(global, [&](Global* mentioned, Use*) { mark(mentioned); });
      if (global->comdat) markGroup(global->comdat);
    }
  }

  void eraseUnmarked(ModuleContext& context) {
    size_t removed = 0;
    module_.eraseGlobalsIf([&](const Global* global) {
      if (isLive_[global->id()]) return false;
      if (!global->isDeclaration()) context.done(global, "{} is removed, since nothing uses it", global);
      ++removed;
      return true;
    });
    std::erase_if(module_.comdats,
                  [&](const Comdat* comdat) { return !lookup(unmarkedGroups_, comdat).empty(); });
    context.count("globals removed", removed);
  }

private:
  void mark(Global* global) {
    if (isLive_[global->id()]) return;
    isLive_[global->id()] = true;
    pending_.push_back(global);
  }

  void markGroup(const Comdat* group) {
    std::vector<Global*>& members = unmarkedGroups_[group];
    for (Global* member : members) mark(member);
    members.clear();
  }

  Module& module_;
  std::vector<uint8_t> isLive_;
  std::vector<Global*> pending_;
  HashMap<const Comdat*, std::vector<Global*>> unmarkedGroups_; ///< A group is emptied once it is marked.
};

} // namespace

void runGlobalDce(Module& module, ModuleContext& context) {
  Collector collector(module);
  collector.markRoots();
  collector.markMentioned();
  collector.eraseUnmarked(context);
}

} // namespace miniopt
