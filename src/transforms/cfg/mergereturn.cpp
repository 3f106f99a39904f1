// mergereturn: leaves a function one `ret`, and one `unreachable`.
//
//   a: ret i32 1        a: br label %return
//   b: ret i32 2   =>   b: br label %return
//                       return: %result = phi i32 [ 1, %a ], [ 2, %b ]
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

bool merge(Function& function, Opcode opcode, std::string_view name) {
  std::vector<Instruction*> ends;
  for (const Block* block : function.blocks())
    if (block->terminator()->is(opcode) && !mustStay(block->terminator()))
      ends.push_back(block->terminator());
  if (ends.size() < 2) return false;

  Block* exit = function.createBlock(name);
  exit->moveToEnd();
  IRBuilder builder(exit);
  Instruction* result = ends[0]->operandCount() == 0
                            ? nullptr
                            : builder.createPhi(function.spelledValueType()->spelledResult(), ends.size());
  if (result) function.setName(result, "result");
  opcode == Opcode::Ret ? builder.createRet(result) : builder.createUnreachable();
  for (Instruction* end : ends) {
    if (result) result->addIncoming(end->operand(0), end->block());
    IRBuilder(end).createBr(exit);
    end->erase();
  }
  return true;
}

} // namespace

void runMergeReturn(Function& function, FunctionContext&) {
  if (hasFunclets(function)) return;
  merge(function, Opcode::Ret, "return");
  merge(function, Opcode::Unreachable, "never");
}

} // namespace miniopt
