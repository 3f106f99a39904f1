// Decides whether a loop can be vectorized. Each step may refuse, with a remark:
// 1. Check the loop's shape, and count its rounds.
// 2. Classify the header's phis as inductions, reductions, last choices, and values of the round before.
// 3. Give each access a form (vector_accesses.cpp).
// 4. Find the values that are needed in every lane.
// 5. Put the accesses in order (vector_order.cpp). Check the dependences, which limit the lanes or ask for a
//    test before the loop (vector_dependences.cpp).
// 6. Make the lanes as narrow as they can be (narrow_lanes.cpp), and choose how many there are
//    (vector_width.cpp).
#include "transforms/vector/vector_plan.h"

#include "analysis/pragmas.h"
#include "transforms/loop/expander.h"
#include "transforms/loop/loop_copies.h"
#include "transforms/loop/loop_queries.h"
#include "transforms/vector/lanes.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace miniopt {
namespace {

// A larger body gains little, and is there twice afterwards.
constexpr size_t LargestLoop = 400;
// Each case is a compare in every round, where the scalar loop would search or jump.
constexpr unsigned MostCases = 8;
// With those that have no size. It bounds the recursion over operands.
constexpr size_t MostInstructions = 2 * LargestLoop;

/// If every round skips its operation, the start comes out bit for bit. Combining the lanes would still
/// compute with it, which may change a NaN or flush a subnormal.
bool mayChangeUntouchedStart(const Reduction& reduction, const Loop& loop) {
  if (!reduction.maySkip() || !reduction.phi->type()->isFloat()) return false;
  const std::optional<double> start = floatValue(reduction.phi->incomingValue(loop.preheader()));
  const bool isOrdinary =
      start && (start.value() == 0 || std::abs(*start) >= std::numeric_limits<float>::min());
  return !isOrdinary;
}

class Planner {
public:
  Planner(const Loop& loop, const VectorTarget& target, FunctionContext& context)
      : loop_(loop), target_(target), context_(context), pragmas_(loop),
        evolution_(loop, context.loops(), context.dominators()) {}

  std::optional<VectorPlan> run() {
    if (pragmas_.has("isvectorized") || !isAllowed()) return std::nullopt;
    const std::optional<TripCount> trips = tripCountOf(loop_, evolution_);
    plan_ = trips ? VectorPlan{&loop_, *trips} : startPlanWithUnitStep(loop_, evolution_);
    if (!plan_) {
      refuse(loop_.exitingBlocks().size() > 1 ? "it has more than one exit"
                                              : "its number of rounds is not known when it starts");
      return std::nullopt;
    }
    if (!canCount()) return std::nullopt;
    if (!classifyPhis()) return std::nullopt;
    if (!planAccesses(*plan_, evolution_, target_, context_)) return std::nullopt;
    if (!findNeeded()) return std::nullopt;
    if (!orderAccesses(*plan_, context_)) return std::nullopt;
    if (!planDependences(*plan_, target_, context_)) return std::nullopt;
    narrowLanes(*plan_);
    if (!chooseWidth(*plan_, pragmas_, target_, context_)) {
      refuse("vectors would be no faster");
      return std::nullopt;
    }
    return std::move(plan_);
  }

private:
  bool refuse(std::string_view reason, const Instruction* culprit = nullptr) const {
    return refuseVectors(loop_, context_, reason, culprit);
  }

  bool isForbidden() const {
    if (pragmas_.number("vectorize.enable") == 0 || pragmas_.number("vectorize.width") == 1) return true;
    return pragmas_.onlyWhatIsAsked() && !pragmas_.forceVectors();
  }

  bool runsEveryRound(const Instruction* instruction) const {
    return context_.dominators().dominates(instruction->block(), loop_.latch());
  }

