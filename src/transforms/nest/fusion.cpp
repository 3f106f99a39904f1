// loop-fusion: joins two loops that count alike, so that what both use is still at hand for the second.
//
//   for (i ...) b[i] = a[i] * 2;              for (i ...) {
//   for (i ...) c[i] = a[i] + b[i];     =>      b[i] = a[i] * 2;
//                                               c[i] = a[i] + b[i]; }
//
// Two neighbours are fused if they walk through one array, and have at most one level of loops inside; then
// the neighbours that this makes are tried. Innermost loops must both suit vectors and go on doing so, or
// both not.
//
// Their bounds must be the same, and neither is shifted against the other.
#include "transforms/nest/estimates.h"
#include "transforms/nest/transformations.h"

namespace miniopt::nest {
namespace {

// Each needs a register for its address, and a stream in the processor's prefetcher.
constexpr size_t MostArrays = 8;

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
  if (!first.isLoop() || !second.isLoop() || haveOneOrigin(first, second)) return false;
  if (heightOf(first) > 1 || heightOf(first) != heightOf(second)) return false;
  return countAlike(first.counter(), second.counter()) && shareAnArray(first, second);
}

bool keepsVectors(const Node& first, const Node& second, const Node& fused, const Path& around, Nest& nest) {
  if (suitsVectors(nest, fused, around)) return true;
  return !suitsVectors(nest, first, around) && !suitsVectors(nest, second, around);
}

std::optional<Node> fuse(std::span<const Node> pair, const Path& around, Nest& nest) {
  const Node& first = pair[0];
  const Node& second = pair[1];
  if (!isCandidate(first, second)) return std::nullopt;
  Node fused = join(first, second);
  Attempt attempt(nest, first, "fused with the next");
  const auto isAllowed = [&] {
    const ValueFlow flow(pair.subspan(1));
    for (const Carried& value : first.carried)
      if (std::ranges::count(flow.inputs, value.phi) != 0)
        return attempt.refuse("that needs its result", value.phi);
    if (countArrays(fused) > MostArrays) return attempt.refuse("they have too many arrays");
    if (!attempt.keepsOrder(pair, {&fused, 1}, around)) return false;
    if (heightOf(fused) == 0 && !keepsVectors(first, second, fused, around, nest))
      return attempt.refuse("it could then not be vectorized");
    return attempt.assumeManyRounds(fused) && attempt.succeed("loops fused");
  };
  return isAllowed() ? std::optional(std::move(fused)) : std::nullopt;
}

void fuseIn(Body& body, const Path& around, Nest& nest) {
  for (size_t index = 0; index + 1 < body.size();) {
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

void fuseLoops(Nest& nest) { fuseIn(nest.body, {}, nest); }

} // namespace miniopt::nest
