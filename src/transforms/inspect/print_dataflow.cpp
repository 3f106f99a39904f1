// print<liveness> and the other classic dataflow problems. Each says what its facts are, and which of them a
// block generates and kills. analysis/dataflow.h does the rest.
//
//   Problem                A fact is               Flow       Meet
//   liveness               a value                 backward   union
//   reaching-definitions   a store to a variable   forward    union
//   available-expressions  an expression           forward    intersection
//   very-busy-expressions  an expression           backward   intersection
//
// A variable is an alloca that is only loaded and stored. The blocks are taken in the order of the text, as
// one would by hand. See Aho, Lam, Sethi and Ullman, Compilers, 2006.
#include "transforms/inspect/listing.h"
#include "transforms/memory/mem2reg.h"
#include "transforms/utils/expression_flow.h"

namespace miniopt {
namespace {

/// Shows how a problem is solved, given a name for each fact.
class SolutionLister {
public:
  SolutionLister(Listing& listing, const DataflowProblem& problem, std::span<const std::string> factNames)
      : listing_(listing), problem_(problem), factNames_(factNames) {}

  void show(const PassContext& context) {
    RoundWatcher watcher;
    if (context.hasParameter("steps")) {
      listing_.line(0, "each block by itself");
      listing_.data["local"] = listSets(1, {"gen", problem_.gen}, {"kill", problem_.kill});
      watcher = [&](const DataflowSolution& sets) { listRound(sets); };
    }
    const DataflowSolution solution = solveDataflow(problem_, watcher);
    if (watcher) listing_.line(0, "result");
    listing_.data["blocks"] = listSets(watcher ? 1 : 0, {"in", solution.in}, {"out", solution.out});
    listing_.show(context);
  }

private:
  struct Column {
    std::string_view key;
    const BlockTable<FactSet>& sets;
  };

  void listRound(const DataflowSolution& sets) {
    ListingData& rounds = listing_.data["rounds"];
    listing_.line(0, fmt::format("round {}", rounds.size() + 1));
    rounds.push_back(listSets(1, {"in", sets.in}, {"out", sets.out}));
  }

  ListingData listSets(unsigned depth, Column first, Column second) {
    ListingData rows = ListingData::array();
    for (const Block* block : problem_.blocks) {
      listing_.line(depth, listing_.name(block));
      ListingData row{{"block", listing_.name(block)}};
      listing_.list(depth + 1, first.key, namesIn(first.sets[block]), row);
      listing_.list(depth + 1, second.key, namesIn(second.sets[block]), row);
      rows.push_back(std::move(row));
    }
    return rows;
  }

  std::vector<std::string> namesIn(const FactSet& facts) const {
    std::vector<std::string> names;
    for (const size_t fact : facts.members()) names.push_back(factNames_[fact]);
    return names;
  }

