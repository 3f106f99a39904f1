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
      Zeroed,    ///< The same, and it is full of zeros.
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
  /// A search of its own, from just before the instruction, which goes on until paths join.
  Answer findWriter(Instruction* reader, const Location& location);
  /// By `begin`, or by what follows it before `end`. `findWriter` must have led from `end` to `begin`.
  bool mayBeWritten(const Location& location, const Instruction* begin, const Instruction* end);

private:
  AliasAnalysis& aliases_;
  int budget_ = 0;
};

/// The instruction that runs just before this one, or null if there may be several.
Instruction* onlyEarlier(const Instruction* instruction);

} // namespace miniopt
