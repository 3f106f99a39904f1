// evaluate-calls: runs a call with constant arguments at compile time.
//
//   %r = call i32 @fib(i32 20)   =>   %r is 6765
//
//   1. Find the calls of finished functions whose arguments are all constant.
//   2. Interpret the callee, block by block, and remember each call's result for the same arguments.
//   3. If it returns a constant, replace the call by that.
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

/// A number, or the address of a variable that any function may name.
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

  /// Whether the last call given to `evaluate` led to calls that nest too deeply.
  bool wentTooDeep() const { return wentTooDeep_; }

  /// The arguments must be constants. Null if the result cannot be found.
  Constant* evaluate(const Instruction* call) {
    wentTooDeep_ = false;
    Constants operands;
    for (Value* operand : call->operands()) operands.push_back(operand->as<Constant>());
    return runCall(call, operands, 0);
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
    if (!terminator->isAnyOf(Opcode::CondBr, Opcode::Switch)) return nullptr;
    // Only an address can be without a value.
    return destinationFor(terminator, valueOf(terminator->condition(), values));
  }

  /// `operands` is the callee, then the arguments.
  Constant* runCall(const Instruction* call, const Constants& operands, unsigned depth) {
    const bool callsItself = call->directCallee() == call->function();
    const Function* callee = callsItself ? call->function() : finishedCallee(call);
    if (!callee || !runsBodyAsWritten(call, *callee)) return nullptr;
    if (depth > DeepestCall) {
      wentTooDeep_ = true;
      return nullptr;
    }
    const auto known = results_.find(operands);
    if (known != results_.end()) return known->second;
    Constant* result = runBody(*callee, operands, depth);
    results_[operands] = result;
    return result;
  }

  Constant* runBody(const Function& function, const Constants& operands, unsigned depth) {
    Values values;
    for (const Argument* parameter : function.arguments())
      values[parameter] = operands[parameter->index() + 1];
    const Block* block = function.entry();
    while (true) {
      --steps_;
      if (isSpent()) return nullptr;
      for (const Instruction* next = block->firstNonPhi(); !next->isTerminator(); next = next->next())
        if (!step(next, values, depth)) return nullptr;
      const Instruction* terminator = block->terminator();
      if (terminator->is(Opcode::Ret)) return resultOf(terminator, values);
      const Block* destination = destinationOf(terminator, values);
      if (!destination) return nullptr;
      takeEdge(block, destination, values);
      block = destination;
    }
  }

  /// All phis read before any is written, since one may be the operand of another.
  void takeEdge(const Block* source, const Block* destination, Values& values) {
    Constants entering;
    for (const Instruction* phi : destination->phis())
      entering.push_back(valueOf(phi->incomingValue(source), values));
    size_t index = 0;
    for (const Instruction* phi : destination->phis()) values[phi] = entering[index++];
    steps_ -= std::ssize(entering);
  }

  /// False if the instruction's result cannot be found.
  bool step(const Instruction* instruction, Values& values, unsigned depth) {
    --steps_;
    // An address is worked out by the load that uses it.
    if (instruction->is(Opcode::GetElementPtr)) return true;
    const auto known = [&](const Value* index) { return lookup(values, index); };
    Constant* result = instruction->is(Opcode::Load) ? readConstantMemory(instruction, known)
                                                     : compute(instruction, values, depth);
    values[instruction] = result;
    return isPlain(result);
  }

  Constant* compute(const Instruction* instruction, const Values& values, unsigned depth) {
    Constants operands;
    for (Value* operand : instruction->operands()) {
      Constant* value = valueOf(operand, values);
      if (!value) return nullptr;
      operands.push_back(value);
    }
    if (Constant* folded = foldInstruction(instruction, operands)) return folded;
    return instruction->is(Opcode::Call) ? runCall(instruction, operands, depth + 1) : nullptr;
  }

  long steps_; ///< Those that are left.
  bool wentTooDeep_ = false;
  HashMap<Constants, Constant*> results_;
};

bool isCandidate(const Instruction* call) {
  if (!call->is(Opcode::Call) || !finishedCallee(call) || call->type()->isVoid()) return false;
  const auto isKnown = [](const Value* argument) { return isPlain(argument->as<Constant>()); };
  return std::ranges::all_of(call->arguments(), isKnown);
}

} // namespace

void runEvaluateCalls(Function& function, FunctionContext& context) {
  Evaluator evaluator(context.parameter("steps", MostSteps));
  size_t count = 0;
  forEachInstruction(function, [&](Instruction* call) {
    if (!isCandidate(call)) return;
    if (Constant* result = evaluator.evaluate(call)) {
      context.done(call, "this call of {} always gives {}", call->callee(), result);
      call->replaceAndErase(result);
      ++count;
    } else if (evaluator.isSpent()) {
      context.missed(call, "this call of {} is not evaluated: the steps allowed for that are spent",
                     call->callee());
    } else if (evaluator.wentTooDeep()) {
      context.missed(call, "this call of {} is not evaluated: its calls nest more than {} deep",
                     call->callee(), DeepestCall);
    }
  });
  context.count("calls evaluated", count);
}

} // namespace miniopt
