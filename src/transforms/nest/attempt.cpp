// One run of an access comes before a run of another if they are in the same round of some outer loops and in
// an earlier round of the next, or in the same round of all and earlier in the text. Each of these ways is a
// set of conditions on their counters. A new tree is wrong if two accesses may meet under the conditions of
// one way in the old tree, and of one way for the opposite order in the new.
#include "transforms/nest/attempt.h"

namespace miniopt::nest {
namespace {

// Fewer rounds do not pay for the tests before the nest, nor fill vectors.
constexpr int64_t FewestRounds = 8;
// Each costs a dozen instructions before the nest.
constexpr size_t MostArraysApart = 24;
// For one nest. Their number grows with the square of its accesses, and with a higher power of its depth.
constexpr size_t MostQuestions = 10000;

/// Where an access stands in a tree.
struct Place {
  const NestAccess* access;
  Path loops;
  size_t position; ///< In the text.
  size_t run;      ///< The same for statements that have no start or end of a loop between them.
};

class Places {
public:
  explicit Places(std::span<const Node> nodes) { add(nodes, {}); }

  const Place& of(const NestAccess* access) const { return *std::ranges::find(all, access, &Place::access); }

  std::vector<Place> all;

private:
  void add(std::span<const Node> nodes, const Path& loops) {
    for (const Node& node : nodes) {
      if (!node.isLoop()) {
        for (const NestAccess* access : node.statement->accesses)
          all.push_back({access, loops, all.size(), run_});
        continue;
      }
      ++run_;
      add(node.body, extended(loops, node));
      ++run_;
    }
  }

