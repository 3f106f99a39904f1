#include "analysis/dataflow.h"

#include <algorithm>
#include <bit>

namespace miniopt {

FactSet FactSet::all(size_t factCount) {
  FactSet set(factCount);
  std::ranges::fill(set.words_, UINT64_MAX);
  if (factCount % WordBits != 0) set.words_.back() = bitOf(factCount) - 1;
  return set;
}

std::vector<size_t> FactSet::members() const {
  std::vector<size_t> facts;
  for (size_t index = 0; index < words_.size(); ++index) {
    // Each step clears the lowest bit that is set.
    for (uint64_t word = words_[index]; word != 0; word &= word - 1)
      facts.push_back(index * WordBits + std::countr_zero(word));
  }
  return facts;
}

FactSet operator|(FactSet left, const FactSet& right) {
  for (size_t index = 0; index < left.words_.size(); ++index) left.words_[index] |= right.words_[index];
  return left;
}

FactSet operator&(FactSet left, const FactSet& right) {
  for (size_t index = 0; index < left.words_.size(); ++index) left.words_[index] &= right.words_[index];
  return left;
}

FactSet operator-(FactSet left, const FactSet& right) {
  for (size_t index = 0; index < left.words_.size(); ++index) left.words_[index] &= ~right.words_[index];
  return left;
}

DataflowProblem::DataflowProblem(Flow direction, Meet atJoins, size_t count, std::span<Block* const> among)
    : flow(direction), meet(atJoins), factCount(count), blocks(among.begin(), among.end()),
      gen(*among[0]->function(), FactSet(count)), kill(gen), boundary(count) {}

namespace {

FactSet firstGuessFor(const DataflowProblem& problem) {
  return problem.meet == Meet::Union ? FactSet(problem.factCount) : FactSet::all(problem.factCount);
}

class DataflowSolver {
public:
  explicit DataflowSolver(const DataflowProblem& problem)
      : problem_(problem), function_(*problem.blocks[0]->function()), guess_(firstGuessFor(problem)),
        sets_{BlockTable<FactSet>(function_, guess_), BlockTable<FactSet>(function_, guess_)},
        takesPart_(function_) {
    for (const Block* block : problem.blocks) takesPart_[block] = true;
  }

  DataflowSolution run(const RoundWatcher& watcher) {
    std::vector<Block*> order = problem_.blocks;
    if (!isForward()) std::ranges::reverse(order);
    bool hasChanged = true;
    while (hasChanged) {
      hasChanged = false;
      for (const Block* block : order) hasChanged |= update(block);
      if (watcher) watcher(sets_);
    }
    return std::move(sets_);
  }

private:
  bool isForward() const { return problem_.flow == Flow::Forward; }

  /// Returns whether the facts that leave the block have changed.
  bool update(const Block* block) {
    FactSet& arriving = isForward() ? sets_.in[block] : sets_.out[block];
    FactSet& leaving = isForward() ? sets_.out[block] : sets_.in[block];
    arriving = meetAt(block);
    FactSet result = problem_.gen[block] | (arriving - problem_.kill[block]);
    if (result == leaving) return false;
    leaving = std::move(result);
    return true;
  }

  FactSet meetAt(const Block* block) const {
    const bool isAtBoundary = isForward() ? block->isEntry() : block->successors().size() == 0;
    if (isAtBoundary) return problem_.boundary;
    FactSet met = guess_;
    if (isForward()) {
      for (const Block* predecessor : block->predecessors()) meetEdge(met, predecessor, block);
    } else {
      for (const Block* successor : block->successors()) meetEdge(met, block, successor);
    }
    return met;
  }

  void meetEdge(FactSet& met, const Block* source, const Block* destination) const {
    if (!takesPart_[source] || !takesPart_[destination]) return;
    FactSet flowing = isForward() ? sets_.out[source] : sets_.in[destination];
    if (problem_.genOfEdge) flowing = problem_.genOfEdge(source, destination) | flowing;
    met = problem_.meet == Meet::Union ? std::move(flowing) | met : std::move(flowing) & met;
  }

  const DataflowProblem& problem_;
  const Function& function_;
  FactSet guess_;
  DataflowSolution sets_;
  BlockTable<bool> takesPart_;
};

} // namespace

DataflowSolution solveDataflow(const DataflowProblem& problem, const RoundWatcher& watcher) {
  return DataflowSolver(problem).run(watcher);
}

} // namespace miniopt
