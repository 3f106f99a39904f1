// loop-interchange: moves a loop inside others, so that the innermost one walks along memory instead of
// across it.
//
//   for (j ...) {                                  for (j ...) c[j] = 0;
//     s = 0;                                       for (k ...)
//     for (k ...) s += a[k] * b[k][j];       =>      for (j ...) c[j] += a[k] * b[k][j];
//     c[j] = s; }
//
// A loop moves if the accesses of an innermost loop in it would then touch less than half as many cache
// lines. It passes one loop at a time:
// 1. Values that the inner loop gathers are gathered in memory instead, where they are stored afterwards. The
//    order stays the same, so floats keep their bits.
// 2. What stands before and after the inner loop gets loops of its own.
// 3. The two change places.
//
// The inner loop's bounds may not depend on the outer loop, so a triangle is not turned.
#include "transforms/nest/estimates.h"
#include "transforms/nest/transformations.h"
#include "transforms/utils/write_only.h"

namespace miniopt::nest {
namespace {

// The cost must shrink by more than this factor, to pay for the added loops and for gathering in memory.
constexpr int64_t LeastGain = 2;
// In bytes of traffic: a store to one place in every round makes each round wait for the one before.
constexpr int64_t CostOfWaiting = 32;

/// Of the accesses of `innermost`, if `loop` were right around them.
int64_t costIn(const Node& loop, const Node& innermost) {
  int64_t cost = 0;
  for (const NestAccess* access : accessesOf(innermost)) {
    const int64_t traffic = trafficOf(*access, loop);
    cost += access->writes && traffic == 0 ? CostOfWaiting : traffic;
  }
  return cost;
}

/// A store of the phi, or of something computed from it in one step.
bool canHold(const Instruction* phi, const Node& node, const Nest& nest) {
  if (node.isLoop() || node.statement->kind != Statement::Kind::Plain) return false;
  const Instruction* store = node.statement->instruction->as(Opcode::Store);
  if (!store || store->accessType() != phi->type() || !nest.canRecompute(store->address())) return false;
  const auto* stored = store->storedValue()->as<Instruction>();
  return stored == phi || (stored && std::ranges::count(stored->operands(), phi) != 0);
}

/// Takes the last carried value out of `outer.body[index]`, and moves the index on to where that loop is
/// then.
bool gatherInMemory(Node& outer, size_t& index, const Path& around, Attempt& attempt) {
  Nest& nest = attempt.nest;
  const Carried value = outer.body[index].carried.back();
  const auto inner = outer.body.begin() + static_cast<ptrdiff_t>(index);
  const auto store =
      std::find_if(inner, outer.body.end(), [&](const Node& node) { return canHold(value.phi, node, nest); });
  if (store == outer.body.end()) return attempt.refuse("a value is carried from round to round", value.phi);
  if (!mayReadBackStores(*value.phi->function()))
    return attempt.refuse("a value would be gathered in memory that the function may only write", value.phi);

  // Nothing may see the partial results, just as if the store came first.
  Body storeFirst(inner, store + 1);
  std::rotate(storeFirst.begin(), storeFirst.end() - 1, storeFirst.end());
  if (!attempt.keepsOrder({inner, store + 1}, storeFirst, extended(around, outer))) return false;

  using enum Statement::Kind;
  const NestAccess& place = *store->statement->accesses[0];
  inner->carried.pop_back();
  inner->body.insert(inner->body.begin(), nest.addTransfer(Reload, value.phi, place, &inner->counter()));
  inner->body.push_back(nest.addTransfer(Spill, value.next, place, &inner->counter()));
  if (place.instruction->storedValue() == value.phi) outer.body.erase(store);
  const ValueFlow later(std::span(outer.body).subspan(index + 1));
  if (std::ranges::count(later.inputs, value.phi) != 0)
    outer.body.insert(inner + 1, nest.addTransfer(Reload, value.phi, place, place.counter));
  outer.body.insert(outer.body.begin() + static_cast<ptrdiff_t>(index),
                    nest.addTransfer(Spill, value.start, place, place.counter));
  ++index;
  return true;
}

/// Moves the loop inwards until it is right around the access.
std::optional<Replacement> sink(Node loop, const NestAccess* goal, const Path& around, Attempt& attempt) {
  size_t index = indexIn(loop, goal);
  if (!loop.body[index].isLoop()) return Replacement{{loop}, 0};
  if (!loop.carried.empty()) {
    attempt.refuse("a value is carried from round to round", loop.carried[0].phi);
    return std::nullopt;
  }
  while (!loop.body[index].carried.empty())
    if (!gatherInMemory(loop, index, around, attempt)) return std::nullopt;
  std::optional<Replacement> result = isolate(loop, index, around, attempt);
  if (!result) return std::nullopt;

  Node& outer = result->loops[result->index];
  if (!canChangePlaces(outer, attempt)) return std::nullopt;
  const Node& inner = outer.body[0];
  Node exchanged = inner.around({outer.around(inner.body)});
  if (!attempt.keepsOrder(outer, exchanged, around)) return std::nullopt;
  std::optional<Replacement> deeper = sink(exchanged.body[0], goal, extended(around, exchanged), attempt);
  if (!deeper) return std::nullopt;
  outer = exchanged.around(std::move(deeper->loops));
  return result;
}

std::optional<Replacement> interchange(const Node& loop, const Path& around, Nest& nest) {
  for (const Path& path : pathsToInnermost({&loop})) {
    const Node& innermost = *path.back();
    if (LeastGain * costIn(loop, innermost) >= costIn(innermost, innermost)) continue;
    Attempt attempt(nest, loop, "interchanged with what is inside");
    std::optional<Replacement> result = sink(loop, accessesOf(innermost)[0], around, attempt);
    if (!result) continue;
    if (result->loops.size() > 1) {
      nest.context.done(loop.header(), "this loop is distributed, so that it can be interchanged");
      nest.context.count("loops distributed");
    }
    attempt.succeed("loops interchanged");
    return result;
  }
  return std::nullopt;
}

} // namespace

bool canChangePlaces(const Node& outer, Attempt& attempt) {
  const Node& inner = outer.body[0];
  for (const Node* loop : {&outer, &inner})
    if (!loop->carried.empty())
      return attempt.refuse("a value is carried from round to round", loop->carried[0].phi);
  if (boundsDependOn(inner, outer))
    return attempt.refuse("the bounds of a loop inside depend on it", inner.header());
  // Otherwise the other loop, once it is outside, might go round for long with nothing to do.
  const Counter& counter = outer.counter();
  const std::optional<Extent> distance = attempt.premises.extentOf(counter.distance(), counter.outer);
  if (!distance || !attempt.premises.assumeNonNegative(distance.value().lowest))
    return attempt.refuse("it is often empty");
  return attempt.assumeManyRounds(outer);
}

void interchangeLoops(Nest& nest) {
  rewriteLoops(nest.body, {},
               [&](const Node& loop, const Path& around) { return interchange(loop, around, nest); });
}

} // namespace miniopt::nest