  size_t run_ = 0;
};

/// The counter of the loop, as it grows with time.
Polynomial progressIn(const Node& loop, const NestAccess& access) {
  const Counter& counter = loop.counterFor(access);
  Polynomial own = Polynomial(counter.factor()) * counter.direction();
  if (loop.walk != Node::Walk::Sweep) return own;
  const auto counts = [&](const Node& part) { return std::ranges::count(part.counters, &counter) != 0; };
  return own + std::ranges::find_if(loop.body, counts)->delay;
}

/// The two runs are within `rounds` rounds of each other.
void requireNear(RoundConditions& conditions, const Node& loop, const NestAccess& first,
                 const NestAccess& second, int64_t rounds = 0) {
  const int64_t slack = rounds * std::abs(loop.counter().step);
  conditions.push_back({progressIn(loop, first) + slack, 0 - progressIn(loop, second)});
  conditions.push_back({slack - progressIn(loop, first), progressIn(loop, second)});
}

RoundCondition earlierRound(const Node& loop, const NestAccess& first, const NestAccess& second) {
  return {-1 - progressIn(loop, first), progressIn(loop, second)};
}

RoundConditions sameRounds(const Path& loops, const NestAccess& first, const NestAccess& second) {
  RoundConditions conditions;
  for (const Node* loop : loops)
    if (loop->walk != Node::Walk::Tiles) requireNear(conditions, *loop, first, second);
  return conditions;
}

/// Adds what it takes for a later copy in a jammed loop to run the first before an earlier copy runs the
/// second. False if that never happens.
bool mayOvertake(const Node& jammed, const Place& first, RoundConditions& conditions) {
  const size_t index = indexIn(jammed, first.access);
  if (index >= jammed.together) return false;
  const Node& shared = jammed.body[index];
  // The copies stay together only as far as the first of them goes.
  if (shared.isLoop() && boundsDependOn(shared, jammed)) {
    const Counter& counter = shared.counterFor(*first.access);
    conditions.push_back({-1 - progressIn(shared, *first.access), counter.end * counter.direction()});
  }
  return true;
}

/// The ways for the first to run before the second. Those that a jammed loop has in common with the same loop
/// unjammed may be missing, as nothing else changes in one step with jamming.
std::vector<RoundConditions> waysToPrecede(const Place& first, const Place& second) {
  std::vector<RoundConditions> ways;
  RoundConditions sofar;
  const auto* firstApart = std::ranges::mismatch(first.loops, second.loops).in1;
  for (const Node* loop : std::span(first.loops.begin(), firstApart)) {
    ways.push_back(sofar);
    ways.back().push_back(earlierRound(*loop, *first.access, *second.access));
    const int64_t roundsAtOnce = loop->walk == Node::Walk::Tiles ? loop->tileSize : loop->copies;
    requireNear(sofar, *loop, *first.access, *second.access, roundsAtOnce - 1);
    if (loop->isJammed() && !mayOvertake(*loop, first, sofar)) return ways;
  }
  // In one round of all loops, a copy does a whole run of statements before the next copy does.
  const bool goesCopyByCopy = first.run == second.run && std::ranges::any_of(first.loops, &Node::isJammed);
  if (first.position < second.position && !goesCopyByCopy) ways.push_back(sofar);
  return ways;
}

bool mayBeReversed(Attempt& attempt, const Place& first, const Place& second, const Places& after,
                   const Path& around) {
  const NestDependence& dependence = attempt.nest.dependenceOf(first.access, second.access);
  if (dependence.isNone()) return false;
  const RoundConditions context = sameRounds(around, *first.access, *second.access);
  const std::vector<RoundConditions> newWays = waysToPrecede(after.of(second.access), after.of(first.access));
  for (RoundConditions& oldWay : waysToPrecede(first, second)) {
    oldWay.insert(oldWay.end(), context.begin(), context.end());
    ++attempt.nest.questions;
    if (!dependence.mayMeet(oldWay)) continue;
    for (const RoundConditions& newWay : newWays) {
      RoundConditions both = oldWay;
      for (const RoundCondition& condition : newWay) both.push_back({condition.inSecond, condition.inFirst});
      ++attempt.nest.questions;
      if (dependence.mayMeet(both, attempt.premises)) return true;
    }
  }
  return false;
}

} // namespace

bool Attempt::keepsOrder(std::span<const Node> before, std::span<const Node> after, const Path& around) {
  const Places oldPlaces(before);
  const Places newPlaces(after);
  for (const Place& first : oldPlaces.all) {
    for (const Place& second : oldPlaces.all) {
      if (nest.questions > MostQuestions) return refuse("comparing its accesses takes too long");
      if (mayBeReversed(*this, first, second, newPlaces, around))
        return refuse("that may change the order of two accesses to one place", second.access->instruction);
    }
  }
  if (premises.apart().size() > MostArraysApart) return refuse("too many of its arrays may overlap");
  return true;
}

bool Attempt::wouldKeepOrder(std::span<const Node> before, const Node& after, const Path& around) const {
  Attempt trial = *this;
  trial.isSilent_ = true;
  return trial.keepsOrder(before, {&after, 1}, around);
}

bool Attempt::assumeManyRounds(const Node& loop) {
  const Counter& counter = loop.counter();
  const std::optional<Extent> distance = premises.extentOf(counter.distance(), counter.outer);
  const bool mayBeLong = distance && premises.assumeNonNegative(distance.value().highest -
                                                                FewestRounds * std::abs(counter.step));
  return mayBeLong || refuse("a loop is too short", loop.header());
}

bool Attempt::refuse(std::string_view reason, const LocalValue* culprit) const {
  if (!isSilent_)
    nest.context.missed(header_, "this loop is not {}: {}", outcome_, reason).because(culprit, "here");
  return false;
}

bool Attempt::succeed(std::string_view counted) {
  nest.context.done(header_, "this loop is {}", outcome_);
  nest.context.count(counted);
  nest.premises = std::move(premises);
  nest.isChanged = true;
  return true;
}

bool feedsLaterRound(Nest& nest, const NestAccess& store, const NestAccess& load, const Node& loop,
                     const Path& around) {
  const NestDependence& dependence = nest.dependenceOf(&store, &load);
  if (dependence.isNone()) return false;
  if (++nest.questions > MostQuestions) return true;
  RoundConditions conditions = sameRounds(around, store, load);
  conditions.push_back(earlierRound(loop, store, load));
  // This only weighs the gain, so it hopes for the best of the premises.
  Premises hopes = nest.premises;
  return dependence.mayMeet(conditions, hopes);
}

} // namespace miniopt::nest
