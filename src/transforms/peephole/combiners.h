// The rewrites of instcombine that cannot be rules. Each returns null if it does nothing; else the value that
// replaces the instruction, or the instruction itself if it has changed or erased it.
#pragma once

#include "transforms/pass.h"

namespace miniopt {

Value* combineGep(Instruction* gep, FunctionContext& context);
Value* combineLoad(Instruction* load, FunctionContext& context);
Value* combineStore(Instruction* store);
Value* combineXor(Instruction* negation);
Value* combineBranch(Instruction* branch);
Value* combineSelect(Instruction* select, const Vocabulary& vocabulary);
Value* combineSwitch(Instruction* choice);
Value* combineCall(Instruction* call, FunctionContext& context);
Value* combineFloat(Instruction* instruction, FunctionContext& context);
/// For an instruction whose first operand is a phi.
Value* foldIntoPhi(Instruction* instruction, FunctionContext& context);

} // namespace miniopt
