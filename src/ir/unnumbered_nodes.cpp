#include "ir/unnumbered_nodes.h"

#include "support/hash_map.h"

namespace miniopt {

std::vector<MetadataNode*> findUnnumberedNodes(const Module& module) {
  std::vector<MetadataNode*> found;
  HashSet<const MetadataNode*> seen;
  const auto note = [&](const MetadataNode* node) {
    if (node && !node->hasInputNumber() && seen.insert(node).second)
      found.push_back(const_cast<MetadataNode*>(node));
  };
  for (const NamedMetadata& named : module.namedMetadata)
    for (const MetadataNode* node : named.nodes) note(node);
  for (const MetadataNode* node : module.numberedMetadata)
    for (const MetadataField& field : node->fields) note(field.node());
  module.forEachGlobal([&](const Global* global) {
    for (const Attachment& attachment : global->attachments) note(attachment.node);
  });
  for (const Function* function : module.functions())
    forEachInstruction(*function, [&](const Instruction* instruction) {
      for (const Attachment& attachment : instruction->attachments()) note(attachment.node);
    });
  size_t searched = 0;
  while (searched < found.size())
    for (const MetadataField& field : found[searched++]->fields) note(field.node());
  return found;
}

} // namespace miniopt
