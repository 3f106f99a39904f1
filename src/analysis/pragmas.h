#pragma once

#include "analysis/loops.h"
#include "support/hash_map.h"

#include <optional>

namespace miniopt {

/// The `!llvm.loop` metadata of a loop. Names are given without "llvm.loop.", as in "unroll.count".
class Pragmas {
public:
  explicit Pragmas(const Loop& loop);

  bool has(std::string_view name) const { return find(name) != nullptr; }
  std::optional<uint64_t> number(std::string_view name) const;
  /// "Do nothing to this loop that no pragma asks for."
  bool onlyWhatIsAsked() const { return has("disable_nonforced"); }
  /// They ask for vectors, whatever those cost, and so allow floats to be gathered in another order.
  bool forceVectors() const { return number("vectorize.enable") == 1 || number("vectorize.width") > 1; }
  /// It has a pragma besides the promise of progress.
  bool hasWishes() const;
  bool promisesProgress() const { return isOnEveryBackEdge_ && has("mustprogress"); }

  /// The same metadata with one more pragma, and without those whose names start with `dropped`.
  const MetadataNode* with(std::string_view fullName, std::optional<unsigned> value,
                           std::string_view dropped) const;
  /// For one back edge that takes the place of all: what only some of them promised is left out.
  const MetadataNode* forMergedBackEdges() const;

private:
  const MetadataNode* find(std::string_view name) const;

  Module& module_;
  const MetadataNode* node_ = nullptr;
  /// Two loops of the source may have come to share a header, and each promises only for itself.
  bool isOnEveryBackEdge_ = true;
};

/// What a pragma that asks for vectors lets a pass regroup.
bool mayGatherFloats(const Instruction* instruction);

/// The blocks of the loops whose pragmas force vectors.
HashSet<const Block*> findBlocksForcedToVectors(const Function& function);

/// Takes the block's accesses out of the promise that a loop's rounds are independent, which voids it.
void forgetParallelAccesses(const Block* block);

} // namespace miniopt
