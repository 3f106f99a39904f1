// instcombine: rewrites instructions into fewer, cheaper or more canonical ones.
//
//   %a = mul i32 %x, 8                %a = shl i32 %x, 3
//   %b = icmp sle i32 %a, 9      =>   %b = icmp slt i32 %a, 10
//   %c = xor i1 %b, true              br i1 %b, label %no, label %yes
//   br i1 %c, label %yes, label %no
//
// The algebra is in the .rules files, for scalar integers of up to 128 bits. The rest is here and in
// combiners.h. It leaves the edges of the CFG alone.
#include "analysis/definedness.h"
#include "ir/effects.h"
#include "support/hash_map.h"
#include "transforms/peephole/combiners.h"
#include "transforms/peephole/rule_support.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/dead_code.h"
#include "transforms/utils/phis.h"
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

bool moveConstantRight(Instruction* instruction) {
  const bool isCompared = isCompare(instruction->opcode());
  const bool isMinMax = instruction->is(Opcode::Call) && isMinOrMax(builtinOf(instruction));
  const unsigned left = isMinMax ? 1 : 0;
  if (!(isCompared || isMinMax || isCommutative(instruction->opcode())) ||
      !instruction->operand(left)->is<Constant>() || instruction->operand(left + 1)->is<Constant>())
    return false;
  instruction->swapOperands(left, left + 1);
  if (isCompared) instruction->setPredicate(swapped(instruction->predicate()));
  if (isMinMax) swapArgumentAttributes(instruction);
  return true;
}

/// The `x` of `xor x, true`.
Value* negatedIn(Value* value) {
  const Instruction* negation = value->as(Opcode::Xor);
  return negation && negation->operand(1) == makeBool(value->context(), true) ? negation->operand(0)
                                                                              : nullptr;
}

Value* invertCompare(Instruction* negation) {
  auto* compare = negatedIn(negation) ? negation->operand(0)->as<Instruction>() : nullptr;
  if (!compare || !isCompare(compare->opcode()) || !compare->hasOneUse()) return nullptr;
  return IRBuilder(negation).createInverse(compare);
}

Value* combineSelect(Instruction* select, const Vocabulary& vocabulary) {
  if (!select->type()->isInteger(1)) return nullptr;
  const bool isAnd = isZero(select->operand(2));
  const bool isOr = select->operand(1) == makeBool(select->context(), true);
  const Opcode opcode = isAnd ? Opcode::And : Opcode::Or;
  Value* second = select->operand(isAnd ? 1 : 2);
  return (isAnd || isOr) && vocabulary.allows(opcode) && isNeverPoison(second)
             ? IRBuilder(select).createBinary(opcode, select->condition(), second)
             : nullptr;
}

