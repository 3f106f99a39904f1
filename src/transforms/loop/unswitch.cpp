// simple-loop-unswitch: takes a branch on an invariant condition out of a loop, by making a loop for each
// way.
//
//   while (...) { if (c) A; else B; C; }   =>   if (c) while (...) { A; C; } else while (...) { B; C; }
//
//   1. Find the invariant conditions: of a branch, a part of one such as `c` in `c && x`, and the first case
//      of a small switch.
//   2. Choose the one that adds the least code, if that is within the limit.
//   3. Copy the loop, and let the preheader choose by the condition. It is true in the copy, and false in the
//      original; the driver then folds those branches.
//
// Only code that both loops need counts as growth, so a test that leaves the loop is nearly free.
#include "analysis/costs.h"
#include "analysis/definedness.h"
#include "analysis/pragmas.h"
#include "ir/builder.h"
#include "ir/edges.h"
#include "transforms/loop/conditions.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/loop/loop_driver.h"
#include "transforms/loop/loop_queries.h"

#include <algorithm>

namespace miniopt {
namespace {

// In instructions. A well predicted branch is not worth more code.
constexpr unsigned LargestGrowth = 60;
// The whole loop is copied before the parts that it does not need are removed.
constexpr size_t LargestLoop = 600;
// Each is weighed by two walks over the loop.
constexpr unsigned MostCandidates = 8;
// Each sweep may double the number of loops.
constexpr unsigned MostSweeps = 4;
// A sweep takes one case out of a switch.
constexpr unsigned MostCases = MostSweeps - 1;

/// An invariant truth value that a branch depends on, or the invariant operand of a switch, which is then
/// compared with the first case.
struct Candidate {
  Instruction* branch;
  Value* subject;

