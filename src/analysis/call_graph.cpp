#include "analysis/call_graph.h"
#include "support/hash_map.h"

#include <algorithm>

namespace miniopt {
namespace {

// About twice what the inliner accepts, since a function shrinks before it is measured.
constexpr size_t LargeFunction = 120;

/// A frame of a depth-first walk. The walks keep their own stacks, since a chain of calls may be very long.
struct Visit {
  Function* function;
  size_t nextCallee = 0;
};

/// Within a cycle: whether the callee should go first, so that it can be inlined.
bool isWorthWaitingFor(const Function* caller, const Function* callee) {
  if (callee->has(Attr::AlwaysInline)) return true;
  // Waiting could lead to one of its own callers, which would then have to go first.
  if (caller->has(Attr::AlwaysInline)) return false;
  return callee->instructionCount() < LargeFunction && !callee->has(Attr::NoInline) &&
         !callee->has(Attr::NoReturn);
}

} // namespace

/// Tarjan's algorithm, which finishes each strongly connected component after those it calls.
class CallGraph::ComponentFinder {
public:
  ComponentFinder(CallGraph& graph, size_t idLimit)
      : graph_(graph), number_(idLimit, Unvisited), lowest_(idLimit) {}

  void searchFrom(Function* root) {
    if (number_[root->id()] == Unvisited) enter(root);
    while (!path_.empty()) {
      Visit& visit = path_.back();
      const std::span<Function* const> callees = graph_.callees(visit.function);
      if (visit.nextCallee < callees.size())
        follow(visit.function, callees[visit.nextCallee++]);
      else
        leave(visit.function);
    }
  }

private:
  static constexpr uint32_t Unvisited = 0;

  void enter(Function* function) {
    ++visited_;
    number_[function->id()] = visited_;
    lowest_[function->id()] = visited_;
    open_.push_back(function);
    path_.push_back({function});
  }

  void follow(const Function* caller, Function* callee) {
    if (number_[callee->id()] == Unvisited)
      enter(callee);
    else if (!graph_.isOrdered_[callee->id()])
      noteReaches(caller, number_[callee->id()]);
  }

  void leave(Function* function) {
    path_.pop_back();
    const uint32_t lowest = lowest_[function->id()];
    if (!path_.empty()) noteReaches(path_.back().function, lowest);
    if (lowest != number_[function->id()]) return;
    // It reaches nothing that was opened earlier, so with all that was opened later it forms a component.
    auto first = open_.end() - 1;
    while (*first != function) --first;
    graph_.orderComponent({first, open_.end()});
    open_.erase(first, open_.end());
  }

  void noteReaches(const Function* function, uint32_t number) {
    lowest_[function->id()] = std::min(lowest_[function->id()], number);
  }

  CallGraph& graph_;
  std::vector<uint32_t> number_; ///< In the order of the visits.
  std::vector<uint32_t> lowest_; ///< The lowest number of an open function that it is known to reach.
  std::vector<Function*> open_;  ///< Visited, but in no finished component yet.
  std::vector<Visit> path_;
  uint32_t visited_ = 0;
};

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
  ComponentFinder finder(*this, module.globalIdLimit());
  for (Function* root : module.definitions()) finder.searchFrom(root);
}

void CallGraph::orderComponent(std::span<Function* const> members) {
  // The smallest first, as they are the likeliest to be inlined.
  std::vector<Function*> roots(members.begin(), members.end());
  std::ranges::stable_sort(roots, {}, &Function::instructionCount);
  for (Function* root : roots) {
    if (members.size() > 1) isRecursive_[root->id()] = true;
    if (!isOrdered_[root->id()]) orderFrom(root);
  }
}

/// Appends the root to the order, after the callees that are worth waiting for.
void CallGraph::orderFrom(Function* root) {
  isOrdered_[root->id()] = true;
  std::vector<Visit> path{{root}};
  while (!path.empty()) {
    Visit& visit = path.back();
    if (visit.nextCallee == callees(visit.function).size()) {
      order_.push_back(visit.function);
      path.pop_back();
      continue;
    }
    Function* callee = callees(visit.function)[visit.nextCallee++];
    if (isOrdered_[callee->id()] || !isWorthWaitingFor(visit.function, callee)) continue;
    isOrdered_[callee->id()] = true;
    path.push_back({callee});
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
    if (callee && callee->isIntrinsic()) return;
    const bool isNew = seen.insert(callee).second;
    if (isNew) callees.push_back(callee);
  });
  return callees;
}

} // namespace miniopt
