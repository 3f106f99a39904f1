// Restores SSA form after code has been copied. A value and its copies are taken as the definitions of one
// variable, and `SsaBuilder` says which of them, or which new phi, each use outside the value's block needs.
#pragma once

#include "analysis/dominators.h"
#include "support/hash_map.h"

namespace miniopt {

/// After blocks have been copied, a value has several definitions, and a use further on needs whichever ran
/// last. A pass notes the copies as it goes, and mends all uses at the end, with one dominator tree.
class SsaRepair {
public:
  /// Call it before the original's uses change. `copy` stands for `original` at the end of `block`. Neither
  /// is a token or an alloca, whose uses may not accept a phi.
  void noteCopy(Instruction* original, Block* block, Value* copy);
  /// The tree must be that of the changed function.
  void mend(Function& function, const DominatorTree& tree);

private:
  struct Copy {
    Block* block;
    Value* value;
  };
  struct Variable {
    Instruction* original;
    std::vector<Copy> copies;
  };

  std::vector<Variable> variables_;
  HashMap<const Instruction*, size_t> indexOf_;
};

} // namespace miniopt