  Listing& listing_;
  const DataflowProblem& problem_;
  std::span<const std::string> factNames_;
};

std::vector<Block*> reachableInTextOrder(const Function& function, const DominatorTree& tree) {
  std::vector<Block*> blocks;
  for (Block* block : function.blocks())
    if (tree.isReachable(block)) blocks.push_back(block);
  return blocks;
}

HashSet<const Value*> findVariables(const Function& function) {
  const auto isCast = [](const Instruction* user) {
    return user->isAnyOf(Opcode::BitCast, Opcode::GetElementPtr);
  };
  HashSet<const Value*> variables;
  forEachInstruction(function, [&](const Instruction* slot) {
    if (!slot->is(Opcode::Alloca) || findPromotionObstacle(slot).exists()) return;
    if (std::ranges::none_of(slot->users(), isCast)) variables.insert(slot);
  });
  return variables;
}

// --- Liveness

/// The arguments, and the results that are used outside their own block, in the order of definition.
std::vector<const Value*> findValuesThatCrossBlocks(const Function& function) {
  std::vector<const Value*> values(function.arguments().begin(), function.arguments().end());
  forEachInstruction(function, [&](const Instruction* value) {
    const auto crosses = [&](const Instruction* user) {
      return isPhi(user) || user->block() != value->block();
    };
    if (std::ranges::any_of(value->users(), crosses)) values.push_back(value);
  });
  return values;
}

using FactNumbers = HashMap<const Value*, size_t>;

void addIfFact(FactSet& facts, const FactNumbers& numbers, const Value* value) {
  const auto found = numbers.find(value);
  if (found != numbers.end()) facts.add(found->second);
}

/// A block generates what it uses but does not define, and kills what it defines.
void addUsesAndDefinitions(const Block* block, const FactNumbers& numbers, DataflowProblem& problem) {
  for (const Instruction* instruction : block->instructions()) {
    addIfFact(problem.kill[block], numbers, instruction);
    if (isPhi(instruction)) continue;
    for (const Value* operand : instruction->operands())
      if (!isComputedIn(operand, block)) addIfFact(problem.gen[block], numbers, operand);
  }
}

// --- Reaching definitions

std::vector<const Instruction*> findStoresToVariables(const Function& function,
                                                      std::span<Block* const> blocks) {
  const HashSet<const Value*> variables = findVariables(function);
  std::vector<const Instruction*> stores;
  for (const Block* block : blocks) {
    for (const Instruction* store : block->instructions())
      if (store->is(Opcode::Store) && variables.contains(store->address())) stores.push_back(store);
  }
  return stores;
}

/// A store generates itself, and kills the other stores to its variable.
DataflowProblem reachingDefinitions(std::span<const Instruction* const> stores,
                                    std::span<Block* const> blocks) {
  DataflowProblem problem(Flow::Forward, Meet::Union, stores.size(), blocks);
  HashMap<const Value*, FactSet> storesTo;
  for (size_t fact = 0; fact < stores.size(); ++fact)
    storesTo.try_emplace(stores[fact]->address(), stores.size()).first->second.add(fact);
  for (size_t fact = 0; fact < stores.size(); ++fact) {
    const Block* block = stores[fact]->block();
    FactSet others = storesTo[stores[fact]->address()];
    others.remove(fact);
    problem.kill[block] = problem.kill[block] | others;
    problem.gen[block] = problem.gen[block] - others;
    problem.gen[block].add(fact);
  }
  return problem;
}

// --- Expressions

/// As in `add %a, %b`, `icmp slt %i, 10` or `zext %c to i32`.
std::string describeExpression(const FunctionExpressions::Entry& entry, const Listing& listing) {
  const Instruction* first = entry.computations[0];
  std::string text(info(first->opcode()).name);
  if (isCompare(first->opcode())) text += fmt::format(" {}", predicateName(first->predicate()));
  if (first->is(Opcode::GetElementPtr)) text += fmt::format(" {},", toText(first->spelledSourceType()));
  text += fmt::format(" {}", joinNames(listing.names(entry.operands)));
  if (isCast(first->opcode())) text += fmt::format(" to {}", toText(first->spelledType()));
  return text;
}

void printExpressions(Listing& listing, Flow flow, const Function& function, const FunctionContext& context) {
  const FunctionExpressions expressions(reachableInTextOrder(function, context.dominators()),
                                        findVariables(function));
  std::vector<std::string> names;
  listing.data["expressions"] = ListingData::array();
  for (const FunctionExpressions::Entry& entry : expressions.entries()) {
    names.push_back(fmt::format("e{}", names.size() + 1));
    const std::string text = describeExpression(entry, listing);
    listing.line(0, fmt::format("{}: {}", names.back(), text));
    listing.data["expressions"].push_back(
        {{"name", names.back()}, {"text", text}, {"values", listing.names(entry.computations)}});
  }
  const DataflowProblem problem =
      flow == Flow::Forward ? expressions.availability() : expressions.anticipation();
  SolutionLister(listing, problem, names).show(context);
}

} // namespace

void printLiveness(Function& function, FunctionContext& context) {
  const std::vector<const Value*> values = findValuesThatCrossBlocks(function);
  FactNumbers numbers;
  for (size_t fact = 0; fact < values.size(); ++fact) numbers[values[fact]] = fact;
  const std::vector<Block*> blocks(function.blocks().begin(), function.blocks().end());

  DataflowProblem problem(Flow::Backward, Meet::Union, values.size(), blocks);
  for (const Block* block : blocks) addUsesAndDefinitions(block, numbers, problem);
  // A phi uses its entry on the edge.
  problem.genOfEdge = [&](const Block* source, const Block* destination) {
    FactSet used(values.size());
    for (const Instruction* phi : destination->phis()) addIfFact(used, numbers, phi->incomingValue(source));
    return used;
  };
  Listing listing("Live values", "liveness", function);
  SolutionLister(listing, problem, listing.names(values)).show(context);
}

void printReachingDefinitions(Function& function, FunctionContext& context) {
  const std::vector<Block*> blocks = reachableInTextOrder(function, context.dominators());
  const std::vector<const Instruction*> stores = findStoresToVariables(function, blocks);
  Listing listing("Reaching definitions", "reaching-definitions", function);
  std::vector<std::string> names;
  listing.data["definitions"] = ListingData::array();
  for (const Instruction* store : stores) {
    names.push_back(fmt::format("d{}", names.size() + 1));
    const std::string variable = listing.name(store->address());
    const std::string value = listing.name(store->storedValue());
    const std::string block = listing.name(store->block());
    listing.line(0, fmt::format("{}: {} = {} in {}", names.back(), variable, value, block));
    listing.data["definitions"].push_back(
        {{"name", names.back()}, {"variable", variable}, {"value", value}, {"block", block}});
  }
  SolutionLister(listing, reachingDefinitions(stores, blocks), names).show(context);
}

void printAvailableExpressions(Function& function, FunctionContext& context) {
  Listing listing("Available expressions", "available-expressions", function);
  printExpressions(listing, Flow::Forward, function, context);
}

void printVeryBusyExpressions(Function& function, FunctionContext& context) {
  Listing listing("Very busy expressions", "very-busy-expressions", function);
  printExpressions(listing, Flow::Backward, function, context);
}

} // namespace miniopt
