// pre: partial redundancy elimination by lazy code motion. An expression that some paths compute twice is
// added to the other paths, so that the second computation can go.
//
//   then:  %s = mul i32 %a, %b           then:  %s = mul i32 %a, %b
//   else:                           =>   else:  %s.pre = mul i32 %a, %b
//   merge: %t = mul i32 %a, %b           merge: %t = phi i32 [ %s, %then ], [ %s.pre, %else ]
//
// No path gets longer, and each computation comes as late as it can, which spares registers. What is the same
// in each round of a loop leaves it, if the loop is sure to compute it: see loop-rotate.
//
// The method is Knoop, Rüthing and Steffen's (1992), with the equations on edges of Drechsler and Stadel, as
// in Cooper and Torczon, Engineering a Compiler, 2012.
//
// 1. Available: on every path to here, the expression has been computed.
// 2. Anticipated: on every path from here it will be, so computing it here adds no work.
// 3. Earliest: the edges on which it is anticipated and not available, and from which it cannot move up.
// 4. Later: from those it moves down, as far as every path carries it, but not past a block that needs it.
// 5. Insert it on the edges where it stops. Remove it from each block that needs it and that it did not
//    reach.
// 6. Give each removed computation the value that reaches it, with phis as for a variable.
//
// Expressions must have the very same operands. So `a * b + c` takes two runs, or `fixpoint(pre)`, and
// nothing is seen through a phi, which gvn does. Loads and calls stay. A division that may trap moves past
// nothing that may not return, such as a call or a loop.
#include "ir/edges.h"
#include "ir/effects.h"
#include "transforms/pass.h"
#include "transforms/utils/code_motion.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/expression_flow.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/promises.h"
#include "transforms/utils/ssa_builder.h"

namespace miniopt {
namespace {

// Blocks times expressions. Each of a dozen tables has a bit for each pair, which makes 50 MB.
constexpr size_t MostPairs = size_t{1} << 25;

/// Where each expression, by its number, is to be added and removed.
struct MotionPlan {
  struct Insertion {
    Instruction* terminator;
    unsigned successor;
    FactSet expressions;
  };
  std::vector<Insertion> insertions;
  BlockTable<FactSet> removals;
};

/// Steps 1 to 5.
class MotionPlanner {
public:
  MotionPlanner(const Function& function, const FunctionExpressions& expressions, FunctionContext& context)
      : function_(function), expressions_(expressions), anticipation_(safeAnticipation(context)),
        available_(solveDataflow(expressions.availability())), anticipated_(solveDataflow(anticipation_)),
        later_(solveLater()) {}

  MotionPlan plan() const {
    MotionPlan result{{}, BlockTable<FactSet>(function_, FactSet())};
    FactSet stuck(factCount());
    for (const Block* block : anticipation_.blocks) {
      Instruction* terminator = block->terminator();
      for (unsigned index = 0; index < terminator->successorCount(); ++index) {
        const Block* successor = terminator->successor(index);
        const FactSet stops = (earliest(block, successor) | later_.out[block]) - later_.in[successor];
        if (stops.members().empty()) continue;
        if (!canSplitEdge(terminator, index)) stuck = stuck | stops;
        result.insertions.push_back({terminator, index, stops});
      }
    }
    // An expression that cannot be put on one of its edges does not move at all.
    for (MotionPlan::Insertion& insertion : result.insertions)
      insertion.expressions = insertion.expressions - stuck;
    for (const Block* block : anticipation_.blocks)
      result.removals[block] = neededAtStart(block) - later_.in[block] - stuck;
    return result;
  }

private:
  size_t factCount() const { return expressions_.entries().size(); }
  /// What the block computes, and could as well compute at its start.
  const FactSet& neededAtStart(const Block* block) const { return anticipation_.gen[block]; }

  /// Step 2. The textbook's equations take it that every path goes on to the end of the function.
  DataflowProblem safeAnticipation(FunctionContext& context) const {
    DataflowProblem problem = expressions_.anticipation();
    FactSet trapping(factCount());
    for (size_t fact = 0; fact < factCount(); ++fact)
      if (!isPure(expressions_.entries()[fact].computations[0])) trapping.add(fact);

    const BlockTable<bool> startsCycle = findBackEdgeTargets(function_, context.dominators());
    for (const Block* block : problem.blocks) {
      FactSet& kill = problem.kill[block];
      if (startsCycle[block]) kill = kill | trapping;
      // In an endless loop everything would count as anticipated, even before its operands exist.
      if (!context.postDominators().isReachable(block)) kill = FactSet::all(factCount());
      stopAtCalls(block, trapping, problem);
    }
    return problem;
  }

  /// What follows an instruction that may not return is not sure to be computed.
  void stopAtCalls(const Block* block, const FactSet& trapping, DataflowProblem& problem) const {
    FactSet unsure = trapping;
    for (const Instruction* instruction : block->instructions()) {
      if (const std::optional<size_t> fact = expressions_.factOf(instruction)) unsure.remove(*fact);
      if (alwaysContinues(instruction)) continue;
      problem.gen[block] = problem.gen[block] - unsure;
      problem.kill[block] = problem.kill[block] | trapping;
      return;
    }
  }

