// early-cse: reuses an expression or load that has already been computed on every path.
//
//   %a = add i32 %x, %y           %a = add i32 %x, %y
//   store i32 %a, ptr %p     =>   store i32 %a, ptr %p
//   %b = add i32 %y, %x           call void @use(i32 %a, i32 %a)
//   %c = load i32, ptr %p
//   call void @use(i32 %b, i32 %c)
//
// It walks the dominator tree once, from the top. For each instruction:
// 1. A load from where the last write stored takes the stored value.
// 2. Otherwise look in a hash table for an equal instruction that dominates this one. What reads memory is
//    equal only within one epoch, which is a stretch of code without writes.
// 3. If a value was found, it replaces the instruction. If not, and the instruction may write, a new epoch
//    begins.
//
// It has no alias analysis: any write, and any block with two predecessors, ends what it knows about memory.
// gvn looks further.
#include "ir/effects.h"
#include "ir/restrictions.h"
#include "ir/side_table.h"
#include "transforms/pass.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/promises.h"

namespace miniopt {
namespace {

/// One state of memory. The store that began it, if any, says what one address holds.
struct Epoch {
  uint64_t number = 0;
  const Instruction* store = nullptr;
};

/// Step 1. What a plain load would read from the store that began the epoch, or null.
Value* findStored(const Instruction* load, const Epoch& epoch) {
  const Instruction* store = epoch.store;
  const bool isSamePlace =
      store && store->address() == load->address() && store->accessType() == load->type();
  if (!isSamePlace) return nullptr;
  if (store->storedValue()->is<Constant>() && !hasConstants(load->type())) return nullptr;
  return store->storedValue();
}

/// Steps 1 and 2.
Value* findEarlier(Instruction* instruction, const Epoch& epoch, ExpressionTable& table) {
  Instruction* twin = nullptr;
  if (isExpression(instruction)) {
    twin = table.findOrAdd(instruction);
  } else if (instruction->is(Opcode::Load)) {
    if (!instruction->isPlainAccess()) return nullptr;
    if (Value* stored = findStored(instruction, epoch)) return stored;
    twin = table.findOrAdd(instruction, epoch.number);
  } else if (isReadingCall(instruction)) {
    twin = table.findOrAdd(instruction, epoch.number);
  }
  if (twin) keepCommonPromises(twin, instruction);
  return twin;
}

} // namespace

void runEarlyCse(Function& function, FunctionContext& context) {
  const DominatorTree& tree = context.dominators();
  ExpressionTable table(function, tree);
  BlockTable<Epoch> epochAtEnd(function);
  uint64_t epochCount = 0;
  const auto newEpoch = [&](const Instruction* store) {
    ++epochCount;
    return Epoch{epochCount, store};
  };
  size_t reused = 0;
  for (const Block* block : tree.preorder()) {
    // Where paths join, any of them may have written memory.
    Epoch epoch = block->singlePredecessor() ? epochAtEnd[tree.parent(block)] : newEpoch(nullptr);
    for (Instruction* instruction : block->instructions()) {
      if (Value* earlier = findEarlier(instruction, epoch, table)) {
        context.done(instruction, "{} is already known as {}", instruction, earlier);
        instruction->replaceAndErase(earlier);
        ++reused;
      } else if (mayWrite(instruction)) {
        epoch = newEpoch(instruction->isPlainAccess() ? instruction : nullptr);
      }
    }
    epochAtEnd[block] = epoch;
  }
  context.count("instructions reused", reused);
}

} // namespace miniopt
