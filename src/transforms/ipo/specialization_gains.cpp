// Follows each parameter through what would fold with it, to the uses that would become cheaper.
#include "transforms/ipo/specialization_gains.h"

#include "analysis/function_analyses.h"
#include "analysis/global_uses.h"
#include "transforms/ipo/parameters.h"

namespace miniopt {
namespace {

using Gain = SpecializationGains::Gain;

// Instructions between the parameter and a use, such as a widening and a compare.
constexpr unsigned LongestChain = 3;
// Longer loops are not unrolled fully, and know their bound about as well from a register.
constexpr uint64_t LargestSmallBound = 16;

bool foldsWith(const Instruction* user, const Value* known) {
  const bool computes = isCast(user->opcode()) || isBinary(user->opcode()) || user->is(Opcode::ICmp);
  return computes && std::ranges::all_of(user->operands(), [&](const Value* operand) {
           return operand == known || operand->is<Constant>();
         });
}

bool callsItself(const Function& function) {
  return std::ranges::any_of(function.globalOperands(),
                             [&](const GlobalOperand& operand) { return operand.global == &function; });
}

class Judge {
public:
  Judge(Function& function, const HashMap<const Argument*, Gain>& ofCallees)
      : analyses_(function), ofCallees_(ofCallees), callsItself_(callsItself(function)) {}

  Gain gainOf(const LocalValue* known, unsigned depth) {
    Gain best = Gain::None;
    for (const Use& use : known->uses()) {
      best = std::max(best, gainAt(use));
      if (depth < LongestChain && foldsWith(use.user(), known))
        best = std::max(best, gainOf(use.user(), depth + 1));
    }
    return best;
  }

private:
  const Loop* loopOf(const Instruction* instruction) {
    return analyses_.loops().loopOf(instruction->block());
  }

  Gain gainAt(const Use& use) {
    const Instruction* user = use.user();
    if (user->isCall()) return gainAtCall(user, use.operandIndex());
    const bool isDivision = user->isAnyOf(Opcode::UDiv, Opcode::SDiv, Opcode::URem, Opcode::SRem);
    if (isDivision && use.operandIndex() == 1)
      return callsItself_ || loopOf(user) ? Gain::Always : Gain::None;
    if (user->isAnyOf(Opcode::CondBr, Opcode::Switch)) return loopOf(user) ? Gain::Always : Gain::None;
    return user->is(Opcode::ICmp) && endsInnermostLoop(user) ? Gain::IfSmall : Gain::None;
  }

  Gain gainAtCall(const Instruction* call, unsigned operand) const {
    if (operand == 0) return Gain::Always;
    const Function* callee = call->directCallee();
    if (!callee || operand > callee->arguments().size()) return Gain::None;
    return lookup(ofCallees_, callee->arguments()[operand - 1]);
  }

  bool endsInnermostLoop(const Instruction* compare) {
    const Instruction* branch = compare->onlyUser();
    const Loop* loop = branch && branch->is(Opcode::CondBr) ? loopOf(branch) : nullptr;
    if (!loop || loop->height() != 0) return false;
    return !loop->contains(branch->successor(0)) || !loop->contains(branch->successor(1));
  }

  FunctionAnalyses analyses_;
  const HashMap<const Argument*, Gain>& ofCallees_;
  bool callsItself_;
};

} // namespace

void SpecializationGains::learn(Function& function) {
  Judge judge(function, gains_);
  for (const Argument* parameter : function.arguments()) {
    if (isPassedOnStack(parameter->attributes())) continue;
    const Gain gain = judge.gainOf(parameter, 0);
    if (gain != Gain::None) gains_[parameter] = gain;
  }
}

bool SpecializationGains::pays(const Argument* parameter, const Value* argument) const {
  const Gain gain = lookup(gains_, parameter);
  if (const auto* function = argument->as<Function>())
    return gain == Gain::Always && !isLocalToGroup(function);
  const auto* number = argument->as<ConstantInt>();
  if (!number || number->value().width() > 64) return false;
  return gain == Gain::Always || (gain == Gain::IfSmall && number->value().low64() <= LargestSmallBound);
}

} // namespace miniopt