  /// Step 3.
  FactSet earliest(const Block* source, const Block* destination) const {
    const FactSet movesUp = anticipated_.out[source] - anticipation_.kill[source];
    return anticipated_.in[destination] - available_.out[source] - movesUp;
  }

  /// Step 4.
  DataflowSolution solveLater() const {
    DataflowProblem problem(Flow::Forward, Meet::Intersection, factCount(), anticipation_.blocks);
    problem.boundary = anticipated_.in[function_.entry()];
    problem.genOfEdge = [&](const Block* source, const Block* destination) {
      return earliest(source, destination);
    };
    for (const Block* block : problem.blocks) problem.kill[block] = neededAtStart(block);
    return solveDataflow(problem);
  }

  const Function& function_;
  const FunctionExpressions& expressions_;
  DataflowProblem anticipation_;
  DataflowSolution available_;
  DataflowSolution anticipated_;
  DataflowSolution later_;
};

/// Carries out steps 5 and 6.
class ExpressionMover {
public:
  ExpressionMover(Function& function, const FunctionExpressions& expressions, FunctionContext& context)
      : function_(function), entries_(expressions.entries()), context_(context), copies_(entries_.size()) {}

  void run(const MotionPlan& plan) {
    for (const MotionPlan::Insertion& insertion : plan.insertions) insertCopies(insertion);
    const DominatorTree& tree = context_.dominators();
    SsaBuilder ssa(function_, tree);
    for (size_t fact = 0; fact < entries_.size(); ++fact) removeRedundant(fact, plan, ssa);
    pruneNewPhis(ssa.phis(), tree);
  }

private:
  void insertCopies(const MotionPlan::Insertion& insertion) {
    const std::vector<size_t> facts = insertion.expressions.members();
    if (facts.empty()) return;
    // An expression stops only where paths join. If the source also leads elsewhere, the edge needs a block.
    Instruction* position = insertion.terminator;
    if (!position->is(Opcode::Br)) position = splitEdge(position, insertion.successor)->terminator();
    for (const size_t fact : facts) {
      const Instruction* model = entries_[fact].computations[0];
      Instruction* copy = IRBuilder(position).insert(function_.cloneInstruction(model));
      function_.deriveName(copy, model, ".pre");
      copies_[fact].push_back(copy);
      context_.count("expressions inserted");
    }
  }

  void removeRedundant(size_t fact, const MotionPlan& plan, SsaBuilder& ssa) {
    const std::vector<Instruction*> firsts = keepFirstOfEachBlock(entries_[fact].computations);
    std::vector<Instruction*> redundant;
    std::vector<Instruction*> kept = copies_[fact];
    for (Instruction* computation : firsts)
      (plan.removals[computation->block()].has(fact) ? redundant : kept).push_back(computation);
    if (redundant.empty()) return;

    // Any of those that stay may stand for any that goes, so `nsw` stays only if all have it.
    for (const Instruction* computation : redundant) keepCommonPromises(redundant[0], computation);
    ssa.startVariable(redundant[0]->spelledType(), poisonFor(redundant[0]->type()));
    for (Instruction* computation : kept) {
      keepCommonPromises(computation, redundant[0]);
      ssa.define(computation->block(), computation);
    }
    for (Instruction* computation : redundant) {
      Value* known = ssa.valueAtStart(computation->block());
      if (known->is(Opcode::Phi)) function_.deriveName(known->as<Instruction>(), computation, "");
      replace(computation, known);
    }
    ssa.finishVariable();
  }

  /// The equations see only whole blocks.
  std::vector<Instruction*> keepFirstOfEachBlock(std::span<Instruction* const> computations) {
    std::vector<Instruction*> firsts;
    for (Instruction* computation : computations) {
      if (firsts.empty() || firsts.back()->block() != computation->block()) {
        firsts.push_back(computation);
      } else {
        keepCommonPromises(firsts.back(), computation);
        replace(computation, firsts.back());
      }
    }
    return firsts;
  }

  void replace(Instruction* computation, Value* known) {
    context_.done(computation, "{} is removed, since every path now computes it earlier", computation);
    context_.count("expressions removed");
    computation->replaceAndErase(known);
  }

  Function& function_;
  const std::vector<FunctionExpressions::Entry>& entries_;
  FunctionContext& context_;
  std::vector<std::vector<Instruction*>> copies_; ///< By expression.
};

} // namespace

void runPre(Function& function, FunctionContext& context) {
  if (mustKeepCodeInPlace(function)) return;
  const std::span<Block* const> blocks = context.dominators().reversePostorder();
  const FunctionExpressions expressions(blocks, {});
  if (function.blockIdLimit() * expressions.entries().size() > MostPairs) {
    context.missed(function.entry(), "nothing is moved, since blocks times expressions come to over {}",
                   MostPairs);
    return;
  }
  const MotionPlan plan = MotionPlanner(function, expressions, context).plan();
  ExpressionMover(function, expressions, context).run(plan);
}

} // namespace miniopt
