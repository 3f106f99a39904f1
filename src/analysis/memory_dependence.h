#pragma once

#include "analysis/alias.h"

namespace miniopt {

/// Searches backwards for what last touched a location. A search has a fixed budget, so asking about every
/// load takes time in proportion to the function.
class MemoryDependence {
public:
  struct Answer {
    enum class Kind : uint8_t {
      Untouched, ///< Up to the start of the block.
      Holds,     ///< The instruction wrote or read all of it, from `offset` in its own bytes on.
      Undefined, ///< The memory begins to exist there.
      Unknown,   ///< The instruction may have changed it; or, without one, the budget ran out.
    };
    Kind kind;
    Instruction* instruction = nullptr;
    uint64_t offset = 0;
  };

  explicit MemoryDependence(AliasAnalysis& aliases) : aliases_(aliases) {}

  // In instructions. Nearly all that can be found in real programs is found within this distance.
  static constexpr int UsualBudget = 600;

  void startSearch(int budget = UsualBudget) { budget_ = budget; }
  bool hasRunOut() const { return budget_ < 0; }
  /// From `last`, which may be null, up to the start of its block. An earlier load counts only if it is of
  /// `loadedType` and of just these bytes.
  Answer scan(Instruction* last, const Location& location, const Type* loadedType);

private:
  AliasAnalysis& aliases_;
  int budget_ = 0;
};

} // namespace miniopt
