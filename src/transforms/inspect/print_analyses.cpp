// print<domtree> and its kin: show what an analysis finds at this point of the pipeline. They change nothing.
//
//   Dominator tree of @f:
//     %entry
//       %then
//       %merge
#include "analysis/call_graph.h"
#include "analysis/liveness.h"
#include "analysis/trip_count.h"
#include "ir/module.h"
#include "ir/names.h"
#include "printer/local_labels.h"
#include "support/text.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

// Indenting a long chain all the way would take quadratic space.
constexpr unsigned DeepestIndent = 40;
constexpr size_t SpacesPerLevel = 2;

void appendToList(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

/// A title, and indented lines below it.
class Listing {
public:
  Listing(std::string_view title, const Function& function)
      : function_(function), labels_(function, LocalLabels::Numbering::AsInput),
        text_(fmt::format("{} of {}:\n", title, nameOf(&function))) {}

  std::string name(const LocalValue* value) const { return labels_.spell(value); }
  template <class Values>
  std::string names(const Values& values) const {
    std::string list;
    for (const LocalValue* value : values) appendToList(list, name(value));
    return list.empty() ? "none" : list;
  }
  void line(unsigned depth, std::string_view words) {
    const unsigned level = 1 + std::min(depth, DeepestIndent);
    text_.append(SpacesPerLevel * level, ' ');
    text_ += words;
    if (depth > DeepestIndent) text_ += fmt::format(" (depth {})", depth);
    text_ += '\n';
  }
  void show(const PassContext& context) const { context.show(Remark::Kind::Listing, &function_, text_); }

private:
  const Function& function_;
  LocalLabels labels_;
  std::string text_;
};

/// `outside` is said of each block that is not in the tree.
void printTree(const Function& function, const DominatorTree& tree, std::string_view title,
               std::string_view outside, const FunctionContext& context) {
  Listing listing(title, function);
  for (const Block* block : tree.preorder())
    listing.line(tree.depth(block) - tree.depth(tree.preorder()[0]), listing.name(block));
  for (const Block* block : function.blocks()) {
    if (!tree.isReachable(block)) listing.line(0, fmt::format("{} ({})", listing.name(block), outside));
  }
  listing.show(context);
}

std::string describeTrips(const std::optional<TripCount>& count) {
  if (!count) return "after an unknown number of rounds";
  if (count->constant) return "after the back edge is taken " + countOf(*count->constant, "time");
  return fmt::format("when a counter that starts at {} and {} by {} {} {}", count->first.toText(),
                     count->rises ? "rises" : "falls", count->stride,
                     count->isStrict() ? "reaches" : "passes", count->bound.toText());
}

void listLoop(Listing& listing, const Loop& loop) {
  SmallVector<const Block*> latches;
  for (const Block* predecessor : loop.header()->predecessors()) {
    if (loop.contains(predecessor)) latches.push_back(predecessor);
  }
  const std::string preheader = loop.preheader() ? listing.name(loop.preheader()) : "none";
  const unsigned depth = loop.depth();
  listing.line(depth - 1, fmt::format("loop {} at depth {}", listing.name(loop.header()), depth));
  listing.line(depth, "blocks: " + listing.names(loop.blocks()));
  listing.line(depth, fmt::format("preheader: {}; latches: {}; exits: {}", preheader, listing.names(latches),
                                  listing.names(loop.exitBlocks())));
}

void listTripCounts(Listing& listing, const Loop& loop, Evolution& evolution) {
  for (const Block* exiting : loop.exitingBlocks()) {
    const std::string when = describeTrips(tripCountAt(loop, exiting, evolution));
    listing.line(loop.depth(), fmt::format("leaves from {} {}", listing.name(exiting), when));
  }
}

/// Lists the block's values that are a known function of how often some loop has gone round.
void listEvolvingValues(Listing& listing, unsigned depth, const Block* block, Evolution& evolution) {
  const auto isFixed = [](const Factor& factor) { return !factor.countsRounds(); };
  for (Instruction* instruction : block->instructions()) {
    if (!Evolution::tracks(instruction->type())) continue;
    const Polynomial value = evolution.of(instruction);
    if (!value.isValid() || value.allFactors(isFixed)) continue;
    listing.line(depth, fmt::format("{} = {}", listing.name(instruction), value.toText()));
  }
}

} // namespace

void printDominators(Function& function, FunctionContext& context) {
  printTree(function, context.dominators(), "Dominator tree", "unreachable", context);
}

void printPostDominators(Function& function, FunctionContext& context) {
  printTree(function, context.postDominators(), "Post-dominator tree", "reaches no exit", context);
}

void printFrontiers(Function& function, FunctionContext& context) {
  Listing listing("Dominance frontiers", function);
  const Grouped<Block*> frontiers = dominanceFrontiers(function, context.dominators());
  for (const Block* block : function.blocks())
    listing.line(0, fmt::format("{}: {}", listing.name(block), listing.names(frontiers[block->id()])));
  listing.show(context);
}

void printLoops(Function& function, FunctionContext& context) {
  Listing listing("Loops", function);
  if (context.loops().outerFirst().empty()) listing.line(0, "none");
  for (const Loop* loop : context.loops().outerFirst()) listLoop(listing, *loop);
  listing.show(context);
}

void printEvolution(Function& function, FunctionContext& context) {
  Listing listing("Scalar evolution", function);
  const LoopForest& forest = context.loops();
  if (forest.outerFirst().empty()) listing.line(0, "no loops");
  std::optional<Evolution> evolution;
  for (const Loop* loop : forest.outerFirst()) {
    // One analysis serves an outermost loop and all that are inside it.
    if (!loop->parent()) evolution.emplace(*loop, forest, context.dominators());
    listing.line(loop->depth() - 1, "loop " + listing.name(loop->header()));
    listTripCounts(listing, *loop, *evolution);
    for (const Block* block : loop->blocks()) {
      if (forest.loopOf(block) == loop) listEvolvingValues(listing, loop->depth(), block, *evolution);
    }
  }
  listing.show(context);
}

void printLiveness(Function& function, FunctionContext& context) {
  Listing listing("Live values", function);
  const Liveness live(function);
  for (const Block* block : function.blocks()) {
    listing.line(0, listing.name(block));
    listing.line(1, "in:  " + listing.names(live.in[block->id()]));
    listing.line(1, "out: " + listing.names(live.out[block->id()]));
  }
  listing.show(context);
}

void printCallGraph(Module& module, ModuleContext& context) {
  const CallGraph graph(module);
  context.show(Remark::Kind::Listing, nullptr, "Call graph:\n");
  for (const Function* function : module.definitions()) {
    std::string callees;
    for (const Function* callee : allCalleesOf(*function))
      appendToList(callees, callee ? nameOf(callee) : "a pointer");
    if (callees.empty()) callees = "nothing";
    const std::string_view note = graph.isRecursive(function) ? " (recursive)" : "";
    context.show(Remark::Kind::Listing, function,
                 fmt::format("  {}{} calls {}\n", nameOf(function), note, callees));
  }
}

} // namespace miniopt
