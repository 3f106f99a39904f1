#include "analysis/pragmas.h"
#include "transforms/cfg/simplifycfg_steps.h"

namespace miniopt {
namespace {

const MetadataNode* pragmasOn(const Instruction* edge) { return edge->attachment("llvm.loop"); }

} // namespace

bool mayHaveUnlikeBackEdges(const Block* header) {
  for (const Instruction* edge : header->users()) {
    const MetadataNode* pragmas = pragmasOn(edge);
    if (!pragmas) continue;
    // One edge that differs is the way in.
    return std::ranges::count_if(header->users(),
                                 [&](const Instruction* other) { return pragmasOn(other) != pragmas; }) > 1;
  }
  return false;
}

bool makeBackEdgesAlike(const Loop& loop) {
  const MetadataNode* shared = Pragmas(loop).forMergedBackEdges();
  bool changed = false;
  for (Instruction* edge : loop.header()->users()) {
    // What stands on a branch of an inner loop speaks of that loop.
    if (!loop.containsDirectly(edge->block())) continue;
    changed |= pragmasOn(edge) != shared;
    edge->setAttachment("llvm.loop", shared);
  }
  return changed;
}

} // namespace miniopt
