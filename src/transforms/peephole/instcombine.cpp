// instcombine: rewrites instructions into fewer, cheaper or more canonical ones.
//
//   %a = mul i32 %x, 8                %a = shl i32 %x, 3
//   %b = icmp sle i32 %a, 9      =>   %b = icmp slt i32 %a, 10
//   %c = xor i1 %b, true              br i1 %b, label %no, label %yes
//   br i1 %c, label %yes, label %no
//
// 1. Sweep over the instructions in reverse postorder, so that operands mostly come before their users.
//    Pass over those that an earlier run has left, here or in an inlined callee, if nothing has changed near
//    them.
// 2. Erase an instruction that is dead. Otherwise take the first rewrite that applies: simplify it, move its
//    constant to the right, apply a rule, fold it into a phi, or ask the combiner for its opcode.
// 3. After a change, visit again whatever it may have helped, before the sweep goes on.
//
// The algebra is in the .rules files, for scalar integers of up to 128 bits. The combiners are listed in
// combiners.h. It leaves the edges of the CFG alone.
#include "ir/effects.h"
#include "ir/side_table.h"
#include "support/hash_map.h"
#include "transforms/peephole/combiners.h"
#include "transforms/peephole/rule_support.h"
#include "transforms/utils/dead_code.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/revisits.h"
#include "transforms/utils/simplify.h"
#include "transforms/utils/worklist.h"

namespace miniopt {
namespace {

// Canonical forms make rewriting end. Should two rules ever undo each other, this ends it anyway.
constexpr size_t MostRewritesPerInstruction = 20;

/// A promise such as `range` or `noundef` goes with its argument.
void swapArgumentAttributes(Instruction* call) {
  Signature signature = call->signature();
  const AttributeSet exchanged[] = {signature.parameters[1], signature.parameters[0]};
  signature.parameters = exchanged;
  call->setSignature(signature.intern());
}

bool commutes(Builtin builtin) {
  if (reportsOverflow(builtin) || saturates(builtin))
    return isCommutative(checkedOperationOf(builtin).opcode);
  return isMinOrMax(builtin);
}

/// So that rules need look for a constant on one side only. Returns whether it moved one.
bool moveConstantRight(Instruction* instruction) {
  const bool isCompared = isCompare(instruction->opcode());
  const bool isCall = instruction->is(Opcode::Call) && commutes(builtinOf(instruction));
  const bool canSwap = isCompared || isCall || isCommutative(instruction->opcode());
  if (!canSwap) return false;
  const unsigned left = isCall ? 1 : 0; // A call's first operand is its callee.
  if (!instruction->operand(left)->is<Constant>() || instruction->operand(left + 1)->is<Constant>())
    return false;
  instruction->swapOperands(left, left + 1);
  if (isCompared) instruction->setPredicate(swapped(instruction->predicate()));
  if (isCall) swapArgumentAttributes(instruction);
  return true;
}

Value* combineBitCast(Instruction* cast) {
  if (cast->operand(0)->type() == cast->type()) return cast->operand(0);
  const Instruction* inner = cast->operand(0)->as(Opcode::BitCast);
  return inner ? IRBuilder(cast).createCast(Opcode::BitCast, inner->operand(0), cast->type()) : nullptr;
}

class Combiner {
public:
  Combiner(Function& function, FunctionContext& context)
      : function_(function), context_(context), tree_(context.dominators()),
        firstMadeId_(function.valueIdLimit()), isSwept_(function),
        budget_(MostRewritesPerInstruction * function.instructionCount()) {}

  void sweep() {
    Revisits revisits(function_, context_);
    context_.ownFacts.combinedAt = function_.changes().now();
    for (const Block* block : tree_.reversePostorder()) {
      for (Instruction* instruction : block->instructions()) {
        isSwept_[instruction] = true;
        if (revisits.isDue(instruction)) visitUntilSettled(instruction);
      }
    }
    if (budget_ == 0)
      context_.missed(function_.entry(), "rewriting ends early, after {} steps for each instruction",
                      MostRewritesPerInstruction);
  }

private:
  void visitUntilSettled(Instruction* first) {
    for (Instruction* next = first; next && budget_ != 0; next = again_.pop())
      if (tree_.isReachable(next->block())) visit(next);
  }

