// A miniopt with passes that are wrong on purpose, to show that its safety nets catch them.
#include "driver.h"
#include "pipeline/pass_table.h"

#include <csignal>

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

Change crash(Function&, PassContext&) { return changedIf(std::raise(SIGSEGV) == 0); }

} // namespace
} // namespace miniopt

int main(int argc, char** argv) {
  using namespace miniopt;
  addPass({"swap-sub", "", PassInfo::Kind::Function, "", "Miscompile", swapSubtractions});
  addPass({"break-dominance", "", PassInfo::Kind::Function, "", "Make invalid IR", breakDominance});
  addPass({"crash", "", PassInfo::Kind::Function, "", "Crash", crash});
  return runMiniopt(argc, argv);
}
