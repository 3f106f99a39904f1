#include "ir/facts.h"

#include "ir/module.h"
#include "support/check.h"

namespace miniopt {

const FunctionFacts Facts::Nothing;

void Facts::cover(const Module& module) {
  indexById_.resize(module.globalIdLimit(), NotCovered);
  for (const Function* function : module.functions()) {
    if (!function->hasBody() || indexById_[function->id()] != NotCovered) continue;
    indexById_[function->id()] = functions_.size();
    functions_.push_back({function});
  }
}

FunctionFacts& Facts::toEdit(const Function& function) {
  const uint32_t index = indexOf(function);
  MINIOPT_CHECK(index != NotCovered);
  return functions_[index].facts;
}

void Facts::setHidden(const Variable& variable) {
  if (variable.id() >= isHidden_.size()) isHidden_.resize(variable.id() + 1);
  isHidden_[variable.id()] = true;
}

void Facts::forgetSummaries() {
  for (Entry& entry : functions_) entry.facts.summary = {};
}

void Facts::forgetAddresses() {
  isHidden_.clear();
  isClosed = false;
}

bool isHiddenVariable(const Value* value) {
  const auto* variable = value->as<Variable>();
  return variable && variable->context().facts().isHidden(*variable);
}

const Function* finishedCallee(const Instruction* call) {
  const Function* callee = call->isCall() ? call->directCallee() : nullptr;
  if (!callee || !callee->hasBody()) return nullptr;
  return factsOf(*call->function()).finishedCallees.holds(callee) ? callee : nullptr;
}

} // namespace miniopt
