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

void forEachAttachedGlobal(const Global* holder, FunctionRef<void(Global*)> visit) {
  for (const Attachment& attachment : holder->attachments)
    for (const MetadataField& field : attachment.node->fields)
      if (field.constant()) forEachGlobalIn(field.constant(), visit);
}

HashSet<const Global*> globalsMarkedUsed(const Module& module) {
  HashSet<const Global*> marked;
  for (const std::string_view list : {"llvm.used", "llvm.compiler.used"})
    if (Global* holder = module.findGlobal(list))
      forEachMention(holder, [&](const Global* global, Use*) { marked.insert(global); });
  return marked;
}

bool hasChosenSection(const Variable* variable) {
  const auto namesSection = [](const Attribute& attribute) { return attribute.key.ends_with("-section"); };
  return !variable->section.empty() || std::ranges::any_of(variable->attributes.items(), namesSection);
}

const Comdat* groupOf(const Global* global) {
  while (const auto* alias = global->as<Alias>()) {
    global = nullptr;
    forEachGlobalIn(alias->target, [&](const Global* named) { global = global ? global : named; });
    if (!global) return nullptr;
  }
  return global->comdat;
}

GlobalUses::GlobalUses(const Module& module) : byName_(module) {
  Grouped<Mention>::Entries entries;
  module.forEachGlobal([&](Global* holder) {
    if (byName_.isInAssembly(holder)) entries.emplace_back(holder->id(), Mention{holder, nullptr});
    forEachMention(holder, [&](const Global* global, Use* use) {
      entries.emplace_back(global->id(), Mention{holder, use});
    });
  });
  mentions_ = {module.globalIdLimit(), entries};
}

bool GlobalUses::isOnlyCalled(const Function* function) const {
  if (!function->isLocal() || byName_.mayBeCalledByBackEnd(function)) return false;
  return std::ranges::all_of(of(function), [&](const Mention& mention) {
    const Instruction* user = mention.use ? mention.use->user() : nullptr;
    return user && user->isCall() && mention.use->operandIndex() == 0 && user->directCallee() == function;
  });
}

} // namespace miniopt
