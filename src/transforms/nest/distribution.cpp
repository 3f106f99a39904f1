// loop-distribute: divides a loop into two, so that one of them can be vectorized.
//
//   for (i ...) {                             for (i ...) a[i] = sqrt(b[i]) / c[i];
//     a[i] = sqrt(b[i]) / c[i];       =>      for (i ...) d[i] = d[i - 1] + a[i];
//     d[i] = d[i - 1] + a[i]; }
//
// It tries a cut after each store of an innermost loop that does not suit vectors, and takes the one that is
// expected to save most. A value that crosses the cut is loaded again from where it was loaded or stored.
// Interchange and tiling distribute too, to get loops that have nothing between them.
//
// The statements keep their order, and the values that the loop carries all stay on one side.
#include "transforms/nest/estimates.h"
#include "transforms/nest/transformations.h"
#include "transforms/utils/write_only.h"

namespace miniopt::nest {
namespace {

// Of the narrowest vectors.
constexpr int64_t VectorBytes = 16;
// Each loop's step, test and branch.
constexpr double LoopOverhead = 2;
// The two loops may take at most this share of the time, since they go through memory twice.
constexpr double MostTimeLeft = 0.8;

/// The plain access that has the value at hand, at an address that can be computed anew.
const NestAccess* placeOf(const Value* value, const Node& node, const Nest& nest) {
  if (node.isLoop() || node.statement->kind != Statement::Kind::Plain) return nullptr;
  const Instruction* instruction = node.statement->instruction;
  if (!instruction->isPlainAccess() || !nest.canRecompute(instruction->address())) return nullptr;
  const NestAccess* access = node.statement->accesses[0];
  if (instruction->is(Opcode::Load)) return instruction == value ? access : nullptr;
  const bool storesIt = instruction->storedValue() == value && mayReadBackStores(*instruction->function());
  return storesIt ? access : nullptr;
}

/// Two loops that are to replace one.
struct Division {
  /// The one loop, with the loads that the second needs right behind their models.
  Node whole;
  Node first;
  Node second;
};

bool reload(Value* value, Division& division, Nest& nest) {
  Body& whole = division.whole.body;
  const auto inFirst = std::ranges::find_if(
      division.first.body, [&](const Node& node) { return placeOf(value, node, nest) != nullptr; });
  if (inFirst == division.first.body.end()) return false;
  const NestAccess& place = *placeOf(value, *inFirst, nest);
  const Node load = nest.addTransfer(Statement::Kind::Reload, value, place, place.counter);
  whole.insert(std::ranges::find(whole, inFirst->statement, &Node::statement) + 1, load);
  division.second.body.insert(division.second.body.begin(), load);
  return true;
}

/// Leaves the carried values with the first loop if the second has no part in them, and else the other way.
bool assignCarried(Division& division) {
  const auto hasPart = [&](const Node& loop) {
    const ValueFlow flow(loop.body);
    return std::ranges::any_of(division.whole.carried, [&](const Carried& value) {
      return std::ranges::count(flow.inputs, value.phi) != 0 || flow.defined.contains(value.next);
    });
  };
  const bool secondHasPart = hasPart(division.second);
  (secondHasPart ? division.first : division.second).carried.clear();
  return !secondHasPart || !hasPart(division.first);
}

/// Looks only at the values. Nothing if one would have to pass between the loops in a register.
std::optional<Division> divideBefore(const Node& loop, size_t cut, Nest& nest) {
  const auto middle = loop.body.begin() + static_cast<ptrdiff_t>(cut);
  Division division{loop, loop.around({loop.body.begin(), middle}), loop.around({middle, loop.body.end()})};
  if (!assignCarried(division)) return std::nullopt;
  const ValueFlow first(division.first.body);
  const ValueFlow second(division.second.body);
  for (Value* value : second.inputs)
    if (first.defined.contains(value) && !reload(value, division, nest)) return std::nullopt;
  return division;
}

std::optional<Body> check(const Division& division, const Path& around, Attempt& attempt) {
  Body loops{division.first, division.second};
  if (!attempt.keepsOrder({&division.whole, 1}, loops, around)) return std::nullopt;
  return loops;
}

std::optional<Body> distributeBefore(const Node& loop, size_t cut, const Path& around, Attempt& attempt) {
  const std::optional<Division> division = divideBefore(loop, cut, attempt.nest);
  if (division) return check(*division, around, attempt);
  attempt.refuse("a value passes from one part of its body to another");
  return std::nullopt;
}

double timeOfRound(const Node& loop, const Path& around, Nest& nest) {
  const double work = workOf(loop) + LoopOverhead;
  if (!suitsVectors(nest, loop, around)) return std::max<double>(work, waitOf(nest, loop, around));
  int64_t widest = 1;
  for (const NestAccess* access : accessesOf(loop)) widest = std::max(widest, access->size());
  return work * static_cast<double>(widest) / VectorBytes;
}

std::optional<Replacement> distributeForVectors(const Node& loop, const Path& around, Nest& nest) {
  if (heightOf(loop) != 0 || suitsVectors(nest, loop, around)) return std::nullopt;
  std::optional<Division> best;
  double leastTime = MostTimeLeft * timeOfRound(loop, around, nest);
  for (size_t cut = 1; cut < loop.body.size(); ++cut) {
    if (!loop.body[cut - 1].statement->instruction->is(Opcode::Store)) continue;
    std::optional<Division> division = divideBefore(loop, cut, nest);
    if (!division) continue;
    const double time =
        timeOfRound(division->first, around, nest) + timeOfRound(division->second, around, nest);
    if (time >= leastTime) continue;
    leastTime = time;
    best = std::move(division);
  }
  if (!best) return std::nullopt;

  Attempt attempt(nest, loop, "distributed, so that a part of it can be vectorized");
  std::optional<Body> loops = check(*best, around, attempt);
  if (!loops || !attempt.assumeManyRounds(loop)) return std::nullopt;
  attempt.succeed("loops distributed");
  return Replacement{std::move(*loops), 0};
}

} // namespace

std::optional<Replacement> isolate(const Node& loop, size_t index, const Path& around, Attempt& attempt) {
  Replacement result{{loop}, 0};
  if (index + 1 < loop.body.size()) {
    std::optional<Body> loops = distributeBefore(loop, index + 1, around, attempt);
    if (!loops) return std::nullopt;
    result.loops = std::move(*loops);
  }
  if (index == 0) return result;
  std::optional<Body> loops = distributeBefore(result.loops[0], index, around, attempt);
  if (!loops) return std::nullopt;
  if (loops->back().body.size() != 1) {
    attempt.refuse("a value passes into the loop inside");
    return std::nullopt;
  }
  loops->insert(loops->end(), result.loops.begin() + 1, result.loops.end());
  return Replacement{std::move(*loops), 1};
}

void distributeLoops(Nest& nest) {
  rewriteLoops(nest.body, {}, [&](const Node& loop, const Path& around) {
    return distributeForVectors(loop, around, nest);
  });
}

} // namespace miniopt::nest