  void visit(Instruction* instruction) {
    oldOperands_.assign(instruction->operands().begin(), instruction->operands().end());
    if (isDead(instruction)) {
      instruction->erase();
      revisitOldOperands();
      return;
    }
    const uint32_t firstNewId = function_.valueIdLimit();
    Instruction* following = instruction->next();
    Value* result = rewrite(instruction);
    if (!result) return;
    --budget_;
    context_.count("instructions combined");

    for (Instruction* user : instruction->users()) revisit(user);
    if (result != instruction) replace(instruction, result, firstNewId);
    revisitOldOperands();
    // What the rewrite made or changed stands where the instruction stood.
    Instruction* made = following ? following->previous() : instruction;
    while (made && (made == instruction || made->id() >= firstNewId)) {
      again_.push(made);
      made = made->previous();
    }
  }

  /// Returns what a combiner does: see combiners.h.
  Value* rewrite(Instruction* instruction) {
    if (Value* simpler = findSimpler(instruction)) return simpler;
    if (moveConstantRight(instruction)) return instruction;
    if (Value* result = applyRule(instruction)) return result;
    if (instruction->operandCount() != 0 && instruction->operand(0)->is(Opcode::Phi)) {
      if (Value* result = foldIntoPhi(instruction, context_)) return result;
    }
    if (Value* result = combineByOpcode(instruction)) return result;
    // The lab's subset has few of the instructions that the rest make.
    return context_.vocabulary.isRestricted() ? nullptr : combineFreely(instruction);
  }

  Value* findSimpler(Instruction* instruction) {
    if (instruction->type()->isVoid()) return nullptr;
    return simplifyAndExplain(instruction, &tree_, context_);
  }

  Value* applyRule(Instruction* instruction) {
    rule_support::Rewriter rewriter(instruction, &context_.vocabulary);
    Value* result = rule_support::applyCombiningRules(instruction, rewriter);
    if (result) context_.done(instruction, "{} is rewritten by the rule {}", instruction, rewriter.rule);
    return result;
  }

  Value* combineByOpcode(Instruction* instruction) {
    switch (instruction->opcode()) {
    case Opcode::Phi:
      if (Value* source = findOnlySource(instruction, context_)) return source;
      return mergesCopies(instruction) ? computeOnceAt(instruction, afterLastPhi(instruction)) : nullptr;
    case Opcode::Xor: return combineXor(instruction);
    case Opcode::Select: return combineSelect(instruction, context_.vocabulary);
    case Opcode::CondBr: return combineBranch(instruction);
    case Opcode::Switch: return combineSwitch(instruction);
    case Opcode::BitCast: return combineBitCast(instruction);
    case Opcode::GetElementPtr: return combineGep(instruction, context_);
    case Opcode::Load: return combineLoad(instruction, context_);
    case Opcode::Store: return combineStore(instruction);
    case Opcode::Call: return combineCall(instruction, context_);
    default: return combineFloat(instruction, context_);
    }
  }