/// Undoes a cast or an added constant on the cases instead.
Value* combineSwitch(Instruction* choice) {
  const auto* computed = choice->condition()->as<Instruction>();
  if (!computed || !rule_support::isPlainInteger(computed)) return nullptr;
  const Integer* added = computed->is(Opcode::Add) ? intValue(computed->operand(1)) : nullptr;
  if (!added && !computed->is(Opcode::ZExt) && !computed->is(Opcode::SExt)) return nullptr;
  const unsigned width = computed->operand(0)->type()->width();
  const auto before = [&](unsigned index) {
    return added ? *intValue(choice->caseValue(index)) - *added
                 : intValue(choice->caseValue(index))->zext(width);
  };
  for (unsigned index = 0; index < choice->caseCount() && !added; ++index) {
    const Integer& wide = *intValue(choice->caseValue(index));
    if (wide !=
        (computed->is(Opcode::ZExt) ? before(index).zext(wide.width()) : before(index).sext(wide.width())))
      return nullptr;
  }
  for (unsigned index = 0; index < choice->caseCount(); ++index)
    choice->setCaseValue(index, makeInt(choice->context(), before(index)));
  choice->setOperand(0, computed->operand(0));
  return choice;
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
        isAhead_(function.valueIdLimit(), true),
        budget_(MostRewritesPerInstruction * function.instructionCount()) {}

  bool run() {
    for (const Block* block : tree_.reversePostorder()) {
      for (Instruction* instruction : block->instructions()) {
        if (instruction->id() < isAhead_.size()) isAhead_[instruction->id()] = false;
        for (Instruction* next = instruction; next && budget_ != 0; next = again_.pop())
          if (tree_.isReachable(next->block())) visit(next);
      }
    }
    if (budget_ == 0)
      context_.missed(function_.entry(), "rewriting ends early, after {} steps for each instruction",
                      MostRewritesPerInstruction);
    return changed_;
  }

private:
  void revisit(Instruction* instruction) {
    if (instruction->id() >= isAhead_.size() || !isAhead_[instruction->id()]) again_.push(instruction);
  }

  /// An operand that loses a use may now be dead, or have just one user, which some rules wait for.
  void revisitOperands(std::span<Value* const> operands) {
    for (Value* operand : operands) {
      auto* instruction = operand->as<Instruction>();
      if (!instruction || instruction->isErased()) continue;
      if (instruction->isUnused())
        again_.push(instruction);
      else if (instruction->hasOneUse())
        revisit(instruction->onlyUser());
    }
  }

  void visit(Instruction* instruction) {
    operands_.assign(instruction->operands().begin(), instruction->operands().end());
    if (isDead(instruction)) {
      instruction->erase();
      changed_ = true;
      return revisitOperands(operands_);
    }
    const uint32_t firstNewId = function_.valueIdLimit();
    Instruction* following = instruction->next();
    Value* result = rewrite(instruction);
    if (!result) return;
    changed_ = true;
    --budget_;
    context_.count("instructions combined");

    for (Instruction* user : instruction->users()) revisit(user);
    if (result != instruction) {
      if (auto* replacement = result->as<Instruction>()) {
        if (replacement->id() >= firstNewId) function_.deriveName(replacement, instruction, "");
        revisit(replacement);
      }
      instruction->replaceAndErase(result);
    }
    revisitOperands(operands_);
    for (Instruction* made = following ? following->previous() : instruction;
         made && (made == instruction || made->id() >= firstNewId); made = made->previous())
      again_.push(made);
  }

  /// Goes on from where the last search ended, since a block may have thousands of phis.
  Instruction* afterLastPhi(const Instruction* phi) {
    const Instruction*& last = lastPhis_[phi->block()];
    if (!last || last->isErased()) last = phi;
    while (isPhi(last->next())) last = last->next();
    return last->next();
  }

  Value* rewrite(Instruction* instruction) {
    if (Value* simpler = instruction->type()->isVoid() ? nullptr : simplify(instruction, &tree_)) {
      context_.done(instruction, "{} is always {}", instruction, simpler);
      return simpler;
    }
    if (moveConstantRight(instruction)) return instruction;
    rule_support::Rewriter rewriter(instruction, &context_.vocabulary);
    if (Value* result = rule_support::applyCombiningRules(instruction, rewriter)) {
      context_.done(instruction, "{} is rewritten by the rule {}", instruction, rewriter.rule);
      return result;
    }
    if (Value* result = instruction->operandCount() != 0 && instruction->operand(0)->is(Opcode::Phi)
                            ? foldIntoPhi(instruction, context_)
                            : nullptr)
      return result;
    switch (instruction->opcode()) {
    case Opcode::Phi:
      return mergesCopies(instruction) ? computeOnceAt(instruction, afterLastPhi(instruction)) : nullptr;
    case Opcode::Xor: return invertCompare(instruction);
    case Opcode::Select: return combineSelect(instruction, context_.vocabulary);
    case Opcode::Switch: return combineSwitch(instruction);
    case Opcode::BitCast: return combineBitCast(instruction);
    case Opcode::GetElementPtr: return combineGep(instruction, context_);
    case Opcode::Load: return combineLoad(instruction, context_);
    case Opcode::Call: return combineCall(instruction, context_);
    case Opcode::Store:
      if (!instruction->isPlainAccess() || instruction->storedValue()->kind() != ValueKind::Poison)
        return nullptr;
      instruction->erase();
      return instruction;
    case Opcode::CondBr:
      if (!negatedIn(instruction->condition())) return nullptr;
      instruction->setOperand(0, negatedIn(instruction->condition()));
      swapBranchTargets(instruction);
      return instruction;
    default: return combineFloat(instruction, context_);
    }
  }

  Function& function_;
  FunctionContext& context_;
  const DominatorTree& tree_;
  std::vector<uint8_t> isAhead_; ///< The sweep has yet to reach it.
  Worklist again_;
  HashMap<const Block*, const Instruction*> lastPhis_;
  std::vector<Value*> operands_;
  size_t budget_;
  bool changed_ = false;
};

} // namespace

void runInstCombine(Function& function, FunctionContext& context) { Combiner(function, context).run(); }

} // namespace miniopt
