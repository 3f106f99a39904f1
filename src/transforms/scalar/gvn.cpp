// gvn: removes expressions and loads whose value is already known, looking past writes to other memory.
//
//   then:  store i32 %a, ptr %p                  then:  store i32 %a, ptr %p
//   else:  call void @f()                   =>   else:  call void @f()
//   merge: %v = load i32, ptr %p                        %v.pre = load i32, ptr %p
//                                                merge: %v = phi i32 [ %a, %then ], [ %v.pre, %else ]
//
// One walk down the dominator tree simplifies, numbers and forwards. It does not split edges, and of
// expressions it removes only those that are redundant on all paths.
#include "ir/effects.h"
#include "transforms/memory/load_elimination.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/promises.h"
#include "transforms/utils/simplify.h"

namespace miniopt {

void runGvn(Function& function, FunctionContext& context) {
  const DominatorTree& tree = context.dominators();
  ExpressionTable table(function, tree);
  LoadEliminator loads(function, context);
  // Calls that only read are compared within one unbroken state of memory.
  std::vector<uint64_t> epochAtEnd(function.blockIdLimit());
  uint64_t lastEpoch = 0;

  const auto findEqual = [&](Instruction* instruction, uint64_t epoch) -> Value* {
    if (Value* simpler = simplify(instruction, &tree)) return simpler;
    if (instruction->is(Opcode::Load))
      return instruction->isPlainAccess() ? loads.findValue(instruction) : nullptr;
    const bool onlyReads = isReadingCall(instruction);
    Instruction* earlier = onlyReads || isPhi(instruction) || isExpression(instruction)
                               ? table.findOrAdd(instruction, onlyReads ? epoch : 0)
                               : nullptr;
    if (earlier) keepCommonPromises(earlier, instruction);
    return earlier;
  };

  for (const Block* block : tree.preorder()) {
    uint64_t epoch = block->singlePredecessor() ? epochAtEnd[tree.parent(block)->id()] : ++lastEpoch;
    for (Instruction* instruction : block->instructions()) {
      if (instruction->is(Opcode::Store) && instruction->isPlainAccess() && loads.isRedundant(instruction)) {
        context.done(instruction, "this store is removed, since memory already holds the value");
        context.count("stores removed");
        instruction->erase();
      } else if (Value* equal = instruction->type()->isVoid() ? nullptr : findEqual(instruction, epoch)) {
        context.done(instruction, "{} is already known as {}", instruction, equal);
        context.count(instruction->is(Opcode::Load) ? "loads removed" : "expressions removed");
        instruction->replaceAndErase(equal);
      } else if (mayWrite(instruction)) {
        epoch = ++lastEpoch;
      }
    }
    epochAtEnd[block->id()] = epoch;
  }
}

} // namespace miniopt
