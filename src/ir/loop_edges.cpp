#include "ir/loop_edges.h"

#include "support/hash_map.h"
#include "support/small_vector.h"

#include <algorithm>

namespace miniopt {
namespace {

// Giving up loses only a loop's pragmas.
constexpr size_t LargestSearchedLoop = 1024;

} // namespace

std::optional<bool> closesOwnLoop(const Instruction* terminator, const Block* header) {
  SmallVector<const Block*> body{terminator->block()};
  HashSet<const Block*> seen{terminator->block()};
  for (size_t next = 0; next < body.size(); ++next) {
    const Block* block = body[next];
    if (block == header) continue;
    const bool isInnerHeader = std::ranges::count(terminator->successors(), block) != 0;
    if (isInnerHeader || block->isEntry()) return false;
    for (const Block* source : block->predecessors()) {
      if (body.size() > LargestSearchedLoop) return std::nullopt;
      if (seen.insert(source).second) body.push_back(source);
    }
  }
  return true;
}

} // namespace miniopt