  bool isAllowed() const {
    if (isForbidden()) return refuse("a pragma forbids it");
    if (target_.registerBits() == 0)
      return refuse("the target has no vectors, or is not known; see --vector-bits");
    if (sizeOf(loop_) > LargestLoop || loop_.blocks().size() > LargestLoop ||
        loop_.instructionCount() > MostInstructions)
      return refuse("it is too large");
    for (const Block* block : loop_.blocks()) {
      const Instruction* branch = block->terminator();
      const bool isSmallSwitch =
          branch->is(Opcode::Switch) && branch->caseCount() <= MostCases && block != loop_.latch();
      if (!branch->isAnyOf(Opcode::Br, Opcode::CondBr) && !isSmallSwitch)
        return refuse("it has a branch of many ways", branch);
      if (block != loop_.header() && isReachedFromBelow(block)) return refuse("it holds a cycle");
    }
    return true;
  }

  bool isReachedFromBelow(const Block* block) const {
    const DominatorTree& tree = context_.dominators();
    for (const Block* source : block->predecessors())
      if (tree.position(source) >= tree.position(block)) return true;
    return false;
  }

  bool canCount() const {
    if (!Expander::canWrite(plan_->trips, context_.vocabulary))
      return refuse("its number of rounds cannot be computed in advance");
    return true;
  }

  bool isInReduction(const Instruction* value) const {
    return std::ranges::any_of(plan_->reductions, [&](const Reduction& reduction) {
      return std::ranges::count(reduction.chain, value) != 0;
    });
  }

  /// Makes the value an induction, if it moves in even steps.
  bool tryAsInduction(Instruction* value) {
    // The lanes of a reduction hold partial results, even where the scalar value is affine.
    if (isInReduction(value)) return false;
    const std::optional<Recurrence> path = evolution_.recurrenceOf(value, loop_);
    if (!path || !(path->step * MostLanes).isValid()) return false;
    // Its first and last values are written out, and these can outgrow a polynomial where the path did not.
    const Polynomial round(Evolution::roundOf(loop_));
    for (const Polynomial& written : {path->start, path->at(round - 1), path->at(round)})
      if (!Expander::canWrite(written, value->type(), context_.vocabulary)) return false;
    plan_->inductions.emplace(value, *path);
    return true;
  }

  /// Only the number of the last round that chose is kept in lanes, so what it chose must follow from that.
  bool tryAsChoice(Instruction* phi) {
    const std::optional<LastChoice> choice = LastChoice::of(phi, loop_);
    if (!choice || !context_.vocabulary.allows(Opcode::Freeze)) return false;
    if (!loop_.isInvariant(choice->chosen) && !tryAsInduction(choice->chosen->as<Instruction>()))
      return false;
    plan_->choices.push_back(*choice);
    return true;
  }

  /// What each round adds to a float, if that is invariant and may be regrouped; else null.
  Value* floatStepOf(const Instruction* phi) const {
    const Instruction* next = phi->incomingValue(loop_.latch())->as(Opcode::FAdd);
    if (!next || !next->hasFlag(flag::Reassociate)) return nullptr;
    if (next->operand(0) != phi && next->operand(1) != phi) return nullptr;
    Value* step = next->operand(next->operand(0) == phi ? 1 : 0);
    return loop_.isInvariant(step) ? step : nullptr;
  }

  /// If the sign of a zero is in doubt, the scalar loop does all rounds again. So they must have no effect.
  std::optional<Reduction> strictExtremeOf(Instruction* phi) const {
    std::optional<Reduction> extreme = Reduction::ofStrictExtreme(phi, loop_);
    if (!extreme || !extreme->mayChangeSignOfZero) return extreme;
    const bool stores =
        anyInstruction(loop_, [](const Instruction* store) { return store->is(Opcode::Store); });
    return !stores && context_.vocabulary.allows(Opcode::Freeze) ? extreme : std::nullopt;
  }

  bool refuseRecurrence(const Instruction* phi) const {
    if (phi->type()->isFloat())
      return refuse("a float depends on the round before, and no fast-math flag allows another order", phi);
    return refuse("a value depends on the round before", phi);
  }

