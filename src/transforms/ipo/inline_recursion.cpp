// inline-recursion: inlines a small function into its own calls of itself, a few levels deep.
//
//   f(n) = n < 1 ? 0 : g(f(n - 1))   =>   f(n) = n < 1 ? 0 : g(n < 2 ? 0 : g(f(n - 2)))
//
// Most calls in a tree of calls are near its leaves, and those disappear.
//   1. Copy the body, which is about to change.
//   2. Inline that copy at each call of the function itself.
//   3. Repeat with the calls that the copies brought along, while the function stays small.
//
// A function with allocas stays, since its frames would grow. So does one that is recursive only through
// another.
#include "transforms/ipo/body_copy.h"
#include "transforms/ipo/inline_call.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

// In instructions, afterwards. A larger body spills more registers than the calls did.
constexpr unsigned LargestResult = 160;
// Each further level saves fewer calls than the one before, and takes more code.
constexpr unsigned MostLevels = 2;

std::vector<Instruction*> callsOfItself(const Function& function) {
  std::vector<Instruction*> calls;
  forEachInstruction(function, [&](Instruction* call) {
    if (call->is(Opcode::Call) && call->directCallee() == &function) calls.push_back(call);
  });
  return calls;
}

bool hasFrame(const Function& function) {
  bool hasAllocas = false;
  forEachInstruction(function,
                     [&](const Instruction* instruction) { hasAllocas |= instruction->is(Opcode::Alloca); });
  const auto isByValue = [](AttributeSet parameter) { return parameter.has(Attr::ByVal); };
  return hasAllocas || std::ranges::any_of(function.signature().parameters, isByValue);
}

bool mustKeepBody(const Function& function) {
  // The call may go to another body.
  if (function.isReplaceable()) return true;
  // A copy would have neither the addresses of the blocks nor the prologue.
  if (!function.addressedBlocks().empty() || function.prologueData) return true;
  return function.has(Attr::OptSize) || function.has(Attr::MinSize);
}

/// Returns how many of the calls it has inlined.
size_t inlineOneLevel(std::span<Instruction* const> calls, Function& original, FunctionContext& context) {
  size_t count = 0;
  for (Instruction* call : calls) {
    if (call->callHas(Attr::NoInline) && !context.options.ignoreNoInline) continue;
    const InlinePlan plan = planInlining(call, original, NoCostLimit, context.vocabulary);
    if (!plan.obstacle.empty()) continue;
    call->setOperand(0, &original);
    context.done(call, "{} is inlined into itself", call->function());
    inlineCall(call, plan, context);
    ++count;
  }
  return count;
}

} // namespace

void runInlineRecursion(Function& function, FunctionContext& context) {
  const size_t limit = context.parameter("threshold", LargestResult);
  // Even one call doubles it.
  if (function.instructionCount() * 2 > limit) return;
  std::vector<Instruction*> calls = callsOfItself(function);
  if (calls.empty()) return;
  if (hasFrame(function) || mustKeepBody(function)) {
    context.missed(calls[0], "{} is not inlined into itself: it has a frame, or its body must stay as it is",
                   &function);
    return;
  }

  // The body changes while it is being inlined, so the calls get a copy that belongs to no module's list.
  Function original(function.module(), function.name(), &function.signature());
  original.attachments = function.attachments;
  copyBody(function, original);
  size_t count = 0;
  for (unsigned level = 0; level < MostLevels; ++level) {
    const size_t sizeAfterwards = function.instructionCount() + calls.size() * original.instructionCount();
    if (sizeAfterwards > limit) break;
    count += inlineOneLevel(calls, original, context);
    calls = callsOfItself(function);
  }
  if (count != 0) removeUnreachableBlocks(function);
  context.count("calls inlined", count);
}

} // namespace miniopt
