// internalize: declares that the module is the whole program, of which only `main` is seen from outside.
//
//   define i32 @helper() { ... }   =>   define internal i32 @helper() { ... }
//
//   1. Find the comdats with a member that must stay visible. Their other members stay as they are, too.
//   2. Make every other definition internal, and take it out of its comdat.
//   3. Erase the comdats that have no members left.
//
// A module without `main` is left alone. So is whatever assembly, the linker, the back end or the C and C++
// libraries may find by name or section, such as a definition of `memcpy` or of `operator new`, and whatever
// is exported or listed in `llvm.used`.
#include "analysis/global_uses.h"
#include "support/text.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

/// The libraries call a program's own version of these in place of theirs.
bool replacesLibraryFunction(const Global* global) {
  const std::string_view name = global->name();
  // `operator new` and `operator delete`, in the Itanium and Microsoft manglings.
  constexpr size_t PrefixLength = 4;
  if (isOneOf(name.substr(0, PrefixLength), "_Znw _Zna _Zdl _Zda ??2@ ??3@ ??_U ??_V")) return true;
  if (isOneOf(name, "aligned_alloc posix_memalign memalign valloc pvalloc malloc_usable_size")) return true;
  // The type of an alias need not be that of its function.
  if (global->is<Alias>()) return findBuiltin(name) != nullptr;
  const Builtin builtin = identifyBuiltin(name, global->valueType());
  // Many programs define their own `abs`. Nothing calls it behind their back: compilers turn an absolute
  // value into instructions, also in the libraries.
  if (builtin == Builtin::Abs) return false;
  return builtin != Builtin::None;
}

/// C leaves these names to the runtime, which may look for them: `_start`, `__udivdi3`, `_Unwind_Resume`.
bool isReserved(std::string_view name) {
  const bool isMangled = name.starts_with("_Z") || name.starts_with("_R");
  return name.starts_with('_') && !isMangled;
}

bool mustStayVisible(const Global* global, const UsesByName& byName) {
  // Its definition is elsewhere, or is joined with others by the linker.
  if (global->isDeclaration() || isAnyOf(global->linkage, Linkage::AvailableExternally, Linkage::Appending))
    return true;
  const std::string_view name = global->name();
  if (name == "main" || name.starts_with("llvm.") || byName.mayBeReached(global)) return true;
  if (isReserved(name) && !global->isLocal()) return true;
  // Another part of the program, or whoever loads it, looks these up.
  if (!global->dllStorage.empty() || contains(global->otherText, "partition")) return true;
  const auto* variable = global->as<Variable>();
  return variable ? variable->externallyInitialized : replacesLibraryFunction(global);
}

using Groups = HashSet<const Comdat*>;
using GlobalTest = FunctionRef<bool(const Global*)>;

Groups findVisibleGroups(const Module& module, GlobalTest staysVisible) {
  Groups groups;
  module.forEachGlobal([&](const Global* global) {
    const Comdat* group = groupOf(global);
    if (group && staysVisible(global)) groups.insert(group);
  });
  return groups;
}

/// Returns how many were not internal before.
size_t makeInternal(Module& module, GlobalTest staysVisible, const Groups& visibleGroups) {
  size_t count = 0;
  module.forEachGlobal([&](Global* global) {
    if (staysVisible(global) || visibleGroups.contains(groupOf(global))) return;
    global->comdat = nullptr;
    if (global->isLocal()) return;
    global->linkage = Linkage::Internal;
    global->visibility = {};
    ++count;
  });
  return count;
}

} // namespace

void runInternalize(Module& module, ModuleContext& context) {
  const Global* main = module.findGlobal("main");
  if (!main || main->isDeclaration()) {
    context.warn("nothing is made internal, since the module does not define 'main'");
    return;
  }
  UsesByName byName(module);
  for (const Function* function : module.functions()) byName.addBody(*function);
  // Assembly may call `main` again.
  context.facts.isWholeProgram = !byName.isNamed(main);
  const HashSet<const Global*> markedUsed = globalsMarkedUsed(module);
  const auto staysVisible = [&](const Global* global) {
    return markedUsed.contains(global) || mustStayVisible(global, byName);
  };
  const Groups visibleGroups = findVisibleGroups(module, staysVisible);
  const size_t globals = makeInternal(module, staysVisible, visibleGroups);
  const size_t groups =
      std::erase_if(module.comdats, [&](const Comdat* comdat) { return !visibleGroups.contains(comdat); });
  context.count("symbols made internal", globals + groups);
}

} // namespace miniopt
