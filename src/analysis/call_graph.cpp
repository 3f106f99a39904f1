#include "analysis/call_graph.h"
#include "support/hash_map.h"

#include <algorithm>

namespace miniopt {
namespace {

// About twice what the inliner accepts, since a function shrinks before it is measured.
constexpr size_t LargeFunction = 120;

struct Visit {
  Function* function;
  size_t nextCallee = 0;
};

} // namespace

CallGraph::CallGraph(const Module& module)
    : isRecursive_(module.globalIdLimit()), isOrdered_(module.globalIdLimit()) {
  Grouped<Function*>::Entries calls;
  std::vector<const Function*> lastCaller(module.globalIdLimit());
  for (const Function* caller : module.functions()) {
    for (const auto& [global, use] : caller->globalOperands()) {
      auto* callee = global->as<Function>();
      if (!callee || !callee->hasBody() || lastCaller[callee->id()] == caller) continue;
      if (!use->user()->isCall() || use->user()->directCallee() != callee) continue;
      lastCaller[callee->id()] = caller;
      calls.emplace_back(caller->id(), callee);
      if (callee == caller) isRecursive_[caller->id()] = true;
    }
  }
  callees_ = {module.globalIdLimit(), calls};
  findComponents(module);
}

/// Tarjan's algorithm, which finishes each strongly connected component after those it calls.
void CallGraph::findComponents(const Module& module) {
  std::vector<uint32_t> number(module.globalIdLimit());
  std::vector<uint32_t> lowest(module.globalIdLimit());
  std::vector<Function*> open;
  std::vector<Visit> path;
  uint32_t counter = 0;
  const auto enter = [&](Function* function) {
    number[function->id()] = lowest[function->id()] = ++counter;
    open.push_back(function);
    path.push_back({function});
  };
  for (Function* root : module.definitions()) {
    if (number[root->id()] == 0) enter(root);
    while (!path.empty()) {
      Function* function = path.back().function;
      uint32_t& low = lowest[function->id()];
      if (path.back().nextCallee < callees(function).size()) {
        Function* callee = callees(function)[path.back().nextCallee++];
        if (number[callee->id()] == 0)
          enter(callee);
        else if (!isOrdered_[callee->id()])
          low = std::min(low, number[callee->id()]);
        continue;
      }
      path.pop_back();
      if (!path.empty())
        lowest[path.back().function->id()] = std::min(lowest[path.back().function->id()], low);
      if (low != number[function->id()]) continue;
      const auto first = std::prev(std::find(open.rbegin(), open.rend(), function).base());
      orderComponent({first, open.end()});
      open.erase(first, open.end());
    }
  }
}

void CallGraph::orderComponent(std::span<Function* const> members) {
  const auto isWorthWaitingFor = [](const Function* caller, const Function* callee) {
    if (callee->has(Attr::AlwaysInline)) return true;
    // Waiting could lead to one of its own callers, which would then have to go first.
    if (caller->has(Attr::AlwaysInline)) return false;
    return callee->instructionCount() < LargeFunction && !callee->has(Attr::NoInline) &&
           !callee->has(Attr::NoReturn);
  };
  std::vector<Function*> roots(members.begin(), members.end());
  std::ranges::stable_sort(roots, {}, &Function::instructionCount);
  for (Function* root : roots) {
    if (members.size() > 1) isRecursive_[root->id()] = true;
    if (std::exchange(isOrdered_[root->id()], true)) continue;
    for (std::vector<Visit> path{{root}}; !path.empty();) {
      auto& [function, nextCallee] = path.back();
      if (nextCallee == callees(function).size()) {
        order_.push_back(function);
        path.pop_back();
      } else if (Function* callee = callees(function)[nextCallee++];
                 isWorthWaitingFor(function, callee) && !std::exchange(isOrdered_[callee->id()], true)) {
        path.push_back({callee});
      }
    }
  }
}

bool isUnsplitCoroutine(const Function& function) {
  // The string is the spelling up to LLVM 14.
  return function.has(Attr::PresplitCoroutine) || function.attributes().find("coroutine.presplit");
}

bool hasHiddenCode(const Function& function) {
  return function.has(Attr::Naked) || function.prologueData || isUnsplitCoroutine(function);
}

std::vector<const Function*> allCalleesOf(const Function& function) {
  std::vector<const Function*> callees;
  HashSet<const Function*> seen;
  forEachInstruction(function, [&](const Instruction* call) {
    if (!call->isCall() || call->callee()->kind() == ValueKind::InlineAsm) return;
    const auto* callee = call->callee()->as<Function>();
    if ((!callee || !callee->isIntrinsic()) && seen.insert(callee).second) callees.push_back(callee);
  });
  return callees;
}

} // namespace miniopt
