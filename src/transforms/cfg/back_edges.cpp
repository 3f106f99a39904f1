// A loop's pragmas stand on its back edges, as `!llvm.loop`. simplifycfg merges edges and keeps the pragmas
// of only one, so it first gives all back edges of a loop the same.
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
    const auto differs = [&](const Instruction* other) { return pragmasOn(other) != pragmas; };
    // One edge that differs is the way in.
    return std::ranges::count_if(header->users(), differs) > 1;
  }
  return false;
}

void makeBackEdgesAlike(const Loop& loop) {
  const MetadataNode* shared = Pragmas(loop).forMergedBackEdges();
  for (Instruction* edge : loop.header()->users()) {
    // What stands on a branch of an inner loop speaks of that loop.
    if (!loop.containsDirectly(edge->block())) continue;
    edge->setAttachment("llvm.loop", shared);
  }
}

} // namespace miniopt
