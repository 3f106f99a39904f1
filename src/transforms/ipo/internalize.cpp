// internalize: declares that the module is the whole program, of which only `main` is seen from outside.
//
//   define i32 @helper() { ... }   =>   define internal i32 @helper() { ... }
//
//   1. Find the comdats with a member that must stay visible. Their other members stay as they are, too.
//   2. Make every other definition internal, and take it out of its comdat.
//   3. Erase the comdats that have no members left.
//
// Each `<preserve-gv=NAME>` keeps another name visible, or all that match a pattern such as `api_*`. A module
// with neither `main` nor such a name is left alone. So is whatever assembly, the linker, the back end or the
// C and C++ libraries may find by name or section, such as a definition of `memcpy` or of `operator new`, and
// whatever is exported or listed in `llvm.used`.
#include "analysis/global_uses.h"
#include "support/text.h"
#include "transforms/pass.h"

#include <fnmatch.h>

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

/// The names in `<preserve-gv=...>`.
class PublicNames {
public:
  explicit PublicNames(std::string_view parameters) {
    constexpr std::string_view Key = "preserve-gv=";
    for (const std::string_view word : split(parameters, ';')) {
      if (!word.starts_with(Key)) continue;
      const std::string_view name = word.substr(Key.size());
      names_.insert(name);
      if (name.find_first_of("*?[\\") != std::string_view::npos) patterns_.emplace_back(name);
    }
  }

  bool empty() const { return names_.empty(); }
  bool admitsOnlyMain() const { return names_.size() == names_.count("main"); }
  bool admits(std::string_view name) const {
    return names_.contains(name) || std::ranges::any_of(patterns_, [&](const std::string& pattern) {
             return fnmatch(pattern.c_str(), std::string(name).c_str(), 0) == 0;
           });
  }

private:
  HashSet<std::string_view> names_;
  std::vector<std::string> patterns_;
};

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
  const bool definesMain = main && !main->isDeclaration();
  const PublicNames publicNames(context.parameterText());
  if (!definesMain && publicNames.empty()) {
    context.warn("nothing is made internal, since the module does not define 'main'");
    return;
  }
  UsesByName byName(module);
  for (const Function* function : module.functions()) byName.addBody(*function);
  // Assembly may call `main` again.
  context.facts.isWholeProgram = definesMain && publicNames.admitsOnlyMain() && !byName.isNamed(main);
  const HashSet<const Global*> markedUsed = globalsMarkedUsed(module);
  const auto staysVisible = [&](const Global* global) {
    return markedUsed.contains(global) || publicNames.admits(global->name()) ||
           mustStayVisible(global, byName);
  };
  const Groups visibleGroups = findVisibleGroups(module, staysVisible);
  const size_t globals = makeInternal(module, staysVisible, visibleGroups);
  const size_t groups =
      std::erase_if(module.comdats, [&](const Comdat* comdat) { return !visibleGroups.contains(comdat); });
  context.count("symbols made internal", globals + groups);
}

} // namespace miniopt
