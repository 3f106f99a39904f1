// One solver for the classic dataflow problems, whose facts are bits (Kildall, 1973; Aho, Lam, Sethi and
// Ullman, Compilers, 2006).
//
// Facts flow along the edges, forwards or backwards. Going forwards:
//
//   in(B)  = the meet of out(P) for each predecessor P
//   out(B) = gen(B) + (in(B) - kill(B))
//
// The meet is the union if a fact needs to hold on some path, and the intersection if on every path.
// Backwards, `in` and `out` change places, as do predecessors and successors.
//
// 1. Start with the most hopeful guess: no facts for a union, all of them for an intersection.
// 2. Apply the equations to each block in turn. That is one round.
// 3. Stop after a round that changes no `out`. It must come, since each set only grows, or only shrinks.
#pragma once

#include "ir/side_table.h"

#include <functional>

namespace miniopt {

/// A set of facts, which are numbered from 0. The two sets of an operation must be made for the same count.
class FactSet {
public:
  explicit FactSet(size_t factCount = 0) : words_((factCount + WordBits - 1) / WordBits) {}
  static FactSet all(size_t factCount);

  bool has(size_t fact) const { return (words_[fact / WordBits] & bitOf(fact)) != 0; }
  void add(size_t fact) { words_[fact / WordBits] |= bitOf(fact); }
  void remove(size_t fact) { words_[fact / WordBits] &= ~bitOf(fact); }
  /// In rising order.
  std::vector<size_t> members() const;

  bool operator==(const FactSet&) const = default;
  friend FactSet operator|(FactSet left, const FactSet& right);
  friend FactSet operator&(FactSet left, const FactSet& right);
  friend FactSet operator-(FactSet left, const FactSet& right);

private:
  static constexpr size_t WordBits = 64;
  static uint64_t bitOf(size_t fact) { return uint64_t{1} << (fact % WordBits); }

  std::vector<uint64_t> words_;
};

enum class Flow : uint8_t { Forward, Backward };
enum class Meet : uint8_t { Union, Intersection };

struct DataflowProblem {
  /// Only the blocks `among` take part. A round takes them in this order, or from the last if it goes
  /// backwards. There must be at least one.
  DataflowProblem(Flow direction, Meet atJoins, size_t count, std::span<Block* const> among);

  Flow flow;
  Meet meet;
  size_t factCount;
  std::vector<Block*> blocks;
  BlockTable<FactSet> gen;
  BlockTable<FactSet> kill;
  /// What flows into the entry or, backwards, into the blocks that leave the function.
  FactSet boundary;
  /// If set, it gives the facts that an edge adds to those that flow along it.
  std::function<FactSet(const Block* source, const Block* destination)> genOfEdge;
};

struct DataflowSolution {
  /// At the start and at the end of each block, whichever way the facts flow.
  BlockTable<FactSet> in;
  BlockTable<FactSet> out;
};

using RoundWatcher = std::function<void(const DataflowSolution&)>;

/// The watcher sees the sets after each round.
DataflowSolution solveDataflow(const DataflowProblem& problem, const RoundWatcher& watcher = nullptr);

} // namespace miniopt
