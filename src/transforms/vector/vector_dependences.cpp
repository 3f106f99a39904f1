// In a vector loop, all lanes of one access run before any of the next. That is wrong if a later access
// should have come first, from an earlier round. So each pair of accesses is found harmless, limits the
// rounds that run at once, or asks for a test before the loop. Then accesses that fill each other's gaps are
// grouped.
#include "analysis/alias_scopes.h"
#include "transforms/vector/vector_plan.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

using Form = VectorAccess::Form;

// The overlap checks run each time that the loop is entered.
constexpr size_t MostChecks = 12;
// Any more rounds are as good as endless, and this many fit a signed number with room to spare.
constexpr uint64_t ManyRounds = UINT32_MAX;

bool listsNode(const MetadataNode* list, const MetadataNode* node) {
  return std::ranges::count(list->fields, node, &MetadataField::node) != 0;
}

/// Whether the loop's `llvm.loop.parallel_accesses` names a group that the access is in.
bool isDeclaredParallel(const Instruction* access, const Loop& loop) {
  const MetadataNode* groups = access->attachment("llvm.access.group");
  const MetadataNode* pragmas = loop.latch()->terminator()->attachment("llvm.loop");
  if (!groups || !pragmas) return false;
  return std::ranges::any_of(pragmas->fields, [&](const MetadataField& field) {
    const MetadataNode* pragma = field.node();
    if (!pragma || pragma->tag() != "llvm.loop.parallel_accesses") return false;
    return std::ranges::any_of(pragma->fields, [&](const MetadataField& group) {
      return group.node() && (group.node() == groups || listsNode(groups, group.node()));
    });
  });
}

bool isUniformStore(const VectorAccess& access) { return access.writes() && access.form == Form::Uniform; }

/// As in `a[i] = a[0]`: if the store ever hits the loaded element, it leaves that as it was.
bool onlyWritesBack(const VectorAccess& load, const VectorAccess& store) {
  if (!store.writes() || store.instruction->storedValue() != load.instruction) return false;
  if (load.form != Form::Uniform || !store.isConsecutive()) return false;
  const std::optional<int64_t> gap = (store.path.value().start - load.address).constant();
  return gap && *gap % load.size() == 0;
}

class DependencePlanner {
public:
  DependencePlanner(VectorPlan& plan, const VectorTarget& target, FunctionContext& context)
      : plan_(plan), accesses_(plan.accesses), target_(target), context_(context), aliases_(plan.loop),
        scopes_(*plan.loop),
        isParallel_(std::ranges::all_of(
            plan.accesses,
            [&](const VectorAccess& access) { return isDeclaredParallel(access.instruction, *plan.loop); })),
        nextMet_(plan.accesses.size(), plan.accesses.size()) {}

  bool run() {
    for (size_t second = 0; second < accesses_.size(); ++second)
      for (size_t first = 0; first < second; ++first)
        if (!checkPair(first, second)) return false;
    for (size_t index = 0; index < accesses_.size(); ++index) formGroup(index);
    return true;
  }

private:
  bool refuse(std::string_view reason, const Instruction* culprit = nullptr) const {
    return refuseVectors(*plan_.loop, context_, reason, culprit);
  }

  bool refuseAsCarried(size_t second) const {
    return refuse("a round uses memory that the round before has touched", accesses_[second].instruction);
  }

  bool refuseAsIncomparable(size_t second) const {
    return refuse("two accesses may overlap, and their ranges cannot be compared",
                  accesses_[second].instruction);
  }

  void noteMeeting(size_t first, size_t second) { nextMet_[first] = std::min(nextMet_[first], second); }

  /// The original has them the other way round, so they must not meet within a round either.
  bool areSwapped(size_t first, size_t second) const {
    return accesses_[first].position > accesses_[second].position;
  }

  bool checkPair(size_t first, size_t second) {
    // These two keep their order, after the loop: nothing waits for them.
    if (isUniformStore(accesses_[first]) && isUniformStore(accesses_[second])) return true;
    if (onlyWritesBack(accesses_[first], accesses_[second])) return true;
    if (scopes_.keepApart(accesses_[first].instruction, accesses_[second].instruction)) return true;
    const Dependence dependence(accesses_[first], accesses_[second], aliases_);
    if (dependence.kind() == Dependence::Kind::None) return true;
    // With a constant gap, both move as the store among them does.
    const bool hasMovingGap =
        dependence.kind() == Dependence::Kind::ConstantGap && accesses_[first].form != Form::Uniform;
    return hasMovingGap ? limitRounds(dependence, first, second) : addCheck(first, second);
  }

  /// Rounds in which a later access comes first, which are the negative ones, must not share a vector.
  bool limitRounds(const Dependence& dependence, size_t first, size_t second) {
    const Interval apart = dependence.roundsApart(accesses_[first].stride().value());
    const auto farthest =
        static_cast<int64_t>(std::min(plan_.trips.constant.value_or(ManyRounds), ManyRounds));
    const Interval possible{std::max(apart.least, -farthest), std::min(apart.most, farthest)};
    if (possible.isEmpty()) return true;
    const bool meetInOneRound = possible.least <= 0 && possible.most >= 0;
    if (meetInOneRound && areSwapped(first, second)) return refuseAsCarried(second);
    noteMeeting(first, second);
    if (possible.least < 0) {
      const uint64_t nearest = -std::min<int64_t>(possible.most, -1);
      plan_.mostAtOnce = std::min(plan_.mostAtOnce, nearest);
      if (!accesses_[first].writes()) plan_.forwardingDistances.push_back(nearest);
    } else if (!accesses_[second].writes()) {
      plan_.forwardingDistances.push_back(possible.most);
    }
    return plan_.mostAtOnce > 1 || refuseAsCarried(second);
  }

