#pragma once

#include "analysis/memory_dependence.h"
#include "transforms/pass.h"

namespace miniopt {

/// gvn's work on memory: finds what a load would read, on each path that leads to it.
class LoadEliminator {
public:
  LoadEliminator(Function& function, FunctionContext& context)
      : context_(context), dependence_(aliases_), visitOf_(function.blockIdLimit()) {}

  /// The value that can replace the load, or null. It may add phis, and a load on one incoming edge.
  Value* findValue(Instruction* load);
  /// Whether memory already holds what the store writes.
  bool isRedundant(Instruction* store);

private:
  using Answer = MemoryDependence::Answer;
  /// What is known at the end of one block.
  struct Visit {
    Block* block;
    Address address;
    Answer answer;
    Value* value = nullptr;
  };

  bool isUsable(const Answer& answer) const;
  Value* materialize(const Answer& answer);
  /// Whether the value is known on all paths into `block` by way of `source`.
  bool explore(const Block* block, Block* source, const Address& address);
  Visit* findVisit(const Block* block);
  bool canLoadIn(const Block* source) const;
  Value* valueAtEnd(Block* block);
  Value* valueAtStart(Block* block);
  Value* search();

  FunctionContext& context_;
  AliasAnalysis aliases_;
  MemoryDependence dependence_;

  Instruction* load_ = nullptr;
  Location location_;
  const Instruction* clobber_ = nullptr;
  std::vector<Visit> visits_;
  std::vector<uint32_t> visitOf_; ///< By block id; may be stale.
  std::vector<Instruction*> newPhis_;
};

} // namespace miniopt
