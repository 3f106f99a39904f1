#pragma once

#include "ir/module.h"
#include "printer/printed_function.h"
#include "support/hash_map.h"

namespace miniopt {

/// With the attributes that passes have inferred, and that are not yet the function's own.
const Signature& inferredSignatureOf(const Function& function);

Mentions findMentions(const Function& function, bool withMetadata);

/// The numbers that only a look at the whole module can give: of attribute groups, unnamed globals,
/// metadata, and the blocks that a `blockaddress` names.
class ModuleNumbers {
public:
  ModuleNumbers(const Module& module, unsigned threads, PrintedFunctions printed = {});
  /// For an excerpt, which has only these globals, and at most one list of named metadata.
  ModuleNumbers(const Module& module, std::span<const Global* const> globals, const NamedMetadata* named);

  bool isExcerpt() const { return !excerpt_.empty(); }
  bool leavesOut(const Global* global) const { return isExcerpt() && !excerpt_.contains(global); }

  uint32_t of(AttributeSet attributes) const { return groupNumbers_.at(attributes.identity()); }
  uint32_t of(const Global* unnamed) const { return globalNumbers_.at(unnamed); }
  uint32_t of(const MetadataNode* node) const {
    return node->hasInputNumber() ? node->number : createdNumbers_.at(node);
  }
  /// What the block that the input called `label` is now called, with its '%'.
  const std::string& blockLabel(const Function* function, std::string_view label) const {
    return blockLabels_.at(std::pair(function, label));
  }

  const std::vector<AttributeSet>& attributeGroups() const { return groups_; }
  /// The numbered nodes to print, in order.
  const std::vector<const MetadataNode*>& metadata() const { return metadata_; }

private:
  void addGlobal(const Global* global);
  void numberMetadata(const Module& module);
  void addGroup(AttributeSet attributes);
  void keepReachable(const MetadataNode* root);
  void labelAddressedBlocks(const Function& function);

  HashSet<const Global*> excerpt_;
  std::vector<AttributeSet> groups_;
  HashMap<const AttributeStorage*, uint32_t> groupNumbers_;
  HashMap<const Global*, uint32_t> globalNumbers_;
  HashMap<std::pair<const Function*, std::string_view>, std::string> blockLabels_;

  std::vector<const MetadataNode*> metadata_;
  std::vector<bool> isKept_; ///< By index, for nodes from the input.
  std::vector<const MetadataNode*> created_;
  HashMap<const MetadataNode*, uint32_t> createdNumbers_;
  std::vector<const MetadataNode*> unvisited_;
};

} // namespace miniopt
