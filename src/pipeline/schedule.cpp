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

} // namespace

Schedule::Schedule(Module& module, bool calleeFirst)
    : calleeFirst_(calleeFirst), functions_(module.definitions()) {
  if (!calleeFirst) return;
  const CallGraph graph(module);
  const GlobalUses uses(module);
  functions_ = graph.calleeFirst();
  for (const Function* intrinsic : module.functions())
    if (intrinsic->name().starts_with("llvm.returnaddress") ||
        intrinsic->name().starts_with("llvm.frameaddress"))
      for (const GlobalUses::Mention& mention : uses.of(intrinsic))
        if (auto* user = mention.holder->as<Function>()) user->looksAtCaller = true;
  indexOf_.resize(module.globalIdLimit(), UINT32_MAX);
  calleeCounts_.resize(functions_.size());
  callers_.resize(functions_.size());
  for (uint32_t index = 0; index < functions_.size(); ++index) {
    Function* function = functions_[index];
    function->referenceCount = uses.of(function).size();
    function->isRecursive = graph.isRecursive(function);
    for (const Function* callee : graph.callees(function)) {
      if (indexOf_[callee->id()] == UINT32_MAX) continue;
      callers_[indexOf_[callee->id()]].push_back(index);
      ++calleeCounts_[index];
    }
    if (!mayLendBlockAddress(function, uses)) indexOf_[function->id()] = index;
  }
}

void Schedule::markFinishedCallees(size_t index) const {
  forEachInstruction(*functions_[index], [&](Instruction* call) {
    if (!call->isCall()) return;
    call->dropPromises(flag::CalleeDone);
    if (const Function* callee = call->directCallee(); callee && indexOf_[callee->id()] < index)
      call->addFlags(flag::CalleeDone);
  });
}

void Schedule::run(unsigned threads, FunctionRef<void(size_t, unsigned)> task) const {
  const auto start = [&](size_t index, unsigned worker) {
    if (calleeFirst_) markFinishedCallees(index);
    task(index, worker);
  };
  if (calleeFirst_)
    runAsGraph(threads, start);
  else
    parallelFor(functions_.size(), threads, start);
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
