// A loop nest as a tree, on which the passes of this folder work.
//
// lift.cpp reads loops into the tree. A transformation edits a copy of a part of it, and attempt.h judges
// whether that keeps the order of all accesses that meet. lower.cpp writes the tree out as new loops.
//
// Arithmetic on nothing but counters and invariants is not in the tree. It is written anew wherever it is
// needed.
#pragma once

#include "analysis/nest_dependence.h"
#include "transforms/pass.h"

#include <deque>

namespace miniopt::nest {

/// A leaf of the tree.
struct Statement {
  enum class Kind : uint8_t {
    Plain,  ///< One instruction.
    Choice, ///< A branch, the blocks up to where its paths join, and the phis there.
    Spill,  ///< A new store of `uses[0]`, to the address of the instruction.
    Reload, ///< A new load from there, which stands for `defines[0]`.
  };

  Kind kind;
  Instruction* instruction;
  SmallVector<Value*, 4> uses = {};
  SmallVector<Value*, 1> defines = {};
  SmallVector<const NestAccess*, 1> accesses = {};
  std::vector<Block*> blocks = {}; ///< Of a choice.
  Block* join = nullptr;
};

/// A phi of a loop's header that is not its counter.
struct Carried {
  Instruction* phi;
  Value* start;
  Value* next;
};

struct Node;
using Body = std::vector<Node>;

/// A statement, or a loop.
struct Node {
  enum class Walk : uint8_t {
    Whole,
    Tiles,   ///< One round for each `tileSize` rounds of the counter,
    InTile,  ///< which a loop further inside then does.
    Sweep,   ///< Fused loops that are not in step: in each round, each node of the body
    InSweep, ///< does its own round of `delay` before, if it has one.
  };

  const Statement* statement = nullptr;

  /// A fused loop has several, which count alike unless it is a sweep.
  SmallVector<const Counter*, 1> counters = {};
  std::vector<Carried> carried = {};
  Body body = {};
  Walk walk = Walk::Whole;
  int64_t tileSize = 0;
  int64_t delay = 0;
  /// A jammed loop does several rounds at once, each with a copy of the statements in one set of inner loops.
  int64_t copies = 1;
  /// The copies do this many nodes of the body together, and then each finishes alone.
  size_t together = 0;

  bool isLoop() const { return !statement; }
  bool isJammed() const { return copies > 1; }
  const Counter& counter() const { return *counters[0]; }
  Block* header() const { return counter().phi->block(); }
  /// The one that an access inside this loop knows.
  const Counter& counterFor(const NestAccess& access) const;
  /// The same loop around something else.
  Node around(Body otherBody) const;
};

/// The loops around a place, from the outside in.
using Path = SmallVector<const Node*, 4>;
Path extended(Path path, const Node& loop);

/// Loops that follow each other, and all that their tree refers to.
struct Nest {
  Nest(std::span<const Loop* const> loops, FunctionContext& passContext, AliasAnalysis& aliases)
      : roots(loops), context(passContext), aliases_(aliases) {}

  /// It can be had anywhere within the loops whose counters it needs.
  bool canRecompute(const Value* value) const { return arithmetic.contains(value) || !holds(value); }
  bool holds(const Value* value) const {
    return value->is<Instruction>() && isInside.contains(value->as<Instruction>()->block());
  }
  /// Made once for each pair.
  const NestDependence& dependenceOf(const NestAccess* first, const NestAccess* second);
  /// A spill or a reload of the value, at the address of the access and in each round of the counter.
  Node addTransfer(Statement::Kind kind, Value* value, const NestAccess& place, const Counter* counter);

  std::span<const Loop* const> roots;
  FunctionContext& context;
  Body body;
  Premises premises;
  bool isChanged = false;
  size_t questions = 0; ///< Put to the dependence test so far.

  std::vector<Block*> blocks;       ///< Of the loops, and between them.
  HashSet<const Block*> isInside;   ///< The same blocks.
  HashSet<const Value*> arithmetic; ///< The counters, and what else is not in the tree.
  std::deque<Counter> counters;
  std::deque<NestAccess> accesses;
  std::deque<Statement> statements;

private:
  AliasAnalysis& aliases_;
  std::deque<NestDependence> dependences_;
  HashMap<std::pair<const NestAccess*, const NestAccess*>, const NestDependence*> dependenceOfPair_;
};

/// The levels of loops inside, so 0 for an innermost loop.
unsigned heightOf(const Node& loop);
std::vector<const NestAccess*> accessesOf(const Node& node);
/// Of the node in the loop's body that holds the access.
size_t indexIn(const Node& loop, const NestAccess* access);
/// The ways on from the path's last loop to each innermost loop in it, which may be that loop itself.
std::vector<Path> pathsToInnermost(const Path& start);
bool mentions(const Polynomial& polynomial, const Node& loop);
/// Whether the inner loop's own bounds change from round to round of the outer.
bool boundsDependOn(const Node& inner, const Node& outer);

/// Loops that are to take the place of one.
struct Replacement {
  Body loops;
  size_t index; ///< Of the one that all this was for. The others hold what stood before and after its body.
};

/// Asks about each loop, inner ones first. After a replacement, it goes on with the loop after its `index`.
void rewriteLoops(Body& body, const Path& around,
                  FunctionRef<std::optional<Replacement>(const Node& loop, const Path& around)> rewrite);

/// The values that some nodes take from before them, and those that they compute.
struct ValueFlow {
  explicit ValueFlow(std::span<const Node> nodes);

  void use(Value* value);

  std::vector<Value*> inputs;
  HashSet<const Value*> defined;

private:
  void add(std::span<const Node> nodes);
};

} // namespace miniopt::nest
