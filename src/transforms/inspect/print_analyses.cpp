// print<domtree> and its kin: show what an analysis finds at this point of the pipeline. They change nothing.
//
//   Dominator tree of @f:
//     %entry
//       %then
//       %merge
#include "analysis/call_graph.h"
#include "analysis/trip_count.h"
#include "ir/module.h"
#include "ir/names.h"
#include "support/text.h"
#include "transforms/inspect/listing.h"

namespace miniopt {
namespace {

/// `outside` is said of each block that is not in the tree.
void listTree(Listing& listing, const Function& function, const DominatorTree& tree,
              std::string_view outside) {
  ListingData rows = ListingData::array();
  for (const Block* block : tree.preorder()) {
    const unsigned depth = tree.depth(block) - tree.depth(tree.preorder()[0]);
    listing.line(depth, listing.name(block));
    rows.push_back({{"block", listing.name(block)},
                    {"parent", listing.nameOrNull(tree.parent(block))},
                    {"depth", depth}});
  }
  listing.data["blocks"] = std::move(rows);
  listing.data["outside"] = ListingData::array();
  for (const Block* block : function.blocks()) {
    if (tree.isReachable(block)) continue;
    listing.line(0, fmt::format("{} ({})", listing.name(block), outside));
    listing.data["outside"].push_back(listing.name(block));
  }
}

std::string describeTrips(const std::optional<TripCount>& count) {
  if (!count) return "after an unknown number of rounds";
  if (count->constant) return "after the back edge is taken " + countOf(*count->constant, "time");
  return fmt::format("when a counter that starts at {} and {} by {} {} {}", count->first.toText(),
                     count->rises ? "rises" : "falls", count->stride,
                     count->isStrict() ? "reaches" : "passes", count->bound.toText());
}

ListingData dataOfTrips(const std::string& exiting, const std::optional<TripCount>& count) {
  ListingData row{{"block", exiting}, {"back_edges", nullptr}, {"counter", nullptr}};
  if (!count) return row;
  if (count->constant) row["back_edges"] = *count->constant;
  row["counter"] = {{"first", count->first.toText()},
                    {"rises", count->rises},
                    {"stride", count->stride},
                    {"stays_while", predicateName(count->stays)},
                    {"bound", count->bound.toText()}};
  return row;
}

ListingData listLoop(Listing& listing, const Loop& loop) {
  std::vector<std::string> latches;
  for (const Block* predecessor : loop.header()->predecessors()) {
    if (loop.contains(predecessor)) latches.push_back(listing.name(predecessor));
  }
  const std::vector<std::string> exits = listing.names(loop.exitBlocks());
  const std::string preheader = loop.preheader() ? listing.name(loop.preheader()) : "none";
  const unsigned depth = loop.depth();
  listing.line(depth - 1, fmt::format("loop {} at depth {}", listing.name(loop.header()), depth));
  ListingData row{{"header", listing.name(loop.header())}, {"depth", depth}};
  row["parent"] = listing.nameOrNull(loop.parent() ? loop.parent()->header() : nullptr);
  listing.list(depth, "blocks", listing.names(loop.blocks()), row);
  listing.line(depth, fmt::format("preheader: {}; latches: {}; exits: {}", preheader, joinNames(latches),
                                  joinNames(exits)));
  row["preheader"] = listing.nameOrNull(loop.preheader());
  row["latches"] = latches;
  row["exits"] = exits;
  return row;
}

ListingData listTripCounts(Listing& listing, const Loop& loop, Evolution& evolution) {
  ListingData rows = ListingData::array();
  for (const Block* exiting : loop.exitingBlocks()) {
    const std::optional<TripCount> count = tripCountAt(loop, exiting, evolution);
    listing.line(loop.depth(), fmt::format("leaves from {} {}", listing.name(exiting), describeTrips(count)));
    rows.push_back(dataOfTrips(listing.name(exiting), count));
  }
  return rows;
}

/// Lists the loop's own values that are a known function of how often some loop has gone round.
ListingData listEvolvingValues(Listing& listing, const Loop& loop, Evolution& evolution) {
  const auto isFixed = [](const Factor& factor) { return !factor.countsRounds(); };
  ListingData rows = ListingData::array();
  for (const Block* block : loop.blocks()) {
    if (!loop.containsDirectly(block)) continue;
    for (Instruction* instruction : block->instructions()) {
      if (!Evolution::tracks(instruction->type())) continue;
      const Polynomial value = evolution.of(instruction);
      if (!value.isValid() || value.allFactors(isFixed)) continue;
      listing.line(loop.depth(), fmt::format("{} = {}", listing.name(instruction), value.toText()));
      rows.push_back({{"value", listing.name(instruction)}, {"formula", value.toText()}});
    }
  }
  return rows;
}

void showCallees(const Function* function, bool isRecursive, const PassContext& context) {
  std::vector<std::string> callees;
  ListingData data{{"analysis", "callgraph"}, {"function", nameOf(function)}, {"recursive", isRecursive}};
  data["callees"] = ListingData::array();
  data["calls_pointer"] = false;
  for (const Function* callee : allCalleesOf(*function)) {
    callees.push_back(callee ? nameOf(callee) : "a pointer");
    if (callee)
      data["callees"].push_back(nameOf(callee));
    else
      data["calls_pointer"] = true;
  }
  const std::string text =
      fmt::format("  {}{} calls {}\n", nameOf(function), isRecursive ? " (recursive)" : "",
                  callees.empty() ? "nothing" : joinNames(callees));
  showListing(context, function, text, data);
}

} // namespace

void printDominators(Function& function, FunctionContext& context) {
  Listing listing("Dominator tree", "domtree", function);
  listTree(listing, function, context.dominators(), "unreachable");
  listing.show(context);
}

void printPostDominators(Function& function, FunctionContext& context) {
  Listing listing("Post-dominator tree", "postdomtree", function);
  listTree(listing, function, context.postDominators(), "reaches no exit");
  listing.show(context);
}

void printFrontiers(Function& function, FunctionContext& context) {
  Listing listing("Dominance frontiers", "domfrontier", function);
  const Grouped<Block*> frontiers = dominanceFrontiers(function, context.dominators());
  for (const Block* block : function.blocks()) {
    const std::vector<std::string> frontier = listing.names(frontiers[block->id()]);
    listing.line(0, fmt::format("{}: {}", listing.name(block), joinNames(frontier)));
    listing.data["blocks"].push_back({{"block", listing.name(block)}, {"frontier", frontier}});
  }
  listing.show(context);
}

void printLoops(Function& function, FunctionContext& context) {
  Listing listing("Loops", "loops", function);
  if (context.loops().outerFirst().empty()) listing.line(0, "none");
  ListingData rows = ListingData::array();
  for (const Loop* loop : context.loops().outerFirst()) rows.push_back(listLoop(listing, *loop));
  listing.data["loops"] = std::move(rows);
  listing.show(context);
}

void printEvolution(Function& function, FunctionContext& context) {
  Listing listing("Scalar evolution", "scalar-evolution", function);
  const LoopForest& forest = context.loops();
  if (forest.outerFirst().empty()) listing.line(0, "no loops");
  ListingData rows = ListingData::array();
  std::optional<Evolution> evolution;
  for (const Loop* loop : forest.outerFirst()) {
    // One analysis serves an outermost loop and all that are inside it.
    if (!loop->parent()) evolution.emplace(*loop, forest, context.dominators());
    listing.line(loop->depth() - 1, "loop " + listing.name(loop->header()));
    ListingData row{{"header", listing.name(loop->header())}};
    row["exits"] = listTripCounts(listing, *loop, *evolution);
    row["values"] = listEvolvingValues(listing, *loop, *evolution);
    rows.push_back(std::move(row));
  }
  listing.data["loops"] = std::move(rows);
  listing.show(context);
}

void printCallGraph(Module& module, ModuleContext& context) {
  const CallGraph graph(module);
  if (!context.hasParameter("json")) context.show(Remark::Kind::Listing, nullptr, "Call graph:\n");
  for (const Function* function : module.definitions())
    showCallees(function, graph.isRecursive(function), context);
}

} // namespace miniopt
