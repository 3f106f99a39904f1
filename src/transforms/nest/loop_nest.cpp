// loop-nest: reorders the rounds of nested loops, for the cache and for vectors. It does what these five
// passes do, in this order and with one test before the nest: loop-interchange, loop-distribute, loop-fusion,
// loop-tile and loop-unroll-and-jam. Each has a file here, with an example.
//
// For each outermost loop, with the neighbours that it might be fused with:
// 1. Read it into a tree (nest.h). If that fails, try the loops inside.
// 2. Transform the tree.
// 3. If it has changed, write it out. The original stays for when a premise fails, such as that two arrays do
//    not overlap (analysis/iteration_space.h).
//
// The loops must still have their tests at the top, count in integers, and do nothing but compute, load and
// store. A loop under an `if` is a nest of its own.
#include "transforms/loop/loop_form.h"
#include "transforms/nest/lift.h"
#include "transforms/nest/lower.h"
#include "transforms/nest/transformations.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace nest {
namespace {

// Each added loop has all those before it read again, if it turns out not to fit.
constexpr size_t MostNeighbours = 8;

using Transformation = void (*)(Nest&);

class Driver {
public:
  Driver(FunctionContext& context, std::span<const Transformation> transformations)
      : context_(context), forest_(context.loops()), transformations_(transformations) {}

  /// Returns the branches that choose between the versions.
  std::vector<Instruction*> run() {
    for (const Loop* loop : forest_.outerFirst()) {
      if (isTaken_.contains(loop) || isTaken_.contains(loop->parent())) {
        isTaken_.insert(loop);
        continue;
      }
      if (!isSimple(*loop)) continue;
      SmallVector<const Loop*> roots = withNeighbours(*loop);
      while (!roots.empty() && !optimize(roots)) roots.pop_back();
      isTaken_.insert(roots.begin(), roots.end());
    }
    return choices_;
  }

private:
  /// The loop that starts where this one ends, if its bound is the same but for a constant.
  const Loop* neighbourOf(const Loop& loop) const {
    const SmallVector<Block*, 4> exits = loop.exitBlocks();
    if (exits.size() != 1 || !exits[0]->terminator()->is(Opcode::Br)) return nullptr;
    const Loop* next = forest_.loopOf(exits[0]->terminator()->successor(0));
    if (!next || !isSimple(*next) || next->preheader() != exits[0]) return nullptr;
    const auto boundOf = [](const Loop& counted) -> Value* {
      const Instruction* branch = counted.header()->terminator();
      const Instruction* test = branch->is(Opcode::CondBr) ? branch->condition()->as(Opcode::ICmp) : nullptr;
      return test ? test->operand(1) : nullptr;
    };
    Value* first = boundOf(loop);
    Value* second = boundOf(*next);
    if (!first || !second || !Evolution::tracks(first->type()) || first->type() != second->type())
      return nullptr;
    Evolution evolution(forest_, context_.dominators());
    return areClose(evolution.of(first), evolution.of(second)) ? next : nullptr;
  }

  SmallVector<const Loop*> withNeighbours(const Loop& loop) const {
    SmallVector<const Loop*> roots{&loop};
    if (std::ranges::count(transformations_, &fuseLoops) == 0) return roots;
    for (const Loop* next = neighbourOf(loop); next && roots.size() < MostNeighbours;
         next = neighbourOf(*next))
      roots.push_back(next);
    return roots;
  }

  /// False if the loops cannot be read as a nest.
  bool optimize(std::span<const Loop* const> roots) {
    Nest nest(roots, context_, aliases_);
    if (const std::optional<Obstacle> obstacle = lift(nest)) {
      const Block* header = roots[0]->header();
      if (roots.size() == 1)
        context_.missed(header, "the rounds of this loop keep their order: {}", obstacle->reason)
            .because(obstacle->culprit == header ? nullptr : obstacle->culprit, "here");
      return false;
    }
    for (const Transformation transform : transformations_) transform(nest);
    if (!nest.isChanged) return true;
    const Block* preheader = roots[0]->preheader();
    lower(nest);
    choices_.push_back(preheader->terminator());
    return true;
  }

  FunctionContext& context_;
  const LoopForest& forest_;
  std::span<const Transformation> transformations_;
  /// One for all nests, as it walks all uses of an array. A rewritten nest lets no more addresses escape.
  AliasAnalysis aliases_;
  HashSet<const Loop*> isTaken_;
  std::vector<Instruction*> choices_;
};

void transformNests(Function& function, FunctionContext& context, const SmallVector<Transformation>& chosen) {
  if (context.vocabulary.isRestricted() || context.loops().outerFirst().empty() || hasFunclets(function))
    return;
  // Such a block may lead into a nest, or use its values.
  removeUnreachableBlocks(function);
  simplifyLoops(function, context);
  std::vector<Instruction*> choices;
  {
    // The nests lie apart, so what was known before one is rewritten still holds for the next.
    const FunctionAnalyses::Freeze freeze(context.analyses());
    choices = Driver(context, chosen).run();
  }
  if (choices.empty()) return;
  std::ranges::for_each(choices, foldTerminator);
  removeUnreachableBlocks(function);
  mergeBlocks(function);
}

} // namespace
} // namespace nest

void runLoopNest(Function& function, FunctionContext& context) {
  constexpr std::pair<std::string_view, nest::Transformation> Steps[] = {
      {"no-interchange", nest::interchangeLoops},
      {"no-distribute", nest::distributeLoops},
      {"no-fusion", nest::fuseLoops},
      {"no-tile", nest::tileLoops},
      {"no-unroll-and-jam", nest::unrollAndJam},
  };
  SmallVector<nest::Transformation> chosen;
  for (const auto& [veto, step] : Steps)
    if (!context.hasParameter(veto)) chosen.push_back(step);
  nest::transformNests(function, context, chosen);
}

void runLoopInterchange(Function& function, FunctionContext& context) {
  nest::transformNests(function, context, {nest::interchangeLoops});
}

void runLoopDistribute(Function& function, FunctionContext& context) {
  nest::transformNests(function, context, {nest::distributeLoops});
}

void runLoopFusion(Function& function, FunctionContext& context) {
  nest::transformNests(function, context, {nest::fuseLoops});
}

void runLoopTile(Function& function, FunctionContext& context) {
  nest::transformNests(function, context, {nest::tileLoops});
}

void runLoopUnrollAndJam(Function& function, FunctionContext& context) {
  nest::transformNests(function, context, {nest::unrollAndJam});
}

} // namespace miniopt
