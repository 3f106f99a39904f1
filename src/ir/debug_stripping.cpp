#include "ir/debug_stripping.h"

#include "ir/unnumbered_nodes.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

bool isDebugNode(const MetadataField& field) { return field.node() && field.node()->kind.starts_with("DI"); }

/// One debug node that stays would keep its compile unit alive, which LLVM then finds unlisted.
void stripTuple(MetadataNode* node) {
  if (!node->kind.empty() || node->fields.empty()) return;
  // LLVM takes no null among a loop's properties, nor among those that a follow-up hands to a new loop.
  const bool isLoop = node->fields[0].node() == node || node->tag().starts_with("llvm.loop.");
  if (isLoop)
    node->fields =
        node->fields.first(std::ranges::remove_if(node->fields, isDebugNode).begin() - node->fields.begin());
  else
    std::ranges::replace_if(node->fields, isDebugNode, MetadataField());
}

/// Other names that start with "llvm.dbg." are called like any intrinsic.
bool isRecordIntrinsic(const Global* global) {
  constexpr std::string_view Prefix = "llvm.dbg.";
  return global->is<Function>() && global->name().starts_with(Prefix) &&
         std::ranges::count(DebugRecord::KindNames, global->name().substr(Prefix.size())) != 0;
}

/// Returns whether there was anything to remove.
bool stripBody(const Function& function) {
  bool changed = false;
  forEachInstruction(function, [&](Instruction* instruction) {
    changed |= instruction->location() || !instruction->takeRecords().empty();
    instruction->takeRecords();
    instruction->setLocation(nullptr);
    for (const std::string_view name : {"DIAssignID", "heapallocsite"})
      instruction->setAttachment(name, nullptr);
  });
  return changed;
}

} // namespace

bool stripDebugInfo(Module& module) {
  size_t removed = std::erase_if(module.namedMetadata, [](const NamedMetadata& named) {
    return named.name.starts_with("llvm.dbg.") || named.name == "llvm.gcov";
  });
  for (NamedMetadata& named : module.namedMetadata)
    if (named.name == "llvm.module.flags")
      removed += std::erase_if(named.nodes, [](const MetadataNode* flag) {
        const std::string_view key = flag->fields.size() > 1 ? flag->fields[1].text() : "";
        return key == "Debug Info Version" || key == "Dwarf Version" ||
               isOneOf(key, "CodeView debug-info-assignment-tracking");
      });
  std::erase_if(module.namedMetadata, [&](const NamedMetadata& named) {
    return removed != 0 && named.name == "llvm.module.flags" && named.nodes.empty();
  });
  for (NamedMetadata& named : module.namedMetadata)
    removed +=
        std::erase_if(named.nodes, [](const MetadataNode* node) { return isDebugNode(MetadataField(node)); });
  for (MetadataNode* node : module.numberedMetadata) stripTuple(node);
  for (MetadataNode* node : findUnnumberedNodes(module)) stripTuple(node);

  module.forEachGlobal([&](Global* global) {
    removed += std::erase_if(global->attachments,
                             [](const Attachment& attachment) { return attachment.name == "dbg"; });
  });
  for (const Function* function : module.functions()) removed += stripBody(*function) ? 1 : 0;
  module.eraseGlobalsIf([](const Global* global) { return isRecordIntrinsic(global); });
  return removed != 0;
}

} // namespace miniopt
