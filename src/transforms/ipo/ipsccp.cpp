// ipsccp: carries constants into and out of functions.
//
//   define internal i32 @f(i32 %n) { ret i32 %n }   =>   define internal i32 @f(i32 %n) { ret i32 7 }
//   %r = call i32 @f(i32 7)  ret i32 %r                  call i32 @f(i32 7)  ret i32 7
//
// A parameter is constant if all calls are known and agree. sccp runs on each function that learns something,
// which may make more arguments and results constant. deadargelim removes what is left unused.
#include "analysis/call_graph.h"
#include "analysis/global_uses.h"
#include "ir/module.h"
#include "transforms/pass.h"

#include <algorithm>

namespace miniopt {

Change runSccp(Function& function, PassContext& context);

namespace {

// Each sweep goes down the call graph with the arguments, and up again with the results.
constexpr unsigned MostSweeps = 3;

/// The one constant among some values, where undef may count as any.
class Agreement {
public:
  void add(Value* value, bool isIgnored) {
    if (isIgnored || value->isUndefOrPoison()) return;
    // The address of a thread's own variable is not the same everywhere, and an expression may hide one.
    const Value* base = value->kind() == ValueKind::Expression ? value->as<Constant>()->parts()[0] : value;
    const bool travels = value->is<Constant>() &&
                         (base->is<Global>() ? base->as<Global>()->threadLocal.empty() : base == value);
    differs_ |= !travels || (constant_ && constant_ != value);
    constant_ = value->as<Constant>();
  }
  Constant* constant() const { return differs_ ? nullptr : constant_; }

private:
  Constant* constant_ = nullptr;
  bool differs_ = false;
};

class Propagator {
public:
  Propagator(Module& module, PassContext& context)
      : context_(context), uses_(module), isStale_(module.globalIdLimit()),
        isOnlyCalled_(module.globalIdLimit()) {
    for (const Function* function : module.functions())
      isOnlyCalled_[function->id()] = uses_.isOnlyCalled(function);
  }

  bool sweep(const std::vector<Function*>& calleeFirst) {
    const size_t before = replaced_;
    for (size_t index = calleeFirst.size(); index-- > 0;) {
      if (isOnlyCalled_[calleeFirst[index]->id()] && !calleeFirst[index]->has(Attr::Naked))
        passArguments(*calleeFirst[index]);
      refresh(*calleeFirst[index]);
    }
    for (Function* function : calleeFirst) {
      refresh(*function);
      if (function->hasExactBody() && !function->resultType()->isVoid() && !function->has(Attr::Naked))
        passResult(*function);
    }
    return replaced_ != before;
  }

private:
  void refresh(Function& function) {
    if (std::exchange(isStale_[function.id()], false) && !function.has(Attr::OptNone))
      runSccp(function, context_);
  }

  template <class Visit>
  void forEachCall(const Function& function, const Visit& visit) const {
    for (const auto& [holder, use] : uses_.of(&function))
      if (use && !use->user()->isErased() && use->user()->isCall() && use->operandIndex() == 0 &&
          use->user()->directCallee() == &function)
        visit(use->user());
  }

  void replace(LocalValue* value, Function& function, Constant* constant) {
    if (function.has(Attr::OptNone)) return;
    context_.done(value, "{} is always {}", value, constant);
    context_.count(value->is<Argument>() ? "parameters made constant" : "results made constant");
    function.replaceAllUses(value, constant);
    isStale_[function.id()] = true;
    ++replaced_;
    if (constant->type()->isAggregate() || constant->type()->scalar()->isPointer())
      admitOtherMemory(function);
  }

  /// What it reached through a parameter, it may now reach by name.
  static void admitOtherMemory(Function& function) {
    MemoryEffects memory = function.attributes().memory();
    memory.other |= memory.arguments;
    if (memory != function.attributes().memory())
      function.setAttributes(function.attributes().withMemory(function.context(), memory));
  }

  void passArguments(Function& function) {
    for (Argument* parameter : function.arguments()) {
      const AttributeSet attributes = parameter->attributes();
      if (parameter->isUnused() || attributes.has(Attr::ByVal) || attributes.has(Attr::InAlloca) ||
          attributes.has(Attr::Preallocated) || attributes.has(Attr::SwiftError))
        continue;
      Agreement agreement;
      forEachCall(function, [&](const Instruction* call) {
        agreement.add(call->argument(parameter->index()), call->argument(parameter->index()) == parameter);
      });
      if (agreement.constant()) replace(parameter, function, agreement.constant());
    }
  }

  void passResult(const Function& function) {
    Agreement agreement;
    for (const Block* block : function.blocks()) {
      if (!block->terminator()->is(Opcode::Ret)) continue;
      Value* result = block->terminator()->operand(0);
      agreement.add(result,
                    result->is(Opcode::Call) && result->as<Instruction>()->directCallee() == &function);
    }
    if (agreement.constant())
      forEachCall(function, [&](Instruction* call) {
        if (!call->isUnused() && !call->hasFlag(flag::MustTail))
          replace(call, *call->function(), agreement.constant());
      });
  }

  PassContext& context_;
  GlobalUses uses_;
  std::vector<uint8_t> isStale_;
  std::vector<uint8_t> isOnlyCalled_;
  size_t replaced_ = 0;
};

} // namespace

Change runIpsccp(Module& module, PassContext& context) {
  for (Function* function : module.functions()) function->forgetInferred();
  const CallGraph graph(module);
  Propagator propagator(module, context);
  unsigned sweeps = 0;
  while (sweeps < MostSweeps && propagator.sweep(graph.calleeFirst())) ++sweeps;
  return changedIf(sweeps != 0, Change::ControlFlow);
}

} // namespace miniopt
