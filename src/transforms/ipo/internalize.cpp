// internalize: declares that the module is the whole program, of which only `main` is seen from outside.
//
//   define i32 @helper() { ... }   =>   define internal i32 @helper() { ... }
//
// A module without `main` is left alone. So is whatever assembly, the linker, the back end or the C and C++
// libraries may find by name or section, such as a definition of `memcpy` or of `operator new`, and whatever
// `llvm.used` lists.
#include "analysis/global_uses.h"
#include "support/text.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

/// The libraries call a program's own version of these in place of theirs.
bool replacesLibraryFunction(const Function* function) {
  const std::string_view name = function->name();
  // `operator new` and `operator delete`, in the Itanium and Microsoft manglings.
  if (isOneOf(name.substr(0, 4), "_Znw _Zna _Zdl _Zda ??2@ ??3@ ??_U ??_V")) return true;
  if (isOneOf(name, "aligned_alloc posix_memalign memalign valloc pvalloc malloc_usable_size")) return true;
  const Builtin builtin = identifyBuiltin(name, function->valueType());
  return builtin != Builtin::None && builtin != Builtin::Abs;
}

bool mustStayVisible(const Global* global, const UsesByName& byName) {
  if (global->isDeclaration() || global->linkage == Linkage::AvailableExternally ||
      global->linkage == Linkage::Appending)
    return true;
  const std::string_view name = global->name();
  if (name == "main" || name == "_start" || name.starts_with("llvm.") || byName.isInAssembly(global))
    return true;
  // Such names belong to the runtime, as `__udivdi3` and `__stack_chk_guard` do.
  if (name.starts_with("__") && !global->isLocal()) return true;
  if (const auto* function = global->as<Function>())
    return replacesLibraryFunction(function) || byName.mayBeCalledByBackEnd(function);
  // It may be an entry of a table that the linker gathers, such as `.init_array`.
  const auto* variable = global->as<Variable>();
  return variable && hasChosenSection(variable);
}

/// These attributes name a function that the back end is to call.
void addHooks(AttributeSet attributes, UsesByName& byName) {
  for (const Attribute& attribute : attributes.items())
    if (isOneOf(attribute.key, "trap-func-name probe-stack") ||
        attribute.key.starts_with("instrument-function-"))
      byName.addAssembly(attribute.text);
}

/// Attributes, and assembly in a body, may name a visible global without listing it as an operand.
void addNamesIn(const Function& function, UsesByName& byName) {
  addHooks(function.attributes(), byName);
  forEachInstruction(function, [&](const Instruction* call) {
    if (!call->isCall()) return;
    addHooks(call->signature().function, byName);
    if (const CompoundKey* assembly = keyOf(call->callee(), ValueKind::InlineAsm))
      byName.addAssembly(assembly->text);
  });
}

/// A flag of the module, `!{how to merge, name, value}`, may name the variable that stack protection reads.
void addStackGuard(const Module& module, UsesByName& byName) {
  if (const NamedMetadata* flags = module.findNamedMetadata("llvm.module.flags"))
    for (const MetadataNode* flag : flags->nodes)
      if (flag->fields.size() == 3 && flag->fields[1].text() == "stack-protector-guard-symbol")
        byName.addAssembly(flag->fields[2].text());
}

} // namespace

Change runInternalize(Module& module, PassContext& context) {
  const Global* main = module.findGlobal("main");
  if (!main || main->isDeclaration()) {
    context.warn("nothing is made internal, since the module does not define 'main'");
    return Change::None;
  }
  module.isWholeProgram = true;
  UsesByName byName(module);
  for (const Function* function : module.functions()) addNamesIn(*function, byName);
  addStackGuard(module, byName);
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
    global->visibility = global->dllStorage = {};
    ++count;
  });
  count +=
      std::erase_if(module.comdats, [&](const Comdat* comdat) { return !visibleGroups.contains(comdat); });
  return changedIf(context.counted("symbols made internal", count) != 0);
}

} // namespace miniopt
