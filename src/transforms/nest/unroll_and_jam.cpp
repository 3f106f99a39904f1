// loop-unroll-and-jam: does several rounds of an outer loop in one run of the loops inside, so that they
// share loads and stores, and none waits for its own last result.
//
//   for (i = 0; i < n; i++)                    for (i = 0; i + 1 < n; i += 2)
//     for (j = 0; j < m; j++)          =>        for (j = 0; j < m; j++) {
//       y[i] += a[i][j] * x[j];                    y[i] += a[i][j] * x[j];
//                                                  y[i + 1] += a[i + 1][j] * x[j]; }
//                                              then the old loop, for an odd round
//
// For each loop it estimates the time of the deepest loops inside, with and without. It tries the best first,
// and jams at most one of those that lie within each other.
//
// If an inner loop gets longer from round to round, the copies share its first part, and then each finishes
// alone. The outer loop may carry no value but its counter.
#include "transforms/nest/estimates.h"
#include "transforms/nest/transformations.h"

namespace miniopt::nest {
namespace {

// Four copies keep the adders busy. Those of a larger body would not fit the registers.
constexpr int64_t CopiesOfSmall = 4;
constexpr int64_t CopiesOfLarge = 2;
constexpr size_t MostInSmall = 20;
constexpr size_t MostInLarge = 40;
// The new loops may take at most this share of the time, for being several times as large.
constexpr double MostTimeLeft = 0.8;
// Beyond the access itself, for one that misses the first cache.
constexpr double TimeOfMiss = 2;

struct Candidate {
  Node* loop;
  Path around;
  int64_t copies;
  double timeLeft;
};

/// Whether each round of the outer loop has the same start for the inner, and goes at least as far.
bool growsWith(const Node& inner, const Node& outer) {
  if (mentions(inner.counter().first, outer)) return false;
  return std::ranges::all_of(outer.counters, [&](const Counter* counter) {
    const Polynomial growth =
        inner.counter().distance().coefficientOf(counter->factor()) * counter->direction();
    return growth.constant().value_or(-1) >= 0;
  });
}

bool anyBoundDependsOn(std::span<const Node> nodes, const Node& outer) {
  return std::ranges::any_of(nodes, [&](const Node& node) {
    return node.isLoop() && (boundsDependOn(node, outer) || anyBoundDependsOn(node.body, outer));
  });
}

/// How many nodes of the body several rounds can do together.
size_t countShareable(const Node& loop) {
  for (size_t index = 0; index < loop.body.size(); ++index) {
    const Node& node = loop.body[index];
    if (anyBoundDependsOn(node.body, loop)) return index;
    if (node.isLoop() && boundsDependOn(node, loop)) return growsWith(node, loop) ? index + 1 : index;
  }
  return loop.body.size();
}

/// For one round of the innermost loop, and for each of so many copies of it.
double timeOfRound(const Node& innermost, const Node& outer, int64_t copies, unsigned wait) {
  const double share = 1.0 / static_cast<double>(copies);
  double time = workOf(innermost);
  for (const NestAccess* access : accessesOf(innermost)) {
    const int64_t traffic = trafficOf(*access, innermost);
    if (traffic == 0)
      time -= 1; // It stays in a register.
    else if (trafficOf(*access, outer) == 0)
      time -= 1 - share;
    if (traffic == CacheLine) time += trafficOf(*access, outer) < CacheLine ? TimeOfMiss * share : TimeOfMiss;
  }
  return std::max(time, wait * share);
}

/// Copies that each store to a row of their own would need too many tests before a vector loop.
bool sharesItsStores(const Node& innermost, const Node& outer) {
  return std::ranges::all_of(accessesOf(innermost), [&](const NestAccess* access) {
    return !access->writes || trafficOf(*access, outer) == 0 || trafficOf(*access, innermost) == 0;
  });
}

std::optional<Candidate> weigh(Node& loop, const Path& around, Nest& nest) {
  if (heightOf(loop) == 0 || !isAnyOf(loop.walk, Node::Walk::Whole, Node::Walk::InTile)) return std::nullopt;
  std::vector<Path> deepest = pathsToInnermost(extended(around, loop));
  std::erase_if(deepest, [&](const Path& path) { return path.size() != around.size() + 1 + heightOf(loop); });
  size_t largest = 0;
  for (const Path& path : deepest) largest = std::max(largest, path.back()->body.size());
  if (largest > MostInLarge) return std::nullopt;

  const int64_t copies = largest > MostInSmall ? CopiesOfLarge : CopiesOfSmall;
  const Node* firstUnshared = loop.body.data() + countShareable(loop);
  double before = 0;
  double after = 0;
  for (Path path : deepest) {
    const Node& innermost = *path.back();
    const bool isShared = path[around.size() + 1] < firstUnshared;
    path.pop_back();
    if (isShared && suitsVectors(nest, innermost, path) && !sharesItsStores(innermost, loop))
      return std::nullopt;
    const unsigned wait = waitOf(nest, innermost, path);
    before += timeOfRound(innermost, loop, 1, wait);
    after += timeOfRound(innermost, loop, isShared ? copies : 1, wait);
  }
  if (after >= MostTimeLeft * before) return std::nullopt;
  return Candidate{&loop, around, copies, after / before};
}

void collect(Body& body, const Path& around, Nest& nest, std::vector<Candidate>& candidates) {
  for (Node& node : body) {
    if (!node.isLoop()) continue;
    collect(node.body, extended(around, node), nest, candidates);
    if (std::optional<Candidate> candidate = weigh(node, around, nest)) candidates.push_back(*candidate);
  }
}

bool jam(const Candidate& candidate, Nest& nest) {
  Node& loop = *candidate.loop;
  Attempt attempt(nest, loop, "unrolled and jammed");
  if (!loop.carried.empty())
    return attempt.refuse("a value is carried from round to round", loop.carried[0].phi);
  for (const Path& path : pathsToInnermost({&loop}))
    if (path.size() == heightOf(loop) + 1 && !attempt.assumeManyRounds(*path.back())) return false;
  Node jammed = loop;
  jammed.copies = candidate.copies;
  jammed.together = countShareable(loop);
  if (!attempt.assumeManyRounds(loop) || !attempt.keepsOrder(loop, jammed, candidate.around)) return false;
  // Other candidates point into the tree, so no node may move.
  loop.copies = jammed.copies;
  loop.together = jammed.together;
  return attempt.succeed("loops unrolled and jammed");
}

} // namespace

void unrollAndJam(Nest& nest) {
  std::vector<Candidate> candidates;
  collect(nest.body, {}, nest, candidates);
  std::ranges::stable_sort(candidates, {}, &Candidate::timeLeft);
  for (const Candidate& candidate : candidates) {
    const auto hasJammed = [](const Path& path) { return std::ranges::any_of(path, &Node::isJammed); };
    if (std::ranges::none_of(pathsToInnermost(extended(candidate.around, *candidate.loop)), hasJammed))
      jam(candidate, nest);
  }
}

} // namespace miniopt::nest
