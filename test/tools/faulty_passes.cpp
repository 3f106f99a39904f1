// A miniopt with passes that are wrong on purpose, to show that its safety nets catch them.
#include "driver.h"
#include "ir/edges.h"
#include "pipeline/pass_table.h"
#include "support/check.h"
#include "support/parallel.h"

#include <csignal>
#include <latch>
#include <sys/resource.h>
#include <unistd.h>

namespace miniopt {
namespace {

void swapSubtractions(Function& function, FunctionContext&) {
  forEachInstruction(function, [](Instruction* instruction) {
    if (instruction->is(Opcode::Sub)) instruction->swapOperands(0, 1);
  });
}

/// Asks for the dominators, and then outdates them.
void splitFirstEdge(Function& function, FunctionContext& context) {
  Instruction* branch = context.dominators().preorder()[0]->terminator();
  if (branch->successorCount() != 0) function.setName(splitEdge(branch, 0), "split");
}

/// The one way that is left to spoil an analysis: by writing to it.
void spoilLoops(Function& function, FunctionContext& context) {
  LoopForest& forest = context.analyses().loops();
  if (!forest.outerFirst().empty()) forest.adopt(function.entry(), forest.outerFirst()[0]);
}

/// An instrumentation, which makes untrue what was known about each function.
void countCalls(Function& function, FunctionContext&) {
  Global* counter = function.module().findGlobal("calls");
  IRBuilder builder(function.entry()->first());
  Value* before = builder.createLoad(counter->valueType(), counter);
  builder.createStore(builder.createBinary(Opcode::Add, before, makeInt(before->type(), 1)), counter);
}

void listNew(Function& function, FunctionContext& context) {
  std::string names = "new:";
  forEachInstruction(function, [&](const Instruction* instruction) {
    if (context.isNew(instruction)) names.append(" ").append(info(instruction->opcode()).name);
  });
  context.show(Remark::Kind::Listing, &function, names + '\n');
}

void breakDominance(Function& function, FunctionContext&) {
  Instruction* first = function.entry()->first();
  if (first->isTerminator() || first->next()->isTerminator()) return;
  first->next()->moveBefore(first);
}

/// Breaks one of LLVM's finer rules.
void markMustTail(Function& function, FunctionContext&) {
  forEachInstruction(function, [](Instruction* instruction) {
    if (instruction->is(Opcode::Call)) instruction->addFlags(flag::MustTail);
  });
}

void crash(Function&, FunctionContext&) { std::raise(SIGSEGV); }

/// Verifying the function that the pass ran on does not show this.
void breakHeader(Function& function, FunctionContext&) {
  if (function.name() != "victim") return;
  function.linkage = Linkage::Appending;
}

/// Fails only on what `breakDominance` has left.
void checkDominance(Function& function, FunctionContext&) {
  const Instruction* first = function.entry()->first();
  MINIOPT_CHECK(first->operandCount() == 0 || !first->operand(0)->is<Instruction>());
}

void failOnVictim(Function& function, FunctionContext&) { MINIOPT_CHECK(function.name() != "victim"); }

void throwFromLibrary(Function&, FunctionContext&) { std::ignore = std::optional<bool>().value(); }

void overflowStack(Function& function, FunctionContext& context) {
  // The compiler cannot see through this, and so cannot make a loop of the recursion.
  static void (*volatile again)(Function&, FunctionContext&) = overflowStack;
  again(function, context);
  again(function, context);
}

/// Calls `action` on a thread of the pool.
void onAnotherThread(FunctionRef<void()> action) {
  std::latch bothStarted(2);
  parallelFor(2, 2, [&](size_t, unsigned worker) {
    bothStarted.arrive_and_wait();
    if (worker != 0) action();
  });
}

void crashHelper(Module&, ModuleContext&) {
  onAnotherThread([] { std::raise(SIGSEGV); });
}

/// Has the process sent the signal `number` in the middle of writing a file: when that passes one byte.
void signalWhileWriting(Module&, ModuleContext& context) {
  static int number = 0;
  number = static_cast<int>(context.parameter("number", SIGTERM));
  std::signal(SIGXFSZ, [](int) { kill(getpid(), number); });
  const rlimit oneByte{1, 1};
  MINIOPT_CHECK(setrlimit(RLIMIT_FSIZE, &oneByte) == 0);
}

} // namespace
} // namespace miniopt

int main(int argc, char** argv) {
  using namespace miniopt;
  const PassInfo passes[] = {
      {"swap-sub", "", trait::Plain, "", "Miscompile", swapSubtractions},
      {"break-dominance", "", trait::Plain, "", "Make invalid IR", breakDominance},
      {"mark-musttail", "", trait::Plain, "", "Make IR that only LLVM refuses", markMustTail},
      {"split-edge", "", trait::Plain, "", "Change an edge", splitFirstEdge},
      {"spoil-loops", "", trait::Plain, "", "Write to an analysis", spoilLoops},
      {"count-calls", "", trait::Plain, "", "Add a write to each function", countCalls},
      {"list-new", "", trait::Inspects, "", "List what has changed since the last time", listNew},
      {"crash", "", trait::Plain, "", "Crash", crash},
      {"break-header", "", trait::Plain, "", "Make an invalid header", breakHeader},
      {"check-dominance", "", trait::Plain, "", "Trip over invalid IR", checkDominance},
      {"fail-check", "", trait::Plain, "", "Fail a check", failOnVictim},
      {"throw", "", trait::Plain, "", "Misuse the C++ library", throwFromLibrary},
      {"overflow-stack", "", trait::Plain, "", "Recurse for ever", overflowStack},
      {"crash-helper", "", trait::Plain, "", "Crash on another thread", nullptr, crashHelper},
      {"signal-while-writing", "", trait::Plain, "number=N", "Be interrupted", nullptr, signalWhileWriting},
  };
  std::vector<const PassInfo*> added;
  for (const PassInfo& pass : passes) added.push_back(&pass);
  return runMiniopt(argc, argv, added);
}
