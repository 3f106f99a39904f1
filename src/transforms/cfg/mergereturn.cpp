// mergereturn: leaves a function one `ret`, and one `unreachable`.
//
//   a: ret i32 1        a: br label %return
//   b: ret i32 2   =>   b: br label %return
//                       return: %result = phi i32 [ 1, %a ], [ 2, %b ]
//
// For each of the two instructions:
// 1. Find the blocks that end in it.
// 2. If there are several, add an exit block, with a phi for the result.
// 3. Let each of them branch there.
//
// The `ret` after a `musttail` call or a deoptimization has to stay where it is, and so has the
// `unreachable` after an AMD GPU's chain call.
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

bool mustStay(const Instruction* end) {
  const Instruction* before = end->previous();
  const bool followsChainCall = before && before->callsIntrinsic() &&
                                before->callee()->as<Function>()->name().starts_with("llvm.amdgcn.cs.chain");
  return followsChainCall || mustFollowCall(end);
}

std::vector<Instruction*> findEnds(const Function& function, Opcode opcode) {
  std::vector<Instruction*> ends;
  for (const Block* block : function.blocks()) {
    Instruction* end = block->terminator();
    if (end->is(opcode) && !mustStay(end)) ends.push_back(end);
  }
  return ends;
}

Block* addExit(Function& function, std::span<Instruction* const> ends, std::string_view name) {
  Block* exit = function.createBlock(name);
  exit->moveToEnd();
  IRBuilder builder(exit);
  if (ends[0]->is(Opcode::Unreachable)) {
    builder.createUnreachable();
    return exit;
  }
  Instruction* result = nullptr;
  if (ends[0]->operandCount() != 0) {
    result = builder.createPhi(function.spelledValueType()->spelledResult(), ends.size());
    function.setName(result, "result");
    for (const Instruction* end : ends) result->addIncoming(end->operand(0), end->block());
  }
  builder.createRet(result);
  return exit;
}

void merge(Function& function, Opcode opcode, std::string_view name) {
  const std::vector<Instruction*> ends = findEnds(function, opcode);
  if (ends.size() <= 1) return;
  Block* exit = addExit(function, ends, name);
  for (Instruction* end : ends) {
    IRBuilder(end).createBr(exit);
    end->erase();
  }
}

} // namespace

void runMergeReturn(Function& function, FunctionContext&) {
  if (hasFunclets(function)) return;
  merge(function, Opcode::Ret, "return");
  merge(function, Opcode::Unreachable, "never");
}

} // namespace miniopt
