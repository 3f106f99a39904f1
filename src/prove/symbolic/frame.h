// What is known of a function before it is encoded: the order of its blocks, its loops, and the callees whose
// bodies are to be encoded in the place of their calls.
#pragma once

#include "analysis/loops.h"
#include "prove/symbolic/scalar.h"
#include "support/function_ref.h"

#include <memory>
#include <set>

namespace miniopt::prove {

/// The names of the callees to expand, as `nameOf` gives them.
using Expansions = std::set<std::string>;

/// The function in question, or one call of an expanded callee.
class Frame {
public:
  struct LoopInfo {
    /// In the order of encoding, over all frames of one side.
    unsigned number;
    /// Its values that are used after it.
    std::vector<const Instruction*> liveOut;
  };
  static constexpr unsigned NoLoop = UINT32_MAX;

  /// Throws Unsupported for a cycle with two ways in.
  Frame(const Function& root, const Expansions& expansions);

  const Function& function() const { return function_; }
  const LoopForest& forest() const { return forest_; }
  /// The call that it stands for; null for the function in question.
  const Instruction* call() const { return call_; }
  const Frame* caller() const { return caller_; }

  /// The blocks of a loop, or for null those outside all loops, each after those that lead to it. The header
  /// of a loop inside stands for that loop.
  std::span<const Block* const> blocksOf(const Loop* loop) const { return blocks_.at(loop); }
  const LoopInfo& infoOf(const Loop* loop) const { return loops_.at(loop); }
  /// Null if the call is not expanded.
  const Frame* calleeAt(const Instruction* call) const;
  /// The alloca is only ever loaded and stored whole, so that it needs no address.
  bool isRegister(const Value* slot) const { return registers_.contains(slot); }

  /// These two take in the expanded callees.
  void forEachInstruction(FunctionRef<void(const Frame&, const Instruction*)> visit) const;
  /// For each loop by number, the one around it, perhaps in a caller; or `NoLoop`.
  const std::vector<unsigned>& nesting() const { return totals_->nesting; }

private:
  struct Totals {
    std::vector<unsigned> nesting;
    size_t instructions = 0;
  };

  Frame(const Function& function, const Frame* caller, const Instruction* call,
        std::shared_ptr<Totals> totals);
  void orderBlocks();
  void survey(const Loop* loop, unsigned loopNumber, const Expansions& expansions);
  void surveyInstruction(const Instruction* instruction, unsigned loopNumber, const Expansions& expansions);
  bool canExpand(const Function& callee) const;

  const Function& function_;
  const Frame* caller_;
  const Instruction* call_;
  std::shared_ptr<Totals> totals_;
  DominatorTree tree_;
  LoopForest forest_;
  HashMap<const Loop*, std::vector<const Block*>> blocks_;
  HashMap<const Loop*, LoopInfo> loops_;
  HashMap<const Instruction*, std::unique_ptr<Frame>> callees_;
  HashSet<const Value*> registers_;
};

/// A value with more scalars than this is not encoded.
inline constexpr size_t MostScalars = 256;

struct Member {
  const Type* type;
  uint64_t offset;
};
/// The integers, floats and pointers in a type. Throws Unsupported for anything else.
SmallVector<Member, 1> scalarsOf(const Type* type);

/// Whether `llvm.lifetime.start` is called on the alloca, which is then dead at first.
bool startsDead(const Instruction* slot);

} // namespace miniopt::prove
