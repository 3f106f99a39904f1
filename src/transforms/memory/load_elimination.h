#pragma once

#include "analysis/memory_dependence.h"
#include "ir/side_table.h"
#include "transforms/pass.h"

namespace miniopt {

/// gvn's work on memory: finds what a load would read, on each path that leads to it.
class LoadEliminator {
public:
  LoadEliminator(Function& function, FunctionContext& context)
      : context_(context), dependence_(aliases_), visitOf_(function) {}

  /// The value that can replace the load, or null. It may add phis, and a load on one incoming edge.
  Value* findValue(Instruction* load);
  /// Whether memory already holds what the store writes.
  bool isRedundant(Instruction* store);

private:
  using Answer = MemoryDependence::Answer;
  /// What is known at the end of one block.
  struct Visit {
    Block* block;
    Address address;        ///< The load's address, as this block knows it.
    Answer answer;          ///< Of the scan through this block.
    Value* value = nullptr; ///< Null until it is built.
  };

  Value* search();
  bool isUsable(const Answer& answer) const;
  /// Whether the value is known on all paths into `block` by way of `source`.
  bool explore(const Block* block, Block* source, const Address& address);
  void addVisit(const Visit& visit);
  Visit* findVisit(const Block* block);
  bool canLoadIn(const Block* source) const;
  void copyLoadTo(Block* source);
  Value* valueAtStart(Block* block);
  Value* valueAtEnd(Block* block);
  Value* materialize(const Answer& answer);
  Value* removeTrivialPhis(Value* value);
  void explainFailure() const;

  FunctionContext& context_;
  AliasAnalysis aliases_;
  MemoryDependence dependence_;

  // The state of the search for one load.
  Instruction* load_ = nullptr;
  Location location_;
  const Instruction* clobber_ = nullptr; ///< What stopped the search, for the remark.
  std::vector<Visit> visits_;
  BlockTable<uint32_t> visitOf_; ///< An index into `visits_`, or a leftover of an earlier search.
  std::vector<Instruction*> newPhis_;
};

} // namespace miniopt
