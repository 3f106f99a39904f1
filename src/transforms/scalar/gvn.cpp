// gvn: removes expressions and loads whose value is already known, looking past writes to other memory.
//
//   then:  store i32 %a, ptr %p                  then:  store i32 %a, ptr %p
//   else:  call void @f()                   =>   else:  call void @f()
//   merge: %v = load i32, ptr %p                        %v.pre = load i32, ptr %p
//                                                merge: %v = phi i32 [ %a, %then ], [ %v.pre, %else ]
//
// It walks the dominator tree once, from the top, and asks of each instruction:
// 1. Is it a store of what memory already holds? Then it is removed.
// 2. Does an identity, such as `x + 0`, give its value?
// 3. Is it a load whose value is known? Search backwards, past writes that alias analysis shows to be
//    elsewhere, for a store to those bytes or a load of them. At the start of a block, go on in every
//    predecessor, and join the values found with a phi. If just one predecessor of the load's block lacks the
//    value, load it there, as in the example. memory/load_elimination.cpp does this search.
//    The new load must not fault where the program did not. After a jump it is safe if the old load was bound
//    to run: nothing before it in its block may throw or fail to return, as a call might. If the predecessor
//    also branches elsewhere, as the top of a triangle (an `if` without `else`) does, the address must always
//    be readable, like that of a global.
// 4. Is it an expression that has been computed before? Look up its opcode, type and operands in a hash table
//    of those seen so far; an equal one that dominates it gives the value. Otherwise it enters the table.
//    The table puts operands in a fixed order where it can, so `b + a` matches `a + b`, and `b > a` matches
//    `a < b`. A call that only reads memory matches an equal call in the same epoch: a stretch of code
//    without writes. A new epoch begins at whatever may write, and where paths join.
// 5. Is it arithmetic that the paths into its block have done? Then a phi joins their results, as for a load.
//    partial_redundancy.cpp looks for those.
// An instruction whose value is found is replaced at once. So operands known to be equal are the same value
// by the time their users are looked up, and a value serves as its own "value number".
//
// It does not split edges.
// One walk cannot show that two loop counters are equal, as newgvn does. The search for a load has a budget.
#include "transforms/scalar/gvn.h"

#include "ir/effects.h"
#include "ir/side_table.h"
#include "transforms/memory/load_elimination.h"
#include "transforms/scalar/partial_redundancy.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/promises.h"
#include "transforms/utils/revisits.h"
#include "transforms/utils/simplify.h"

namespace miniopt {
namespace {

class ValueNumbering {
public:
  ValueNumbering(Function& function, FunctionContext& context)
      : context_(context), tree_(context.dominators()), expressions_(function, tree_),
        loads_(function, context), revisits_(function, context), epochAtEnd_(function) {}

  void run() {
    for (const Block* block : tree_.preorder()) {
      // Where paths join, any of them may have written memory.
      if (block->singlePredecessor())
        epoch_ = epochAtEnd_[tree_.parent(block)];
      else
        startEpoch();
      for (Instruction* instruction : block->instructions()) visit(instruction);
      epochAtEnd_[block] = epoch_;
    }
  }

private:
  void visit(Instruction* instruction) {
    if (isRedundantStore(instruction)) {
      context_.done(instruction, "this store is removed, since memory already holds the value");
      context_.count("stores removed");
      instruction->erase();
    } else if (Value* known = findKnownValue(instruction)) {
      context_.done(instruction, "{} is already known as {}", instruction, known);
      context_.count(instruction->is(Opcode::Load) ? "loads removed" : "expressions removed");
      instruction->replaceAndErase(known);
    } else if (mayWrite(instruction)) {
      startEpoch();
    }
  }

  /// Step 1.
  bool isRedundantStore(Instruction* instruction) {
    return instruction->is(Opcode::Store) && instruction->isPlainAccess() && loads_.isRedundant(instruction);
  }

  /// Steps 2 to 5. Null if the instruction has to stay.
  Value* findKnownValue(Instruction* instruction) {
    if (instruction->type()->isVoid()) return nullptr;
    if (revisits_.isDue(instruction)) {
      if (Value* simpler = simplify(instruction, &tree_)) return simpler;
    }
    if (instruction->is(Opcode::Load)) return findLoadedValue(instruction);
    if (Instruction* twin = findEarlierTwin(instruction)) return twin;
    return joinTwinsOfPredecessors(instruction);
  }

  /// Step 5.
  Value* joinTwinsOfPredecessors(Instruction* instruction) {
    Instruction* phi = joinEarlierResults(instruction, tree_);
    if (!phi) return nullptr;
    Instruction* twin = findEarlierTwin(phi);
    if (!twin) return phi;
    phi->erase();
    return twin;
  }

  /// Step 3.
  Value* findLoadedValue(Instruction* load) {
    // A volatile or atomic load has to happen.
    return load->isPlainAccess() ? loads_.findValue(load) : nullptr;
  }

  /// Step 4. Phis of one block count as expressions, and within one epoch so do calls that only read.
  Instruction* findEarlierTwin(Instruction* instruction) {
    Instruction* twin = nullptr;
    if (isReadingCall(instruction))
      twin = expressions_.findOrAdd(instruction, epoch_);
    else if (isPhi(instruction) || isExpression(instruction))
      twin = expressions_.findOrAdd(instruction);
    // The twin will stand for both, so it keeps a flag such as `nsw` only if both have it.
    if (twin) keepCommonPromises(twin, instruction);
    return twin;
  }

  void startEpoch() {
    ++epochCount_;
    epoch_ = epochCount_;
  }

  FunctionContext& context_;
  const DominatorTree& tree_;
  ExpressionTable expressions_;
  LoadEliminator loads_;
  Revisits revisits_;

  /// The epoch in which the walk stands.
  uint64_t epoch_ = 0;
  uint64_t epochCount_ = 0;
  BlockTable<uint64_t> epochAtEnd_;
};

} // namespace

void runGvn(Function& function, FunctionContext& context) { ValueNumbering(function, context).run(); }

} // namespace miniopt
