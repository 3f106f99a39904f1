#include "prove/symbolic/invariants.h"

#include <fmt/format.h>

namespace miniopt::prove {
namespace {

// With numbers this small, most comparisons come out both ways in so many trials.
constexpr unsigned Trials = 12;
constexpr int SmallNumbers = 7;

constexpr std::array Sides{Side::Original, Side::Changed};

size_t indexOf(Side side) { return static_cast<size_t>(side); }

/// The same on every run, unlike Abseil's hash.
uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15;
  return hash ^ (hash >> 29);
}

/// A value for something unknown. Nothing in a trial is poison or undef, and every call returns.
Term makeUp(Term unknown, std::span<const Term> operands, unsigned trial) {
  if (unknown->width == smt::Truth || unknown->text.starts_with("shade")) return like(unknown, 0);
  uint64_t hash = mix(1, trial);
  for (const char letter : unknown->text) hash = mix(hash, letter);
  for (const Term operand : operands) hash = mix(hash, operand->value.low64());
  const bool isSmall = trial % 2 == 0;
  return like(unknown, isSmall ? static_cast<int>(hash % SmallNumbers) - 2 : static_cast<int64_t>(hash));
}

Scalar withUnknownParts(Scalar value, std::span<const bool> isUnknown, std::string_view name) {
  for (size_t part = 0; part < ScalarParts.size(); ++part) {
    if (!isUnknown[part]) continue;
    Term& term = value.*ScalarParts[part];
    const std::string_view role = ScalarParts[part] == &Scalar::shade ? "shade" : "part";
    term = term->terms->variable(fmt::format("{} {} in loop {}", role, part, name), term->width);
  }
  return value;
}

} // namespace

void Invariants::guessRegions(Side side, unsigned loop, LoopRound& round) {
  const Guess& guess = guesses_[loop];
  round.currentRegions = round.regionsOnEntry;
  for (const size_t region : guess.varyingRegions[indexOf(side)]) {
    if (region >= round.currentRegions.size() || !round.currentRegions[region]) continue;
    const bool isOwn = side == Side::Changed && guess.separateRegions.contains(region);
    round.currentRegions[region] =
        histories_.unknown(fmt::format("loop {} region {} {}", loop, region, isOwn), region, {});
  }
}

void Invariants::guessVariables(Side side, unsigned loop, LoopRound& round) {
  Guess& guess = guesses_[loop];
  for (size_t index = 0; index < round.variables.size(); ++index) {
    LoopRound::Variable& variable = round.variables[index];
    const Key key(side, variable.kind, variable.index);
    const Belief& belief = guess.beliefs[key];
    // What a loop further out has withdrawn may already tell the members of a group apart.
    Looks looks{belief.group};
    addLooks(looks, variable.onEntry);
    const auto leader = guess.leaders.find(looks);
    const bool isLoaded = variable.kind == LoopRound::Variable::Kind::Loaded;
    if (leader != guess.leaders.end() && !isLoaded) {
      variable.current = leader->second.value;
      guess.leaderByKey[key] = {leader->second.side, leader->second.index};
      continue;
    }
    if (!isLoaded) {
      const std::string name =
          fmt::format("{} {} {} {}", loop, indexOf(side), static_cast<int>(variable.kind), variable.index);
      variable.current = withUnknownParts(variable.onEntry, belief.varies, name);
    }
    guess.leaderByKey[key] = {side, index};
    if (belief.group != 0) guess.leaders.emplace(std::move(looks), Leader{side, index, variable.current});
  }
}

std::pair<Side, size_t> Invariants::leaderOf(Side side, unsigned loop,
                                             const LoopRound::Variable& variable) const {
  return guesses_.at(loop).leaderByKey.at({side, variable.kind, variable.index});
}

Term Invariants::inTrial(Term term, unsigned trial) {
  const auto isNew = [&](Term each) { return !trials_.contains(std::pair(each, trial)); };
  forEachTerm(term, isNew, [&](Term each) {
    SmallVector<Term, 3> operands;
    for (const Term operand : each->operands) operands.push_back(trials_.at(std::pair(operand, trial)));
    const bool isUnknown = isAnyOf(each->op, smt::Op::Variable, smt::Op::Apply, smt::Op::Formula);
    Term value = isUnknown ? makeUp(each, operands, trial) : rebuild(each, operands);
    // A division by zero, or a shift that is too long.
    if (!value->isConstant()) value = like(each, 0);
    trials_[std::pair(each, trial)] = value;
  });
  return trials_.at(std::pair(term, trial));
}

void Invariants::addLooks(Looks& looks, const Scalar& value) {
  if (likeness_ == Likeness::SameTerm) {
    for (const auto part : ScalarParts) looks.push_back((value.*part)->id);
    return;
  }
  for (unsigned trial = 0; trial < Trials; ++trial) looks.push_back(inTrial(value.bits, trial)->id);
}

bool Invariants::reviseRegions(Guess& guess, const std::array<const LoopRound*, 2>& rounds) const {
  bool hasRevised = false;
  for (const Side side : Sides) {
    const LoopRound& round = *rounds[indexOf(side)];
    for (size_t region = 0; region < round.currentRegions.size(); ++region)
      if (round.currentRegions[region] && round.nextRegions[region] != round.currentRegions[region])
        hasRevised |= guess.varyingRegions[indexOf(side)].insert(region).second;
  }
  const LoopRound& original = *rounds[0];
  const LoopRound& changed = *rounds[1];
  for (const size_t region : guess.varyingRegions[1]) {
    const bool isInBoth = region < original.currentRegions.size() && region < changed.currentRegions.size();
    bool isShared = isInBoth && original.currentRegions[region] && guess.varyingRegions[0].contains(region);
    if (isShared && likeness_ == Likeness::SameTerm)
      isShared = original.regionsOnEntry[region] == changed.regionsOnEntry[region] &&
                 original.nextRegions[region] == changed.nextRegions[region];
    if (!isShared) hasRevised |= guess.separateRegions.insert(region).second;
  }
  return hasRevised;
}

bool Invariants::reviseVariables(Guess& guess, const std::array<const LoopRound*, 2>& rounds) {
  bool hasRevised = false;
  std::map<Looks, unsigned> groupByLooks;
  std::set<unsigned> keptGroups;
  for (const Side side : Sides) {
    for (const LoopRound::Variable& variable : rounds[indexOf(side)]->variables) {
      Belief& belief = guess.beliefs[{side, variable.kind, variable.index}];
      for (size_t part = 0; part < ScalarParts.size(); ++part) {
        if (belief.varies[part] || variable.next.*ScalarParts[part] == variable.current.*ScalarParts[part])
          continue;
        belief.varies[part] = true;
        hasRevised = true;
      }
      Looks looks{belief.group};
      addLooks(looks, variable.onEntry);
      addLooks(looks, variable.next);
      const auto [entry, isFirst] = groupByLooks.try_emplace(std::move(looks), belief.group);
      // The first part of a group keeps its number.
      if (isFirst && (belief.group == 0 || !keptGroups.insert(belief.group).second))
        entry->second = ++guess.groups;
      hasRevised |= belief.group != entry->second;
      belief.group = entry->second;
    }
  }
  return hasRevised;
}

bool Invariants::revise(const Trace& original, const Trace& changed) {
  bool hasRevised = false;
  for (auto& [loop, guess] : guesses_) {
    const std::array rounds{&original.loops[loop], &changed.loops[loop]};
    hasRevised |= reviseRegions(guess, rounds);
    hasRevised |= reviseVariables(guess, rounds);
    guess.leaders.clear();
  }
  return hasRevised;
}

} // namespace miniopt::prove
