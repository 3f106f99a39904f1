#pragma once

#include "ir/module.h"
#include "support/hash_map.h"

namespace miniopt {

/// Rewrites the debug information of inlined instructions, so that each location says where it was inlined.
class InlinedLocations {
public:
  explicit InlinedLocations(const Instruction* call);
  void adopt(Instruction* instruction);

private:
  const MetadataNode* locationFor(const Instruction* instruction);
  const MetadataNode* inlined(const MetadataNode* location);
  const MetadataNode* inlinedLoop(const MetadataNode* loop);

  Module& module_;
  const MetadataNode* callLocation_;
  const MetadataNode* callSite_ = nullptr; ///< Null unless both caller and callee have locations.
  bool calleeHasLocations_;
  HashMap<const MetadataNode*, const MetadataNode*> done_; ///< From the callee's nodes to their copies.
};

} // namespace miniopt