  Value* combineFreely(Instruction* instruction) {
    if (instruction->type()->isVector()) return combineVector(instruction, context_);
    switch (instruction->opcode()) {
    case Opcode::ICmp:
      return firstOf(instruction, testWithoutCall, comparePointers, compareOnce, compareInArms);
    case Opcode::Sub: return subtractPointers(instruction, context_);
    case Opcode::PtrToInt: return combinePtrToInt(instruction, context_);
    case Opcode::IntToPtr: return combineIntToPtr(instruction, context_);
    case Opcode::Freeze: return shareFreeze(instruction, context_);
    case Opcode::And: return firstOf(instruction, compareOnce, mergeCompares, dropUndemanded);
    case Opcode::Or: return firstOf(instruction, compareOnce, mergeCompares, findRotation, findByteSwap);
    case Opcode::Shl:
    case Opcode::LShr: return dropUndemanded(instruction, context_);
    case Opcode::Trunc:
      return firstOf(instruction, compareOnce, compareInArms, dropUndemanded, narrowExpression);
    case Opcode::Select:
      return firstOf(instruction, compareOnce, mergeCompares, settleInnerChoice, combineChoice,
                     combineFloatChoice);
    case Opcode::ExtractElement: return combineExtractElement(instruction, context_);
    case Opcode::ExtractValue: return combineExtractValue(instruction, context_);
    case Opcode::InsertValue: return mergeRebuiltPairs(instruction, context_);
    case Opcode::Store: return storeMembers(instruction, context_);
    case Opcode::Call: return combineKnownCall(instruction);
    default: return combineFastMath(instruction, context_);
    }
  }

  Value* combineKnownCall(Instruction* call) {
    if (call->hasFlag(flag::MustTail)) return nullptr;
    if (!call->callsIntrinsic()) return computeMathCall(call, context_);
    if (call->type()->isFloat()) return firstOf(call, computeMathCall, expandPower, combineFastMath);
    return firstOf(call, combineCheckedArithmetic, answerObjectSize);
  }

  template <class... Combiners>
  Value* firstOf(Instruction* instruction, Combiners... combiners) {
    Value* result = nullptr;
    static_cast<void>(((result = combiners(instruction, context_)) || ...));
    return result;
  }

  /// Goes on from where the last search ended, since a block may have thousands of phis.
  Instruction* afterLastPhi(const Instruction* phi) {
    const Instruction*& last = lastPhis_[phi->block()];
    if (!last || last->isErased()) last = phi;
    while (isPhi(last->next())) last = last->next();
    return last->next();
  }

  void replace(Instruction* instruction, Value* result, uint32_t firstNewId) {
    if (auto* replacement = result->as<Instruction>()) {
      if (replacement->id() >= firstNewId) function_.deriveName(replacement, instruction, "");
      revisit(replacement);
      // The entries of a new phi, and the arms of a new select, may be made in other places.
      if (replacement->isAnyOf(Opcode::Phi, Opcode::Select) && replacement->id() >= firstNewId)
        revisitNewOperands(replacement, firstNewId);
    }
    instruction->replaceAndErase(result);
  }

  void revisitNewOperands(const Instruction* user, uint32_t firstNewId) {
    for (Value* operand : user->operands())
      if (operand->is<Instruction>() && operand->id() >= firstNewId) again_.push(operand->as<Instruction>());
  }

  /// Unless the sweep is still to reach it. It may never reach one that this pass has made.
  void revisit(Instruction* instruction) {
    if (instruction->id() >= firstMadeId_ || isSwept_[instruction]) again_.push(instruction);
  }

  /// An operand that loses a use may now be dead, or have just one user, which some rules wait for.
  void revisitOldOperands() {
    for (Value* operand : oldOperands_) {
      auto* instruction = operand->as<Instruction>();
      if (!instruction || instruction->isErased()) continue;
      if (instruction->isUnused())
        again_.push(instruction);
      else if (instruction->hasOneUse())
        revisit(instruction->onlyUser());
    }
  }

  Function& function_;
  FunctionContext& context_;
  const DominatorTree& tree_;
  uint32_t firstMadeId_; ///< From this id on, instructions are this pass's own.
  ValueTable<bool> isSwept_;
  Worklist again_;
  HashMap<const Block*, const Instruction*> lastPhis_;
  std::vector<Value*> oldOperands_; ///< Of the instruction being visited, before it changed.
  size_t budget_;                   ///< The rewrites that are left.
};

} // namespace

void runInstCombine(Function& function, FunctionContext& context) { Combiner(function, context).sweep(); }

} // namespace miniopt