  bool addCheck(size_t first, size_t second) {
    // The promise is about different rounds, and what does not move is also made at another place in its
    // round.
    const bool isSwapped = areSwapped(first, second);
    const bool staysInPlace =
        !isSwapped && accesses_[first].form != Form::Uniform && accesses_[second].form != Form::Uniform;
    if (isParallel_ && staysInPlace) {
      noteMeeting(first, second);
      return true;
    }
    // In the rounds that skip it, a guarded store may point anywhere, so that its range may wrap.
    const bool isGuarded = accesses_[first].isGuarded || accesses_[second].isGuarded;
    if (isGuarded && !moveInStep(accesses_[first], accesses_[second])) return refuseAsIncomparable(second);
    const bool isCounted = plan_.trips.constant && plan_.trips.constant.value() <= ManyRounds;
    const Polynomial lastRound = isCounted ? Polynomial(static_cast<int64_t>(*plan_.trips.constant))
                                           : Polynomial(Evolution::roundOf(*plan_.loop));
    switch (plan_.checks.add(accesses_[first], accesses_[second], lastRound, isSwapped)) {
    case OverlapChecks::Outcome::Apart: break;
    case OverlapChecks::Outcome::InOrder: noteMeeting(first, second); break;
    case OverlapChecks::Outcome::Overlap: return refuseAsCarried(second);
    case OverlapChecks::Outcome::CannotCompare: return refuseAsIncomparable(second);
    }
    return plan_.checks.size() <= MostChecks || refuse("too many of its accesses may overlap");
  }

  bool mayInterleave(const VectorAccess& access) const {
    if (access.form != Form::Strided || access.stride() <= 0 || access.stride().value() % access.size() != 0)
      return false;
    return context_.dominators().dominates(access.instruction->block(), plan_.loop->latch()) &&
           target_.interleavingCost(access.instruction->accessType(), access.elementsPerRound());
  }

  /// How many whole elements the other lies above the access, if they could be in one group.
  std::optional<int64_t> elementsAbove(const VectorAccess& access, const VectorAccess& other) const {
    if (!mayInterleave(other) || other.writes() != access.writes()) return std::nullopt;
    if (other.instruction->accessType() != access.instruction->accessType()) return std::nullopt;
    const std::optional<int64_t> gap = (other.address - access.address).constant();
    if (!gap || *gap % access.size() != 0 || *gap <= -access.stride().value() || gap >= access.stride())
      return std::nullopt;
    return *gap / access.size();
  }

  /// Forms the group in which this access, or one close below it, has the lowest address.
  void formGroup(size_t anchor) {
    if (!mayInterleave(accesses_[anchor])) return;
    size_t leader = anchor;
    int64_t lowest = 0;
    for (size_t index = 0; index < accesses_.size(); ++index) {
      const int64_t above = elementsAbove(accesses_[anchor], accesses_[index]).value_or(0);
      if (above >= lowest) continue;
      leader = index;
      lowest = above;
    }

    SmallVector<std::pair<size_t, unsigned>> members;
    uint64_t filled = 0;
    for (size_t index = 0; index < accesses_.size(); ++index) {
      const int64_t above = elementsAbove(accesses_[leader], accesses_[index]).value_or(-1);
      if (above < 0) continue;
      members.emplace_back(index, above);
      filled |= uint64_t{1} << above;
    }
    if (!canGroup(members, std::popcount(filled))) return;
    for (const auto& [index, above] : members) {
      accesses_[index].form = Form::Interleaved;
      accesses_[index].leader = leader;
      accesses_[index].member = above;
      accesses_[index].groupSpan = std::bit_width(filled);
    }
  }

  /// Each load stays where it is, and reads the others' elements too. The stores all wait for the last.
  bool canGroup(std::span<const std::pair<size_t, unsigned>> members, unsigned filled) const {
    const VectorAccess& model = accesses_[members[0].first];
    const bool hasGaps = filled != model.elementsPerRound();
    if (!model.writes()) return !hasGaps || (gainsWithGaps(model) && mayReadGaps(model));
    if (hasGaps || members.size() != filled) return false;
    return std::ranges::all_of(members, [&](const std::pair<size_t, unsigned>& member) {
      return nextMet_[member.first] > members.back().first;
    });
  }

  /// Each half of the group must fill whole registers. The widest lanes can be loaded in place instead.
  static bool gainsWithGaps(const VectorAccess& load) {
    return std::has_single_bit(load.elementsPerRound()) &&
           load.instruction->accessType()->primitiveBits() < WidestLane;
  }

  /// A sanitizer would report the reading of a gap that is poisoned, or that another thread writes.
  static bool mayReadGaps(const VectorAccess& load) {
    const Function& function = *load.instruction->function();
    return !function.has(Attr::SanitizeAddress) && !function.has(Attr::SanitizeHwAddress) &&
           !function.has(Attr::SanitizeThread);
  }

  VectorPlan& plan_;
  std::vector<VectorAccess>& accesses_;
  const VectorTarget& target_;
  FunctionContext& context_;
  AliasAnalysis aliases_;
  LoopScopes scopes_;
  /// The source promises that no round depends on another through memory.
  bool isParallel_;
  /// For each access, the first later one that may touch its bytes in the vector loop.
  std::vector<size_t> nextMet_;
};

} // namespace

bool planDependences(VectorPlan& plan, const VectorTarget& target, FunctionContext& context) {
  return DependencePlanner(plan, target, context).run();
}

} // namespace miniopt
