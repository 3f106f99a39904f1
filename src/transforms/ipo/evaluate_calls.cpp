// evaluate-calls: runs a call with constant arguments at compile time.
//
//   %r = call i32 @fib(i32 20)   =>   %r is 6765
//
// It gives up at the first thing that is not plain arithmetic, a branch, a load of a constant or another such
// call, and when its steps are spent. A call that it finishes has therefore been seen to have no effect.
#include "analysis/call_graph.h"
#include "analysis/constant_memory.h"
#include "ir/fold.h"
#include "support/hash_map.h"
#include "transforms/ipo/parameters.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

// For all calls in one function: a few milliseconds.
constexpr unsigned MostSteps = 30000;
// The evaluator recurses as the program does.
constexpr unsigned DeepestCall = 200;

using Constants = std::vector<Constant*>;

bool isPlain(const Constant* constant) {
  if (!constant) return false;
  const auto* variable = constant->as<Variable>();
  return variable ? !isLocalToGroup(variable) : constant->is<ConstantNumber>();
}

/// The call does just what the callee's instructions say, with its parameters bound to the arguments.
bool runsBodyAsWritten(const Instruction* call, const Function& callee) {
  if (callee.isReplaceable() || callee.has(Attr::OptNone) || hasHiddenCode(callee)) return false;
  if (call->hasFlag(flag::MustTail) || !call->signature().bundles.empty()) return false;
  return std::ranges::none_of(callee.signature().parameters, isPassedOnStack);
}

class Evaluator {
public:
  explicit Evaluator(unsigned steps) : steps_(steps) {}

  bool isSpent() const { return steps_ < 0; }

  /// `operands` is the callee, then the arguments. Null if the result cannot be found.
  Constant* call(const Instruction* call, const Constants& operands, unsigned depth) {
    const bool callsItself = call->directCallee() == call->function();
    const Function* callee = callsItself ? call->function() : finishedCallee(call);
    if (!callee || depth > DeepestCall || !runsBodyAsWritten(call, *callee)) return nullptr;
    if (const auto known = results_.find(operands); known != results_.end()) return known->second;
    Constant* result = run(*callee, operands, depth);
    return results_[operands] = result;
  }

private:
  using Values = HashMap<const Value*, Constant*>;

  static Constant* valueOf(Value* value, const Values& values) {
    return value->is<Constant>() ? value->as<Constant>() : lookup(values, value);
  }

  static Constant* resultOf(const Instruction* ret, const Values& values) {
    Constant* result = ret->operandCount() != 0 ? valueOf(ret->operand(0), values) : nullptr;
    return isPlain(result) ? result : nullptr;
  }

  static const Block* destinationOf(const Instruction* terminator, const Values& values) {
    if (terminator->is(Opcode::Br)) return terminator->successor(0);
    if (!terminator->is(Opcode::CondBr) && !terminator->is(Opcode::Switch)) return nullptr;
    // Only an address can be without a value.
    return destinationFor(terminator, valueOf(terminator->condition(), values));
  }

  Constant* run(const Function& function, const Constants& operands, unsigned depth) {
    Values values;
    for (const Argument* parameter : function.arguments())
      values[parameter] = operands[parameter->index() + 1];
    for (const Block* block = function.entry(); --steps_ >= 0;) {
      const Instruction* next = block->firstNonPhi();
      for (; !next->isTerminator(); next = next->next())
        if (!step(next, values, depth)) return nullptr;
      if (next->is(Opcode::Ret)) return resultOf(next, values);
      const Block* destination = destinationOf(next, values);
      if (!destination) return nullptr;

      Constants entering;
      for (const Instruction* phi : destination->phis())
        entering.push_back(valueOf(phi->incomingValue(block), values));
      auto value = entering.begin();
      for (const Instruction* phi : destination->phis()) values[phi] = *value++;
      steps_ -= std::ssize(entering);
      block = destination;
    }
    return nullptr;
  }

  bool step(const Instruction* instruction, Values& values, unsigned depth) {
    --steps_;
    // An address is worked out by the load that uses it.
    if (instruction->is(Opcode::GetElementPtr)) return true;
    Constant* result =
        instruction->is(Opcode::Load)
            ? readConstantMemory(instruction, [&](const Value* index) { return lookup(values, index); })
            : compute(instruction, values, depth);
    values[instruction] = result;
    return isPlain(result);
  }

  Constant* compute(const Instruction* instruction, const Values& values, unsigned depth) {
    Constants operands;
    for (Value* operand : instruction->operands())
      if (!operands.emplace_back(valueOf(operand, values))) return nullptr;
    if (Constant* folded = foldInstruction(instruction, operands)) return folded;
    return instruction->is(Opcode::Call) ? call(instruction, operands, depth + 1) : nullptr;
  }

  long steps_;
  HashMap<Constants, Constant*> results_;
};

} // namespace

void runEvaluateCalls(Function& function, FunctionContext& context) {
  Evaluator evaluator(context.parameter("steps", MostSteps));
  size_t count = 0;
  forEachInstruction(function, [&](Instruction* call) {
    const auto isKnown = [](const Value* argument) { return isPlain(argument->as<Constant>()); };
    if (!call->is(Opcode::Call) || !finishedCallee(call) || call->type()->isVoid() ||
        !std::ranges::all_of(call->arguments(), isKnown))
      return;
    Constants operands;
    for (Value* operand : call->operands()) operands.push_back(operand->as<Constant>());
    if (Constant* result = evaluator.call(call, operands, 0)) {
      context.done(call, "this call of {} always gives {}", call->callee(), result);
      call->replaceAndErase(result);
      ++count;
    } else if (evaluator.isSpent()) {
      context.missed(call, "this call of {} is not evaluated: the steps allowed for that are spent",
                     call->callee());
    }
  });
  context.count("calls evaluated", count);
}

} // namespace miniopt
