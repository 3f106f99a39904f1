// Puts the accesses of a loop in the order in which the vector loop makes them. All lanes of one access run
// before any of the next, so one that comes later in a round may have to come first:
//
//   a[i] = 0;                  t = a[i+1..i+4];
//   b[i] = a[i + 1];     =>    a[i..i+3] = 0;  b[i..i+3] = t;
//
// An access waits for the loads that its operands come from, and for whatever touches the same bytes a
// few rounds before it. If these wait for each other, the order stays as it is. Only the first kind is
// binding here: vector_dependences.cpp judges the new order as it would any other.
#include "transforms/vector/vector_plan.h"

#include <algorithm>
#include <bitset>

namespace miniopt {
namespace {

// Accesses that meet more rounds apart leave enough lanes in either order.
constexpr int64_t NearRounds = 7;

/// By their index in the plan.
using AccessSet = std::bitset<MostAccesses>;

/// Finds the loads that must have been made before an instruction can be. The lanes of a carried phi are
/// those of the value that it carries, moved up by one, so they wait for that value.
class Readiness {
public:
  explicit Readiness(const VectorPlan& plan) : plan_(plan), loop_(*plan.loop) {}

  /// Null for what comes from a value that waits for itself.
  std::optional<AccessSet> loadsBefore(const Instruction* instruction) {
    const auto [entry, isNew] = known_.try_emplace(instruction, std::nullopt);
    if (!isNew) return entry->second;
    AccessSet loads;
    for (const Value* input : inputsOf(instruction)) {
      if (loop_.isInvariant(input)) continue;
      const std::optional<AccessSet> earlier = loadsBefore(input->as<Instruction>());
      if (!earlier) return std::nullopt;
      loads |= *earlier;
      const auto load = std::ranges::find(plan_.accesses, input, &VectorAccess::instruction);
      if (load != plan_.accesses.end()) loads.set(load - plan_.accesses.begin());
    }
    known_[instruction] = loads;
    return loads;
  }

private:
  /// A merge, and a store that some rounds skip, also need the conditions that lead to their block.
  SmallVector<const Value*> inputsOf(const Instruction* instruction) const {
    const bool isInHeader = instruction->block() == loop_.header();
    if (plan_.carried.contains(instruction)) return {instruction->incomingValue(loop_.latch())};
    if (isPhi(instruction) && isInHeader) return {};
    SmallVector<const Value*> inputs(instruction->operands().begin(), instruction->operands().end());
    const bool needsMask =
        isPhi(instruction) || instruction->isTerminator() || instruction->is(Opcode::Store);
    if (needsMask && !isInHeader)
      for (const Block* source : instruction->block()->predecessors()) inputs.push_back(source->terminator());
    return inputs;
  }

  const VectorPlan& plan_;
  const Loop& loop_;
  HashMap<const Instruction*, std::optional<AccessSet>> known_;
};

class Scheduler {
public:
  explicit Scheduler(const VectorPlan& plan)
      : accesses_(plan.accesses), aliases_(plan.loop), waitsFor_(plan.accesses.size()) {
    Readiness readiness(plan);
    for (size_t second = 0; second < accesses_.size(); ++second) {
      waitsFor_[second] = readiness.loadsBefore(accesses_[second].instruction).value();
      const bool waitsForLaterLoad = (waitsFor_[second] >> second).any();
      if (waitsForLaterLoad && !tooEarly_) tooEarly_ = accesses_[second].instruction;
      for (size_t first = 0; first < second; ++first) orderPair(first, second);
    }
  }

  /// The first access that cannot stay where it is, since it needs a later load; null if there is none.
  const Instruction* tooEarly() const { return tooEarly_; }

  /// Nothing moves that need not. Null if some accesses wait for each other.
  std::optional<std::vector<VectorAccess>> sorted() {
    for (size_t index = 0; index < accesses_.size(); ++index)
      if (!place(index)) return std::nullopt;
    return std::move(sorted_);
  }

private:
  void orderPair(size_t first, size_t second) {
    const int64_t stride = accesses_[first].stride().value_or(0);
    if (stride == 0 || !(accesses_[first].address - accesses_[second].address).constant()) return;
    const Dependence dependence(accesses_[first], accesses_[second], aliases_);
    if (dependence.kind() != Dependence::Kind::ConstantGap) return;
    const Interval apart = dependence.roundsApart(stride);
    const Interval near{std::max(apart.least, -NearRounds), std::min(apart.most, NearRounds)};
    if (near.isEmpty()) return;
    if (near.least < 0) waitsFor_[first].set(second);
    if (near.most >= 0) waitsFor_[second].set(first);
  }

  bool place(size_t index) {
    if (started_[index]) return placed_[index];
    started_.set(index);
    for (size_t other = 0; other < accesses_.size(); ++other)
      if (waitsFor_[index][other] && !place(other)) return false;
    placed_.set(index);
    sorted_.push_back(accesses_[index]);
    return true;
  }

  const std::vector<VectorAccess>& accesses_;
  AliasAnalysis aliases_;
  std::vector<AccessSet> waitsFor_;
  const Instruction* tooEarly_ = nullptr;
  AccessSet started_;
  AccessSet placed_;
  std::vector<VectorAccess> sorted_;
};

} // namespace

const Instruction* findRecurrence(const VectorPlan& plan) {
  Readiness readiness(plan);
  for (const Instruction* phi : plan.loop->header()->phis())
    if (!readiness.loadsBefore(phi)) return phi;
  return nullptr;
}

bool orderAccesses(VectorPlan& plan, FunctionContext& context) {
  for (size_t index = 0; index < plan.accesses.size(); ++index) plan.accesses[index].position = index;
  Scheduler scheduler(plan);
  if (std::optional<std::vector<VectorAccess>> sorted = scheduler.sorted()) {
    plan.accesses = std::move(*sorted);
    return true;
  }
  return !scheduler.tooEarly() ||
         refuseVectors(*plan.loop, context, "a value of the round before is used earlier than it is loaded",
                       scheduler.tooEarly());
}

} // namespace miniopt
