// reuse-calls: lets a loop skip a costly call for as long as nothing that the call reads has been written.
//
//   while (...) {                        while (...) {
//     if (rare) a[i] = ...;        =>      if (rare) { a[i] = ...; known = false; }
//     total += sum(a, n);                  if (!known) { last = sum(a, n); known = true; }
//   }                                      total += last; }
//
//   1. Find the costly calls of each loop.
//   2. List the writes that may change what a call reads. Give up if one of them runs in every round.
//   3. Add the variables `known` and `last` as slots, and branch round the call.
//   4. Promote those slots to SSA values.
//
// The callee must write nothing, and the arguments must be invariant. It is for what licm cannot hoist.
#include "analysis/call_graph.h"
#include "ir/builder.h"
#include "ir/edges.h"
#include "ir/effects.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_memory.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/memory/mem2reg.h"

namespace miniopt {
namespace {

// A call that has no loop and is shorter than this is better inlined.
constexpr size_t CostlyFunction = 100;
// Each takes two registers, and is compared with every write.
constexpr size_t MostCalls = 4;

struct Reuse {
  Instruction* call;
  Instruction* beforeLoop;
  std::vector<Instruction*> clobbers;
};

bool isCostly(const Function& callee) {
  // A branch to an earlier block stands for a loop, and needs no analysis of the callee.
  const auto goesBack = [](const Block* block) {
    return std::ranges::any_of(block->successors(),
                               [&](const Block* next) { return next->id() <= block->id(); });
  };
  return factsOf(callee).isRecursive || callee.instructionCount() > CostlyFunction ||
         std::ranges::any_of(callee.blocks(), goesBack);
}

bool isCandidate(const Instruction* call, const Loop& loop) {
  const Function* callee = finishedCallee(call);
  if (!callee || call->isUnused()) return false;
  const Effects effects = effectsOf(call);
  if (mayWrite(effects) || isPinned(effects)) return false;
  return hasInvariantOperands(call, loop) && isCostly(*callee);
}

std::vector<Instruction*> findCalls(const Loop& loop, FunctionContext& context) {
  std::vector<Instruction*> calls;
  for (const Block* block : loop.blocks()) {
    if (!loop.containsDirectly(block)) continue;
    for (Instruction* call : block->instructions()) {
      if (!isCandidate(call, loop)) continue;
      if (calls.size() == MostCalls) {
        context.missed(call, "the result of {} is not reused: only {} calls of a loop are tried",
                       call->callee(), MostCalls);
        return calls;
      }
      calls.push_back(call);
    }
  }
  return calls;
}

std::vector<Instruction*> findClobbers(const Instruction* call, LoopMemory& memory) {
  std::vector<Instruction*> clobbers;
  if (!mayRead(call)) return clobbers;
  for (Instruction* writer : memory.writers())
    if (memory.clobbers(writer, call)) clobbers.push_back(writer);
  return clobbers;
}

void plan(const Loop& loop, FunctionContext& context, std::vector<Reuse>& reuses) {
  const std::vector<Instruction*> calls = findCalls(loop, context);
  if (calls.empty()) return;
  const auto runsEveryRound = [&](const Instruction* writer) {
    return context.dominators().dominates(writer->block(), loop.latch());
  };
  LoopMemory memory(loop);
  for (Instruction* call : calls) {
    std::vector<Instruction*> clobbers = findClobbers(call, memory);
    const auto obstacle = std::ranges::find_if(clobbers, runsEveryRound);
    if (obstacle == clobbers.end()) {
      reuses.push_back({call, loop.preheader()->terminator(), std::move(clobbers)});
      continue;
    }
    context
        .missed(call, "the result of {} is not reused, since every round may change what it reads",
                call->callee())
        .because(*obstacle, memory.noteOr("here"));
  }
}

/// Returns the two variables that it adds.
std::array<Instruction*, 2> rewrite(const Reuse& reuse) {
  Instruction* call = reuse.call;
  Function& function = *call->function();
  Context& context = function.context();
  IRBuilder builder(function.entry()->first());
  Instruction* known = builder.createAlloca(context.boolType());
  Instruction* last = builder.createAlloca(call->spelledType());
  function.deriveName(known, call, ".known");
  function.deriveName(last, call, ".last");
  IRBuilder(reuse.beforeLoop).createStore(makeBool(context, false), known);
  for (Instruction* clobber : reuse.clobbers) IRBuilder(clobber).createStore(makeBool(context, false), known);

  Block* head = call->block();
  Block* rest = splitBlockBefore(call->next(), ".reuse");
  Block* fresh = splitBlockBefore(call, ".call");
  function.replaceAllUses(call, IRBuilder(rest->first()).createLoad(call->spelledType(), last));
  builder.setInsertPoint(head);
  builder.setOrigin(call);
  builder.createCondBr(builder.createLoad(context.boolType(), known), rest, fresh);
  builder.setInsertPoint(fresh);
  builder.createStore(call, last);
  builder.createStore(makeBool(context, true), known);
  builder.createBr(rest);
  return {known, last};
}

} // namespace

void runReuseCalls(Function& function, FunctionContext& context) {
  if (context.loops().outerFirst().empty() || callsReturnsTwice(function)) return;
  // A coroutine may wake up on another thread, where even a call that reads nothing gives another result.
  if (isUnsplitCoroutine(function)) return;
  std::vector<Reuse> reuses;
  visitLoops(function, context, [&](const Loop& loop) { plan(loop, context, reuses); });
  if (reuses.empty()) return;
  std::vector<Instruction*> variables;
  for (const Reuse& reuse : reuses) {
    context.done(reuse.call, "the result of {} is reused until what it reads is written",
                 reuse.call->callee());
    std::ranges::copy(rewrite(reuse), std::back_inserter(variables));
  }
  context.count("calls made conditional", reuses.size());
  promoteSlots(variables, Uninitialized::Undef, context);
}

} // namespace miniopt
