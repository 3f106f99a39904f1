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
Value* findOnlySource(Instruction* phi, FunctionContext& context);
/// For an instruction whose first operand is a phi.
Value* foldIntoPhi(Instruction* instruction, FunctionContext& context);

// --- These may make any instruction, so they do not run under `--subset`.

// combine_pointers.cpp
Value* comparePointers(Instruction* compare, FunctionContext& context);
Value* subtractPointers(Instruction* difference, FunctionContext& context);
Value* combinePtrToInt(Instruction* cast, FunctionContext& context);
Value* combineIntToPtr(Instruction* cast, FunctionContext& context);

// combine_logic.cpp
/// For `and`, `or` and `select`.
Value* mergeCompares(Instruction* logic, FunctionContext& context);
Value* settleInnerChoice(Instruction* select, FunctionContext& context);

// combine_orders.cpp
/// For `icmp`, `trunc`, `and`, `or` and `select`.
Value* compareOnce(Instruction* test, FunctionContext& context);
/// For `icmp` and `trunc`.
Value* compareInArms(Instruction* test, FunctionContext& context);
/// Whether the test, with `number` as its first operand, could be answered without computing that number.
bool canAnswerByCompares(const Instruction* test, Value* number);
/// Needs `canAnswerByCompares`. The answer is computed where the number is.
Value* answerByCompares(const Instruction* test, Value* number);

// combine_library.cpp
Value* computeMathCall(Instruction* call, FunctionContext& context);
/// For `icmp`.
Value* testWithoutCall(Instruction* compare, FunctionContext& context);

// combine_selects.cpp
Value* combineChoice(Instruction* select, FunctionContext& context);
Value* combineFloatChoice(Instruction* select, FunctionContext& context);

// combine_widths.cpp
/// For `trunc`, `and`, `shl` and `lshr`.
Value* dropUndemanded(Instruction* root, FunctionContext& context);
Value* narrowExpression(Instruction* truncation, FunctionContext& context);

// combine_permutations.cpp; both for `or`
Value* findRotation(Instruction* join, FunctionContext& context);
Value* findByteSwap(Instruction* join, FunctionContext& context);

// combine_aggregates.cpp
Value* combineExtractValue(Instruction* extract, FunctionContext& context);
Value* mergeRebuiltPairs(Instruction* insert, FunctionContext& context);
Value* storeMembers(Instruction* store, FunctionContext& context);

// combine_vectors.cpp
/// For any instruction that gives a vector.
Value* combineVector(Instruction* instruction, FunctionContext& context);
Value* combineExtractElement(Instruction* extract, FunctionContext& context);

// combine_checked.cpp, combine_calls.cpp, combine_powers.cpp and combine_fast_math.cpp
Value* combineCheckedArithmetic(Instruction* call, FunctionContext& context);
Value* answerObjectSize(Instruction* call, FunctionContext& context);
Value* expandPower(Instruction* call, FunctionContext& context);
Value* combineFastMath(Instruction* instruction, FunctionContext& context);

// repeated_use.cpp
Value* shareFreeze(Instruction* freeze, FunctionContext& context);
/// The value in a form that may be used twice before `position`: frozen, if it may be undef. Null if that
/// takes a `freeze` and there is none to be had.
Value* forRepeatedUse(Value* value, Instruction* position, const Vocabulary& vocabulary);

} // namespace miniopt
