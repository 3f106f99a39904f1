// A miniopt with passes that are wrong on purpose, to show that its safety nets catch them.
#include "driver.h"
#include "pipeline/pass_table.h"
#include "support/check.h"
#include "support/parallel.h"

#include <csignal>
#include <latch>
#include <sys/resource.h>
#include <unistd.h>

namespace miniopt {
namespace {

Change swapSubtractions(Function& function, PassContext&) {
  bool changed = false;
  forEachInstruction(function, [&](Instruction* instruction) {
    if (!instruction->is(Opcode::Sub)) return;
    instruction->swapOperands(0, 1);
    changed = true;
  });
  return changedIf(changed);
}

Change breakDominance(Function& function, PassContext&) {
  Instruction* first = function.entry()->first();
  if (first->isTerminator() || first->next()->isTerminator()) return Change::None;
  first->next()->moveBefore(first);
  return Change::Instructions;
}

/// Breaks one of LLVM's finer rules.
Change markMustTail(Function& function, PassContext&) {
  forEachInstruction(function, [](Instruction* instruction) {
    if (instruction->is(Opcode::Call)) instruction->addFlags(flag::MustTail);
  });
  return Change::Instructions;
}

Change crash(Function&, PassContext&) { return changedIf(std::raise(SIGSEGV) == 0); }

/// Verifying the function that the pass ran on does not show this.
Change breakHeader(Function& function, PassContext&) {
  if (function.name() != "victim") return Change::None;
  function.linkage = Linkage::Appending;
  return Change::Instructions;
}

/// Fails only on what `breakDominance` has left.
Change checkDominance(Function& function, PassContext&) {
  const Instruction* first = function.entry()->first();
  MINIOPT_CHECK(first->operandCount() == 0 || !first->operand(0)->is<Instruction>());
  return Change::None;
}

Change failOnVictim(Function& function, PassContext&) {
  MINIOPT_CHECK(function.name() != "victim");
  return Change::None;
}

Change throwFromLibrary(Function&, PassContext&) { return changedIf(std::optional<bool>().value()); }

Change overflowStack(Function& function, PassContext& context) {
  // The compiler cannot see through this, and so cannot make a loop of the recursion.
  static Change (*volatile again)(Function&, PassContext&) = overflowStack;
  const volatile Change change = again(function, context);
  return change;
}

/// Calls `action` on a thread of the pool.
void onAnotherThread(FunctionRef<void()> action) {
  std::latch bothStarted(2);
  parallelFor(2, 2, [&](size_t, unsigned worker) {
    bothStarted.arrive_and_wait();
    if (worker != 0) action();
  });
}

Change crashHelper(Module&, PassContext&) {
  onAnotherThread([] { std::raise(SIGSEGV); });
  return Change::None;
}

/// Has the process sent the signal `number` in the middle of writing a file: when that passes one byte.
Change signalWhileWriting(Module&, PassContext& context) {
  static int number = 0;
  number = static_cast<int>(context.parameter("number", SIGTERM));
  std::signal(SIGXFSZ, [](int) { kill(getpid(), number); });
  const rlimit oneByte{1, 1};
  MINIOPT_CHECK(setrlimit(RLIMIT_FSIZE, &oneByte) == 0);
  return Change::None;
}

} // namespace
} // namespace miniopt

int main(int argc, char** argv) {
  using namespace miniopt;
  addPass({"swap-sub", "", PassInfo::Kind::Function, "", "Miscompile", swapSubtractions});
  addPass({"break-dominance", "", PassInfo::Kind::Function, "", "Make invalid IR", breakDominance});
  addPass(
      {"mark-musttail", "", PassInfo::Kind::Function, "", "Make IR that only LLVM refuses", markMustTail});
  addPass({"crash", "", PassInfo::Kind::Function, "", "Crash", crash});
  addPass({"break-header", "", PassInfo::Kind::Function, "", "Make an invalid header", breakHeader});
  addPass({"check-dominance", "", PassInfo::Kind::Function, "", "Trip over invalid IR", checkDominance});
  addPass({"fail-check", "", PassInfo::Kind::Function, "", "Fail a check", failOnVictim});
  addPass({"throw", "", PassInfo::Kind::Function, "", "Misuse the C++ library", throwFromLibrary});
  addPass({"overflow-stack", "", PassInfo::Kind::Function, "", "Recurse for ever", overflowStack});
  addPass({"crash-helper", "", PassInfo::Kind::Module, "", "Crash on another thread", nullptr, crashHelper});
  addPass({"signal-while-writing", "", PassInfo::Kind::Module, "number=N", "Be interrupted", nullptr,
           signalWhileWriting});
  return runMiniopt(argc, argv);
}