  bool classifyPhis() {
    for (Instruction* phi : loop_.header()->phis()) {
      if (tryAsInduction(phi) || tryAsChoice(phi)) continue;
      if (!target_.holds(phi->type())) return refuseRecurrence(phi);
      std::optional<Reduction> reduction = Reduction::of(phi, loop_, pragmas_.forceVectors());
      if (reduction && mayChangeUntouchedStart(*reduction, loop_))
        return refuse("a float might change even where every round leaves it alone", phi);
      if (!reduction) reduction = strictExtremeOf(phi);
      if (reduction)
        plan_->reductions.push_back(*reduction);
      else if (Value* step = floatStepOf(phi))
        plan_->floatSteps.emplace(phi, step);
      else
        plan_->carried.insert(phi);
    }
    const Instruction* recurrence = findRecurrence(*plan_);
    return !recurrence || refuseRecurrence(recurrence);
  }

  bool isChoice(const Instruction* select) const {
    return std::ranges::count(plan_->choices, select, &LastChoice::result) != 0;
  }

  /// What the accesses, and the phis that are neither inductions nor reductions, need in lanes.
  std::vector<Value*> findInputs() const {
    std::vector<Value*> pending;
    for (const VectorAccess& access : plan_->accesses) {
      if (access.writes()) pending.push_back(access.instruction->storedValue());
      if (access.form == VectorAccess::Form::Gathered) pending.push_back(access.index.value);
    }
    for (const LastChoice& choice : plan_->choices) pending.push_back(choice.result->condition());
    for (Instruction* phi : loop_.header()->phis())
      if (resumesFromLastLane(phi)) pending.push_back(phi);
    return pending;
  }

  /// The scalar loop goes on with the last lane of what the phi gets over its back edge.
  bool resumesFromLastLane(const Value* phi) const {
    return plan_->carried.contains(phi) || plan_->floatSteps.contains(phi);
  }

  /// What the loop stores, gathers, branches on, or leaves for later. The loop is closed only just before it
  /// is changed, so a use outside may be of any kind.
  std::vector<Value*> findResults() {
    std::vector<Value*> pending = findInputs();
    for (const Reduction& reduction : plan_->reductions) pending.push_back(reduction.result);
    for (const Block* block : loop_.blocks()) {
      if (block != loop_.latch() && !block->terminator()->is(Opcode::Br))
        pending.push_back(block->terminator()->condition());
      for (Instruction* instruction : block->instructions())
        if (isUsedOutside(instruction, loop_) && !isChoice(instruction) && !tryAsInduction(instruction))
          pending.push_back(instruction);
    }
    return pending;
  }

  bool findNeeded() {
    if (!canCopy(loop_)) return refuse("it cannot be copied");
    std::vector<Value*> pending = findResults();
    while (!pending.empty()) {
      Value* value = pending.back();
      pending.pop_back();
      if (!target_.holds(value->type()))
        return refuse("vectors cannot hold such values", value->as<Instruction>());
      if (loop_.isInvariant(value)) continue;
      const bool isNew = plan_->needed.insert(value).second;
      if (!isNew) continue;
      auto* instruction = value->as<Instruction>();
      // A counter that is cut down, or scaled, is cheaper as a counter of its own.
      const bool mayBeCounter =
          instruction->isAnyOf(Opcode::Trunc, Opcode::Mul) && runsEveryRound(instruction);
      if (mayBeCounter && tryAsInduction(instruction)) continue;
      if (plan_->inductions.contains(value) || instruction->is(Opcode::Load)) continue;
      if (resumesFromLastLane(value)) {
        pending.push_back(instruction->incomingValue(loop_.latch()));
        continue;
      }
      if (!isPhi(instruction) && !target_.isLaneWise(instruction))
        return refuse("an operation has no vector form, or may trap", instruction);
      std::ranges::copy(laneOperandsOf(instruction), std::back_inserter(pending));
    }
    return true;
  }

  const Loop& loop_;
  const VectorTarget& target_;
  FunctionContext& context_;
  Pragmas pragmas_;
  Evolution evolution_;
  std::optional<VectorPlan> plan_;
};

} // namespace

bool refuseVectors(const Loop& loop, FunctionContext& context, std::string_view reason,
                   const Instruction* culprit) {
  context.missed(loop.header(), "this loop is not vectorized: {}", reason).because(culprit, "here");
  return false;
}

std::optional<VectorPlan> planVectorLoop(const Loop& loop, const VectorTarget& target,
                                         FunctionContext& context) {
  return Planner(loop, target, context).run();
}

} // namespace miniopt
