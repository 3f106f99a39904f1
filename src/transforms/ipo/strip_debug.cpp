// strip-debug: removes all debug information.
//
//   #dbg_value(i32 %x, !12, !DIExpression(), !15)   =>   ret i32 %x
//   ret i32 %x, !dbg !16
//
// A loop's metadata keeps its pragmas and loses its source locations.
#include "ir/module.h"
#include "support/text.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

bool isDebugNode(const MetadataField& field) { return field.node() && field.node()->kind.starts_with("DI"); }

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

Change runStripDebug(Module& module, PassContext&) {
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
  for (MetadataNode* node : module.numberedMetadata)
    if (node->kind.empty() && !node->fields.empty() && node->fields[0].node() == node)
      node->fields = node->fields.first(std::ranges::remove_if(node->fields, isDebugNode).begin() -
                                        node->fields.begin());

  module.forEachGlobal([&](Global* global) {
    removed += std::erase_if(global->attachments,
                             [](const Attachment& attachment) { return attachment.name == "dbg"; });
  });
  for (const Function* function : module.functions()) removed += stripBody(*function) ? 1 : 0;
  module.eraseGlobalsIf(
      [](const Global* global) { return global->is<Function>() && global->name().starts_with("llvm.dbg."); });
  return changedIf(removed != 0);
}

} // namespace miniopt
