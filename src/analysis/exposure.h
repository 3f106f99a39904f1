// What other code can do to a function's own memory, because it has been given the address.
#pragma once

#include "ir/function.h"
#include "support/hash_map.h"
#include "support/small_vector.h"

namespace miniopt {

/// For allocas, fresh allocations and `noalias` parameters. It keeps its answers, so a pass that uses it must
/// not give an address away any earlier, nor add a path.
class Exposures {
public:
  /// `effect::Reads` and `effect::Writes`: what is possible through the copies of the object's address that
  /// may have been given away until `point` has run. Without a point, at any time.
  Effects of(const LocalValue* object, const Instruction* point);

private:
  struct Exposure {
    Effects granted = 0;
    SmallVector<const Instruction*, 2> givers;
    /// By block id: whether a path leads from a giver to the block's start. Empty until it is needed.
    std::vector<bool> followsGiver;
  };

  static Exposure findGivers(const LocalValue* object);
  bool mayFollowGiver(Exposure& exposure, const Instruction* point);
  bool markFollowers(Exposure& exposure, const Function& function);

  HashMap<const Value*, Exposure> exposures_;
  size_t blocksMarked_ = 0;
  std::optional<bool> hasHiddenEdges_;
};

} // namespace miniopt
