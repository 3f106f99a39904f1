// loop-fusion: joins two loops that count alike, so that what both use is still at hand for the second.
//
//   for (i ...) b[i] = a[i] * 2;              for (i ...) {
//   for (i ...) c[i] = a[i] + b[i];     =>      b[i] = a[i] * 2;
//                                               c[i] = a[i] + b[i]; }
//
// Two neighbours are fused if they walk through one array; then the neighbours that this makes are tried.
// Innermost loops must both suit vectors and go on doing so, or both not.
//
// Loops over the rows of large arrays need not be in step. Their bounds may differ a little, and the second
// may stay a row or two behind, until the first has written the rows that it needs:
//
//   for (i ...) b[i][*] = a[i + 1][*];        for (i ...) {
//   for (i ...) c[i][*] = b[i + 1][*];   =>     if (i is a round) b[i][*] = a[i + 1][*];
//                                               if (i - 1 is a round) c[i - 1][*] = b[i][*]; }
#include "transforms/nest/estimates.h"
#include "transforms/nest/transformations.h"

namespace miniopt::nest {
namespace {

// Each needs a register for its address, and a stream in the processor's prefetcher.
constexpr size_t MostArrays = 8;
// In rounds. That is as far as a stencil usually reaches.
constexpr int64_t LongestDelay = 2;
// A smaller array stays in the cache from one loop to the next.
constexpr double LargeArray = 1024 * 1024;

bool countAlike(const Counter& first, const Counter& second) {
  return first.phi->type() == second.phi->type() && first.step == second.step &&
         first.first.equals(second.first) && first.end.equals(second.end);
}

bool shareAnArray(const Node& first, const Node& second) {
  HashSet<const Value*> walked;
  for (const NestAccess* access : accessesOf(first))
    if (access->array && trafficOf(*access, first) != 0) walked.insert(access->array);
  return std::ranges::any_of(accessesOf(second), [&](const NestAccess* access) {
    return walked.contains(access->array) && trafficOf(*access, second) != 0;
  });
}

size_t countArrays(const Node& loop) {
  HashSet<const Value*> arrays;
  for (const NestAccess* access : accessesOf(loop)) arrays.insert(access->array);
  return arrays.size();
}

Node join(const Node& first, const Node& second) {
  Node fused = first;
  fused.counters.insert(fused.counters.end(), second.counters.begin(), second.counters.end());
  fused.carried.insert(fused.carried.end(), second.carried.begin(), second.carried.end());
  fused.body.insert(fused.body.end(), second.body.begin(), second.body.end());
  return fused;
}

/// Whether the node, or a loop inside it, has a counter of that loop.
bool hasCounterOf(const Node& node, const Node& loop) {
  if (std::ranges::find_first_of(node.counters, loop.counters) != node.counters.end()) return true;
  return std::ranges::any_of(node.body, [&](const Node& inner) { return hasCounterOf(inner, loop); });
}

/// Parts of one loop, which a distribution has had its reason to make. If one has been interchanged since,
/// fusing them would even put a counter inside itself.
bool haveOneOrigin(const Node& first, const Node& second) {
  return hasCounterOf(first, second) || hasCounterOf(second, first);
}

bool isCandidate(const Node& first, const Node& second) {
  return first.isLoop() && second.isLoop() && !haveOneOrigin(first, second) && shareAnArray(first, second);
}

/// Its time goes to fetching memory, as all its innermost loops suit vectors and come to no place twice.
bool streams(const Node& loop, const Path& around, Nest& nest) {
  for (Path path : pathsToInnermost(extended(around, loop))) {
    const Node& innermost = *path.back();
    for (const NestAccess* access : accessesOf(innermost)) {
      const auto staysIn = [&](const Node* outer) { return trafficOf(*access, *outer) == 0; };
      // One row, as in the product of a matrix and a vector, stays in the cache anyway.
      const bool isReused =
          heightOf(loop) > 1 && std::any_of(path.begin() + around.size(), path.end(), staysIn);
      if (isReused && !staysIn(&innermost)) return false;
    }
    path.pop_back();
    if (!suitsVectors(nest, innermost, path)) return false;
  }
  return true;
}

bool canGoInStep(const Node& first, const Node& second, const Path& around, Nest& nest) {
  if (first.walk != Node::Walk::Whole || heightOf(first) != heightOf(second)) return false;
  if (!countAlike(first.counter(), second.counter())) return false;
  if (heightOf(first) == 0) return true;
  const Node& last = first.body.back();
  const Node& next = second.body.front();
  const bool innerLoopsMeet =
      heightOf(first) == 1 && last.isLoop() && next.isLoop() && countAlike(last.counter(), next.counter());
  return innerLoopsMeet || (streams(first, around, nest) && streams(second, around, nest));
}

bool canJoinSweep(const Node& loop, const Counter& leader, const Path& around, Nest& nest) {
  const Counter& counter = loop.counter();
  if (heightOf(loop) == 0 || !loop.carried.empty()) return false;
  if (counter.step != 1 || counter.phi->type() != leader.phi->type()) return false;
  if (!areClose(counter.first, leader.first) || !areClose(counter.end, leader.end)) return false;
  const auto isLarge = [](const Path& path) {
    double rounds = 1;
    for (const Node* level : path) rounds *= expectedRounds(*level);
    return std::ranges::any_of(accessesOf(*path.back()), [&](const NestAccess* access) {
      return rounds * static_cast<double>(access->size()) >= LargeArray;
    });
  };
  return std::ranges::any_of(pathsToInnermost({&loop}), isLarge) && streams(loop, around, nest);
}

void addPart(Node& sweep, Node part, int64_t delay) {
  part.walk = Node::Walk::InSweep;
  part.delay = delay;
  sweep.counters.insert(sweep.counters.end(), part.counters.begin(), part.counters.end());
  sweep.body.push_back(std::move(part));
}

/// With the second as far behind as it has to be, or else as far as it may be. Nothing if no sweep would pay.
std::optional<Node> sweepOf(std::span<const Node> pair, const Path& around, const Attempt& attempt) {
  Node sweep = pair[0];
  if (sweep.walk != Node::Walk::Sweep) {
    if (!canJoinSweep(pair[0], pair[0].counter(), around, attempt.nest)) return std::nullopt;
    sweep = {.walk = Node::Walk::Sweep};
    addPart(sweep, pair[0], 0);
  }
  if (!canJoinSweep(pair[1], sweep.counter(), around, attempt.nest)) return std::nullopt;
  const int64_t least = sweep.body.back().delay;
  addPart(sweep, pair[1], least);
  int64_t& delay = sweep.body.back().delay;
  while (delay < least + LongestDelay && !attempt.wouldKeepOrder(pair, sweep, around)) ++delay;
  return sweep;
}

bool keepsVectors(const Node& first, const Node& second, const Node& fused, const Path& around, Nest& nest) {
  if (suitsVectors(nest, fused, around)) return true;
  return !suitsVectors(nest, first, around) && !suitsVectors(nest, second, around);
}

/// In step if that may be, and else as a sweep.
std::optional<Node> propose(std::span<const Node> pair, const Path& around, const Attempt& attempt) {
  std::optional<Node> inStep;
  if (canGoInStep(pair[0], pair[1], around, attempt.nest)) inStep = join(pair[0], pair[1]);
  if (heightOf(pair[0]) == 0 || (inStep && attempt.wouldKeepOrder(pair, *inStep, around))) return inStep;
  std::optional<Node> sweep = sweepOf(pair, around, attempt);
  return sweep ? sweep : inStep;
}

bool checkFusion(std::span<const Node> pair, const Node& fused, const Path& around, Attempt& attempt) {
  const ValueFlow flow(pair.subspan(1));
  for (const Carried& value : pair[0].carried)
    if (std::ranges::count(flow.inputs, value.phi) != 0)
      return attempt.refuse("that needs its result", value.phi);
  if (countArrays(fused) > MostArrays) return attempt.refuse("they have too many arrays");
  if (!attempt.keepsOrder(pair, {&fused, 1}, around)) return false;
  if (heightOf(fused) == 0 && !keepsVectors(pair[0], pair[1], fused, around, attempt.nest))
    return attempt.refuse("it could then not be vectorized");
  if (!attempt.assumeManyRounds(fused)) return false;
  return attempt.succeed("loops fused");
}

std::optional<Node> fuse(std::span<const Node> pair, const Path& around, Nest& nest) {
  if (!isCandidate(pair[0], pair[1])) return std::nullopt;
  Attempt attempt(nest, pair[0], "fused with the next");
  std::optional<Node> fused = propose(pair, around, attempt);
  if (!fused || !checkFusion(pair, *fused, around, attempt)) return std::nullopt;
  return fused;
}

void fuseIn(Body& body, const Path& around, Nest& nest) {
  const bool holdsParts = !around.empty() && around.back()->walk == Node::Walk::Sweep;
  for (size_t index = 0; !holdsParts && index + 1 < body.size();) {
    std::optional<Node> fused = fuse(std::span(body).subspan(index, 2), around, nest);
    if (!fused) {
      ++index;
      continue;
    }
    body[index] = std::move(*fused);
    body.erase(body.begin() + static_cast<ptrdiff_t>(index) + 1);
  }
  for (Node& node : body)
    if (node.isLoop()) fuseIn(node.body, extended(around, node), nest);
}

} // namespace

bool areClose(const Polynomial& first, const Polynomial& second) {
  const std::optional<int64_t> gap = (first - second).constant();
  return gap >= -LongestDelay && gap <= LongestDelay;
}

void fuseLoops(Nest& nest) { fuseIn(nest.body, {}, nest); }

} // namespace miniopt::nest
