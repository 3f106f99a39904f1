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
// llc turns a copy or a comparison of up to so many bytes into a few instructions.
constexpr uint64_t LargestSmallLength = 64;
// Of `memcpy` and its kin. The callee is operand 0.
constexpr unsigned LengthOperand = 3;

bool foldsWith(const Instruction* user, const Value* known) {
  const bool computes = isCast(user->opcode()) || isBinary(user->opcode()) || user->is(Opcode::ICmp);
  return computes && std::ranges::all_of(user->operands(), [&](const Value* operand) {
           return operand == known || operand->is<Constant>();
         });
}

std::vector<const Instruction*> selfCallsOf(const Function& function) {
  std::vector<const Instruction*> calls;
  for (const auto& [global, use] : function.globalOperands()) {
    const Instruction* call = use->user();
    if (global == &function && use->operandIndex() == 0 && call->isCall() && call->directCallee())
      calls.push_back(call);
  }
  return calls;
}

/// As with `!flag`: however often it is done, only a few values come of it.
bool isFlipOf(const Argument* parameter, const Value* value) {
  for (unsigned step = 0; step < LongestChain; ++step) {
    const auto* flip = value->as<Instruction>();
    if (!flip || !flip->isAnyOf(Opcode::ICmp, Opcode::Xor, Opcode::ZExt)) return false;
    value = flip->operand(0);
    if (!foldsWith(flip, value)) return false;
    if (value == parameter) return true;
  }
  return false;
}

class Judge {
public:
  Judge(Function& function, const HashMap<const Argument*, Gain>& ofCallees)
      : analyses_(function), ofCallees_(ofCallees), selfCalls_(selfCallsOf(function)) {}

  Gain gainOf(const LocalValue* known, unsigned depth) {
    Gain best = Gain::None;
    for (const Use& use : known->uses()) {
      best = std::max(best, gainAt(use));
      if (depth < LongestChain && foldsWith(use.user(), known))
        best = std::max(best, gainOf(use.user(), depth + 1));
    }
    return best;
  }

  /// Then a constant stays one at every level, and needs no register that each level would have to save.
  bool isSettingOfRecursion(const Argument* parameter) const {
    const auto keepsIt = [&](const Instruction* call) {
      const Value* passed = call->argument(parameter->index());
      // A single call may become a loop, which a call from one copy to another would not.
      return passed == parameter || (selfCalls_.size() > 1 && isFlipOf(parameter, passed));
    };
    const auto doesMoreThanPassIt = [&](const Use& use) {
      return !use.user()->isCall() || use.user()->callee() != parameter->function();
    };
    return !selfCalls_.empty() && std::ranges::all_of(selfCalls_, keepsIt) &&
           std::ranges::any_of(parameter->uses(), doesMoreThanPassIt);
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
      return !selfCalls_.empty() || loopOf(user) ? Gain::Divides : Gain::None;
    if (user->isAnyOf(Opcode::CondBr, Opcode::Switch)) return loopOf(user) ? Gain::DecidesBranch : Gain::None;
    return user->is(Opcode::ICmp) && endsInnermostLoop(user) ? Gain::BoundsLoop : Gain::None;
  }

  Gain gainAtCall(const Instruction* call, unsigned operand) const {
    if (operand == 0) return Gain::IsCalled;
    const Builtin builtin = builtinOf(call);
    if (isMemoryTransfer(builtin) || builtin == Builtin::MemCmp)
      return operand == LengthOperand ? Gain::CountsBytes : Gain::None;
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
  std::vector<const Instruction*> selfCalls_;
};

} // namespace

void SpecializationGains::learn(Function& function) {
  Judge judge(function, gains_);
  for (const Argument* parameter : function.arguments()) {
    if (isPassedOnStack(parameter->attributes())) continue;
    const Gain least = judge.isSettingOfRecursion(parameter) ? Gain::SteersRecursion : Gain::None;
    const Gain gain = std::max(least, judge.gainOf(parameter, 0));
    if (gain != Gain::None) gains_[parameter] = gain;
  }
}

bool SpecializationGains::pays(const Argument* parameter, const Value* argument) const {
  const Gain gain = lookup(gains_, parameter);
  if (const auto* function = argument->as<Function>())
    return gain > Gain::CountsBytes && !isLocalToGroup(function);
  const auto* number = argument->as<ConstantInt>();
  if (!number || number->value().width() > 64) return false;
  if (gain == Gain::BoundsLoop) return number->value().low64() <= LargestSmallBound;
  if (gain == Gain::CountsBytes) return number->value().low64() <= LargestSmallLength;
  return gain != Gain::None;
}

std::string_view SpecializationGains::reasonFor(const Argument* parameter) const {
  switch (lookup(gains_, parameter)) {
  case Gain::BoundsLoop: return "bounds a loop, which can then be unrolled";
  case Gain::CountsBytes: return "is the length of a copy or a comparison";
  case Gain::SteersRecursion: return "is handed down through a whole recursion";
  case Gain::DecidesBranch: return "decides a branch in a loop";
  case Gain::Divides: return "is a divisor, again and again";
  default: return "is a function that is called";
  }
}

} // namespace miniopt
