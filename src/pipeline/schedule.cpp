#include "pipeline/schedule.h"

#include "analysis/call_graph.h"
#include "analysis/global_uses.h"
#include "support/parallel.h"

#include <condition_variable>
#include <queue>

namespace miniopt {
namespace {

/// Another function's body may hold the address of one of its blocks, which would lead out of any copy.
bool mayLendBlockAddress(const Function* function, const GlobalUses& uses) {
  if (function->addressedBlocks().empty()) return false;
  return std::ranges::any_of(uses.of(function), [&](const GlobalUses::Mention& mention) {
    return mention.use && mention.holder != function && mention.use->get() != function;
  });
}

bool asksForFrame(const Function* function) {
  return function->name().starts_with("llvm.returnaddress") ||
         function->name().starts_with("llvm.frameaddress");
}

} // namespace

Schedule::Schedule(Module& module, Facts& facts, bool calleeFirst)
    : calleeFirst_(calleeFirst), functions_(module.definitions()) {
  if (!calleeFirst) return;
  const CallGraph graph(module);
  const GlobalUses uses(module);
  functions_ = graph.calleeFirst();
  for (const Function* intrinsic : module.functions()) {
    if (!asksForFrame(intrinsic)) continue;
    for (const GlobalUses::Mention& mention : uses.of(intrinsic))
      if (const auto* user = mention.holder->as<Function>(); user && user->hasBody())
        facts.toEdit(*user).looksAtCaller = true;
  }

  constexpr uint32_t Later = UINT32_MAX;
  std::vector<uint32_t> indexById(module.globalIdLimit(), Later);
  calleeCounts_.resize(functions_.size());
  callers_.resize(functions_.size());
  for (uint32_t index = 0; index < functions_.size(); ++index) {
    const Function* function = functions_[index];
    FunctionFacts& known = facts.toEdit(*function);
    known.referenceCount = uses.of(function).size();
    known.isRecursive = graph.isRecursive(function);
    known.finishedCallees.clear();
    for (const Function* callee : graph.callees(function)) {
      if (indexById[callee->id()] == Later) continue;
      known.finishedCallees.add(callee);
      callers_[indexById[callee->id()]].push_back(index);
      ++calleeCounts_[index];
    }
    if (!mayLendBlockAddress(function, uses)) indexById[function->id()] = index;
  }
}

void Schedule::run(unsigned threads, FunctionRef<void(size_t, unsigned)> task) const {
  if (calleeFirst_)
    runAsGraph(threads, task);
  else
    parallelFor(functions_.size(), threads, task);
}

void Schedule::runAsGraph(unsigned threads, FunctionRef<void(size_t, unsigned)> task) const {
  std::vector<uint32_t> waitingFor = calleeCounts_;
  std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> ready;
  for (uint32_t index = 0; index < functions_.size(); ++index)
    if (waitingFor[index] == 0) ready.push(index);
  std::mutex mutex;
  std::condition_variable wake;
  bool hasFailed = false;

  // Each turn runs whichever function is ready first.
  parallelFor(functions_.size(), threads, [&](size_t, unsigned worker) {
    std::unique_lock lock(mutex);
    wake.wait(lock, [&] { return !ready.empty() || hasFailed; });
    if (hasFailed) return;
    const uint32_t index = ready.top();
    ready.pop();
    lock.unlock();
    try {
      task(index, worker);
    } catch (...) {
      lock.lock();
      hasFailed = true;
      wake.notify_all();
      throw;
    }
    lock.lock();
    for (const uint32_t caller : callers_[index])
      if (--waitingFor[caller] == 0) ready.push(caller);
    wake.notify_all();
  });
}

} // namespace miniopt
