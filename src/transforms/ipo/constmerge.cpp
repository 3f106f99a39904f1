// constmerge: keeps one of several internal constants with the same contents.
//
//   @a = private unnamed_addr constant i32 7   =>   @a = private unnamed_addr constant i32 7
//   @b = private unnamed_addr constant i32 7
//
//   1. Look each constant up by its contents, type and alignment. The first of a kind stays.
//   2. Rewrite every mention of the others, and erase them.
//
// Both must be `unnamed_addr`, since otherwise a program may compare their addresses.
#include "analysis/global_uses.h"
#include "ir/constant_rewriter.h"
#include "ir/module.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

/// Only its contents matter: not its address, its comdat, or metadata such as `!type`.
bool isJustContents(const Variable* variable) {
  if (!variable->isConstant || !variable->isLocal() || !variable->definiteInitializer()) return false;
  if (variable->unnamedAddress != UnnamedAddress::Yes || !variable->threadLocal.empty()) return false;
  if (variable->comdat) return false;
  return std::ranges::all_of(variable->attachments,
                             [](const Attachment& attachment) { return attachment.name == "dbg"; });
}

/// The initializer, the type of the address, the alignment, and the rest of the definition's text.
using Kind = std::tuple<const Constant*, const Type*, uint64_t, std::string_view>;
using Replacements = HashMap<const Constant*, Constant*>;

Replacements findDuplicates(const Module& module, ModuleContext& context) {
  const UsesByName byName(module);
  const HashSet<const Global*> pinned = globalsMarkedUsed(module);

  HashMap<Kind, Variable*> firstOfKind;
  Replacements replacements;
  for (Variable* variable : module.variables()) {
    if (!isJustContents(variable) || pinned.contains(variable) || byName.mayBeReached(variable)) continue;
    const auto [entry, isNew] = firstOfKind.try_emplace(
        {variable->initializer, variable->spelledType(), variable->alignment, variable->otherText}, variable);
    if (isNew) continue;
    context.done(variable, "{} is the same as {}", variable, entry->second);
    replacements[variable] = entry->second;
  }
  return replacements;
}

} // namespace

void runConstMerge(Module& module, ModuleContext& context) {
  const Replacements replacements = findDuplicates(module, context);
  if (replacements.empty()) return;
  ConstantRewriter::rewriteModule(module, context.options.threads, [&](Constant* constant) {
    return replacements.contains(constant) ? replacements.at(constant) : constant;
  });
  module.eraseGlobalsIf([&](const Global* global) { return replacements.contains(global); });
  context.count("constants merged", replacements.size());
}

} // namespace miniopt
