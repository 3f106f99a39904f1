// internalize: declares that the module is the whole program, of which only `main` is seen from outside.
//
//   define i32 @helper() { ... }   =>   define internal i32 @helper() { ... }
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
  if (isOneOf(name.substr(0, 4), "_Znw _Zna _Zdl _Zda ??2@ ??3@ ??_U ??_V")) return true;
  if (isOneOf(name, "aligned_alloc posix_memalign memalign valloc pvalloc malloc_usable_size")) return true;
  // The type of an alias need not be that of its function.
  if (global->is<Alias>()) return findBuiltin(name) != nullptr;
  const Builtin builtin = identifyBuiltin(name, global->valueType());
  return builtin != Builtin::None && builtin != Builtin::Abs;
}

/// C leaves these names to the runtime, which may look for them: `_start`, `__udivdi3`, `_Unwind_Resume`.
bool isReserved(std::string_view name) {
  const bool isMangled = name.starts_with("_Z") || name.starts_with("_R");
  return name.starts_with('_') && !isMangled;
}

bool mustStayVisible(const Global* global, const UsesByName& byName) {
  if (global->isDeclaration() || global->linkage == Linkage::AvailableExternally ||
      global->linkage == Linkage::Appending)
    return true;
  const std::string_view name = global->name();
  if (name == "main" || name.starts_with("llvm.") || byName.mayBeReached(global)) return true;
  if (isReserved(name) && !global->isLocal()) return true;
  // Another part of the program, or whoever loads it, looks these up.
  if (!global->dllStorage.empty() || contains(global->otherText, "partition")) return true;
  const auto* variable = global->as<Variable>();
  return variable ? variable->externallyInitialized : replacesLibraryFunction(global);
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
  HashSet<const Comdat*> visibleGroups;
  module.forEachGlobal([&](const Global* global) {
    if (groupOf(global) && staysVisible(global)) visibleGroups.insert(groupOf(global));
  });
  size_t count = 0;
  module.forEachGlobal([&](Global* global) {
    if (staysVisible(global) || visibleGroups.contains(groupOf(global))) return;
    global->comdat = nullptr;
    if (global->isLocal()) return;
    global->linkage = Linkage::Internal;
    global->visibility = {};
    ++count;
  });
  count +=
      std::erase_if(module.comdats, [&](const Comdat* comdat) { return !visibleGroups.contains(comdat); });
  context.count("symbols made internal", count);
}

} // namespace miniopt