  bool isSwitch() const { return branch->is(Opcode::Switch); }
};

/// What the branch needs for one of its two ways. Only one way can need several.
SmallVector<Requirement, 4> partsOfCondition(const Instruction* branch, const Loop& loop) {
  const SmallVector<Requirement, 4> parts = partsOf({branch->condition(), true}, loop);
  return parts.size() > 1 ? parts : partsOf({branch->condition(), false}, loop);
}

SmallVector<Candidate> findCandidates(const Loop& loop, FunctionContext& context) {
  SmallVector<Candidate> candidates;
  for (const Block* block : loop.blocks()) {
    Instruction* branch = block->terminator();
    const auto consider = [&](Value* subject) {
      if (subject->is<LocalValue>() && loop.isInvariant(subject)) candidates.push_back({branch, subject});
    };
    if (branch->is(Opcode::Switch) && branch->caseCount() != 0 && branch->caseCount() <= MostCases)
      consider(branch->operand(0));
    if (branch->is(Opcode::CondBr))
      for (const Requirement& part : partsOfCondition(branch, loop)) consider(part.condition);
    if (candidates.size() > MostCandidates) {
      context.missed(branch, "only the first {} invariant branches of this loop are weighed", MostCandidates);
      candidates.resize(MostCandidates);
      break;
    }
  }
  return candidates;
}

/// Whether the terminator can still go to this successor once the candidate's test is known.
bool mayTake(const Instruction* branch, unsigned successor, const Candidate& known, bool holds,
             const Loop& loop) {
  if (known.isSwitch()) return branch != known.branch || (successor == 1) == holds;
  if (!branch->is(Opcode::CondBr)) return true;
  const auto isBroken = [&](const Requirement& part) {
    return part.condition == known.subject && part.holds != holds;
  };
  return std::ranges::none_of(partsOf({branch->condition(), successor == 0}, loop), isBroken);
}

/// The blocks of the loop that can still run.
HashSet<const Block*> reachedIf(const Candidate& known, bool holds, const Loop& loop) {
  HashSet<const Block*> reached{loop.header()};
  SmallVector<const Block*> pending{loop.header()};
  while (!pending.empty()) {
    const Instruction* branch = pending.back()->terminator();
    pending.pop_back();
    for (unsigned index = 0; index < branch->successorCount(); ++index) {
      const Block* next = branch->successor(index);
      if (!loop.contains(next) || !mayTake(branch, index, known, holds, loop)) continue;
      const bool isNew = reached.insert(next).second;
      if (isNew) pending.push_back(next);
    }
  }
  return reached;
}

size_t growthFrom(const Candidate& candidate, const Loop& loop) {
  const HashSet<const Block*> ifTrue = reachedIf(candidate, true, loop);
  const HashSet<const Block*> ifFalse = reachedIf(candidate, false, loop);
  size_t growth = 0;
  for (const Block* block : loop.blocks())
    if (ifTrue.contains(block) && ifFalse.contains(block)) growth += sizeOf(block);
  if (!candidate.isSwitch()) return growth;
  // The other cases will follow, and no copy keeps the switch.
  return (growth - std::min<size_t>(growth, sizeOf(candidate.branch))) * candidate.branch->caseCount();
}

void unswitch(const Loop& loop, const Candidate& candidate, bool freezes) {
  IRBuilder builder(loop.preheader()->terminator());
  Instruction* branch = candidate.branch;
  Value* subject = candidate.subject;
  Constant* inCopy = candidate.isSwitch() ? branch->caseValue(0) : makeBool(builder.context(), true);
  Value* tested = candidate.isSwitch() ? builder.createCompare(Predicate::Eq, subject, inCopy) : subject;
  if (freezes) tested = builder.create(Opcode::Freeze, tested->type(), {tested});
  const Cloner copy = versionLoop(loop, tested, ".us");
  if (candidate.isSwitch()) {
    copy[branch]->as<Instruction>()->setOperand(0, inCopy);
    removePhiEntries(branch->successor(1), branch->block());
    branch->removeCase(0);
    branch->setAttachment("prof", nullptr);
    return;
  }
  for (const Block* block : loop.blocks()) {
    for (Instruction* instruction : block->instructions()) {
      for (unsigned index = 0; index < instruction->operandCount(); ++index) {
        if (instruction->operand(index) != subject) continue;
        instruction->setOperand(index, makeBool(builder.context(), false));
        copy[instruction]->as<Instruction>()->setOperand(index, inCopy);
      }
    }
  }
}

/// The vectorizer or the unroller has been here. The invariant branches then only choose among the versions
/// that those have made, once for all their rounds.
bool holdsFinishedLoop(const Loop& loop, const LoopForest& forest) {
  // A frontend may forbid the unrolling of every loop.
  const bool isAnyUnrollingAllowed = !Pragmas(loop).has("unroll.disable");
  return std::ranges::any_of(loop.blocks(), [&](const Block* block) {
    if (!forest.isHeader(block)) return false;
    const Pragmas pragmas(*forest.loopOf(block));
    return pragmas.has("isvectorized") || (isAnyUnrollingAllowed && pragmas.has("unroll.disable"));
  });
}

LoopEdit planUnswitching(const Loop& loop, FunctionContext& context) {
  const SmallVector<Candidate> candidates = findCandidates(loop, context);
  if (candidates.empty() || Pragmas(loop).onlyWhatIsAsked()) return nullptr;
  if (sizeOf(loop) > LargestLoop) {
    context.missed(candidates[0].branch, "this branch stays in the loop, which has more than {} instructions",
                   LargestLoop);
    return nullptr;
  }
  if (holdsFinishedLoop(loop, context.loops()) || !canCopy(loop)) return nullptr;

  const Candidate best = std::ranges::min(
      candidates, {}, [&](const Candidate& candidate) { return growthFrom(candidate, loop); });
  const size_t growth = growthFrom(best, loop);
  const unsigned limit = context.parameter("threshold", LargestGrowth);
  if (growth > limit) {
    context.missed(
        best.branch,
        "this branch stays in the loop: unswitching would add {} instructions, and the limit is {}", growth,
        limit);
    return nullptr;
  }
  // Branching on poison is undefined, and the loop might never have reached this branch, or that part of it.
  const bool isWhole = best.subject == best.branch->operand(0);
  const bool freezes =
      !isNeverUndefOrPoison(best.subject) && !(isWhole && FirstRound(loop, context).reaches(best.branch));
  if (freezes && !context.vocabulary.allows(Opcode::Freeze)) return nullptr;
  return [=, &loop, &context] {
    context.done(best.branch, "the branch on {} moves out of the loop", best.subject);
    context.count("loops unswitched");
    unswitch(loop, best, freezes);
  };
}

} // namespace

void runLoopUnswitch(Function& function, FunctionContext& context) {
  rebuildLoops(function, context, MostSweeps,
               [&](const Loop& loop) { return planUnswitching(loop, context); });
}

} // namespace miniopt
