// inline-recursion: inlines a small function into its own calls of itself, a few levels deep.
//
//   f(n) = n < 1 ? 0 : g(f(n - 1))   =>   f(n) = n < 1 ? 0 : g(n < 2 ? 0 : g(f(n - 2)))
//
// Most calls in a tree of calls are near its leaves, and those disappear. A function with allocas stays,
// since its frames would grow. So does one that is recursive only through another.
#include "ir/builder.h"
#include "transforms/ipo/inline_cost.h"
#include "transforms/pass.h"
#include "transforms/utils/cloning.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

// In instructions, afterwards.
constexpr unsigned LargestResult = 160;
constexpr unsigned MostLevels = 2;

std::vector<Instruction*> callsOfItself(const Function& function) {
  std::vector<Instruction*> calls;
  forEachInstruction(function, [&](Instruction* call) {
    if (call->is(Opcode::Call) && call->directCallee() == &function) calls.push_back(call);
  });
  return calls;
}

void copyBody(const Function& from, Function& to) {
  to.startBody();
  to.attachments = from.attachments;
  to.personality = from.personality;
  to.collector = from.collector;
  Cloner cloner(to, "");
  for (const Argument* parameter : from.arguments())
    cloner.map(parameter, to.arguments()[parameter->index()]);
  Block* start = to.createBlock();
  start->moveToEnd();
  const std::vector<Block*> blocks(from.blocks().begin(), from.blocks().end());
  IRBuilder(start).createBr(cloner.cloneBlocks(blocks, start)[0]);
}

} // namespace

void runInlineRecursion(Function& function, FunctionContext& context) {
  const size_t limit = context.parameter("threshold", LargestResult);
  if (function.instructionCount() * 2 > limit) return;
  std::vector<Instruction*> calls = callsOfItself(function);
  if (calls.empty()) return;
  bool hasAllocas = false;
  forEachInstruction(function,
                     [&](const Instruction* instruction) { hasAllocas |= instruction->is(Opcode::Alloca); });
  const auto isByValue = [](AttributeSet parameter) { return parameter.has(Attr::ByVal); };
  if (hasAllocas || std::ranges::any_of(function.signature().parameters, isByValue) ||
      function.isReplaceable() || !function.addressedBlocks().empty() || function.prologueData ||
      function.has(Attr::OptSize) || function.has(Attr::MinSize)) {
    context.missed(calls[0], "{} is not inlined into itself: it has a frame, or its body must stay as it is",
                   &function);
    return;
  }

  // The body changes while it is being inlined, so the calls get a copy that belongs to no module's list.
  Function original(function.module(), function.name(), &function.signature());
  copyBody(function, original);
  size_t count = 0;
  for (unsigned level = 0; level < MostLevels &&
                           function.instructionCount() + calls.size() * original.instructionCount() <= limit;
       ++level) {
    for (Instruction* call : calls) {
      if (call->callHas(Attr::NoInline) && !context.options.ignoreNoInline) continue;
      const InlinePlan plan = planInlining(call, original, INT_MAX / 2, context.vocabulary);
      if (!plan.obstacle.empty()) continue;
      call->setOperand(0, &original);
      context.done(call, "{} is inlined into itself", &function);
      inlineCall(call, plan, context);
      ++count;
    }
    calls = callsOfItself(function);
  }
  if (count != 0) removeUnreachableBlocks(function);
  context.count("calls inlined", count);
}

} // namespace miniopt
