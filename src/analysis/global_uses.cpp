// Answers where each global is mentioned, from one walk over all initializers and all operands that are
// globals.
#include "analysis/global_uses.h"

#include "ir/constant_rewriter.h"

#include <algorithm>

namespace miniopt {

void forEachMention(Global* holder, FunctionRef<void(Global*, Use*)> visit) {
  forEachHeldConstant(holder, [&](Constant* held) {
    forEachGlobalIn(held, [&](Global* global) { visit(global, nullptr); });
  });
  if (const auto* function = holder->as<Function>())
    for (const auto& [global, use] : function->globalOperands()) visit(global, use);
}

HashSet<const Global*> globalsMarkedUsed(const Module& module) {
  HashSet<const Global*> marked;
  for (const std::string_view list : {"llvm.used", "llvm.compiler.used"})
    if (Global* holder = module.findGlobal(list))
      forEachMention(holder, [&](const Global* global, Use*) { marked.insert(global); });
  return marked;
}

bool mayBeDropped(const Global* global) {
  // Debug records become calls of these when they are printed.
  if (global->isDeclaration()) return !global->name().starts_with("llvm.dbg.");
  // Any other module that needs one of these has a copy of its own.
  return global->isLocal() ||
         isAnyOf(global->linkage, Linkage::LinkOnce, Linkage::LinkOnceOdr, Linkage::AvailableExternally);
}

const Comdat* groupOf(const Global* global) {
  while (const auto* alias = global->as<Alias>()) {
    // The target may be an expression, such as an offset into a variable.
    const Global* firstNamed = nullptr;
    forEachGlobalIn(alias->target, [&](const Global* named) {
      if (!firstNamed) firstNamed = named;
    });
    if (!firstNamed) return nullptr;
    global = firstNamed;
  }
  return global->comdat;
}

bool namesLocalOfOtherGroup(Constant* constant, const Comdat* own) {
  bool isFound = false;
  forEachGlobalIn(constant,
                  [&](const Global* global) { isFound |= isLocalToGroup(global) && groupOf(global) != own; });
  return isFound;
}

GlobalUses::GlobalUses(const Module& module) {
  const UsesByName byName(module);
  Grouped<Mention>::Entries entries;
  module.forEachGlobal([&](Global* holder) {
    if (byName.mayBeReached(holder)) entries.emplace_back(holder->id(), Mention{holder, nullptr});
    forEachMention(holder, [&](const Global* global, Use* use) {
      entries.emplace_back(global->id(), Mention{holder, use});
    });
  });
  mentions_ = {module.globalIdLimit(), entries};
}

bool GlobalUses::isOnlyCalled(const Function* function) const {
  if (!function->isLocal()) return false;
  return std::ranges::all_of(of(function), [&](const Mention& mention) {
    if (!mention.use) return false;
    const Instruction* user = mention.use->user();
    const bool isCallee = user->isCall() && mention.use->operandIndex() == 0;
    return isCallee && user->directCallee() == function;
  });
}

} // namespace miniopt
