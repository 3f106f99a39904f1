// Usage: prove_rules [--quick] FILE.rules...
// Proves with Z3 that each rule's result refines its pattern: wherever the pattern has no undefined behaviour
// the result has none, and wherever the pattern is not poison the result has a value that the pattern could
// have.
//
// A value that is undef, wholly or in part, is a set from which each use picks afresh. The hardest set for a
// rule holds just what the result's uses picked. So each use in the result gets its own variable, and the
// pattern may use any of those at each of its own uses; there are few enough ways to list them all.
//
// What each opcode means comes from src/prove/symbolic/integers.h, as for `miniopt --prove`.
#include "rules.h"

#include "prove/smt/script.h"
#include "prove/smt/z3.h"
#include "prove/symbolic/integers.h"
#include "support/text.h"

#include <algorithm>
#include <cstdio>
#include <fmt/format.h>
#include <set>
#include <utility>

namespace miniopt::rules {
namespace {

using Formula = smt::Term;

const std::vector<unsigned> NarrowWidths{1, 2, 3, 4, 5, 6, 7, 8};
// For `--quick`. Products and quotients of more bits take most of the time.
const std::vector<unsigned> QuickWidths{1, 2, 3, 4, 5};
const std::vector<unsigned> WideWidths{1, 8, 32, 64};
// Z3's own measure of work, so that the outcome does not depend on the machine.
constexpr unsigned WideEffort = 400'000;

struct Meaning {
  Formula value;
  Formula isPoison;
};

Flags flagsOf(const Term& term) {
  Flags flags = 0;
  for (const std::string& name : term.flags) flags |= findFlag(name);
  return flags;
}

/// An `icmp` predicate, or a test such as `saddok`.
Formula compare(const std::string& name, Formula a, Formula b) {
  if (name.ends_with("ok")) return !prove::wraps(findOpcode(name.substr(1, 3))->opcode, a, b, name[0] == 's');
  return prove::compareIntegers(findPredicate(Opcode::ICmp, name).value(), a, b);
}

Formula unary(const std::string& name, Formula a) {
  if (name == "log2") return prove::countTrailingZeros(a);
  return name == "not" ? ~a : like(a, 0) - a;
}

/// One rule at one choice of widths.
class Instance {
public:
  Instance(smt::Terms& terms, const Rule& rule, std::map<int, unsigned> widths)
      : terms_(terms), rule_(rule), widths_(std::move(widths)), never_(terms.truth(false)),
        isUndefined_(never_) {
    forEachTerm(rule.pattern, [&](const Term& term) {
      if (!term.label.empty()) labelled_[term.label] = &term;
    });
    // In this order, since the assumptions speak of the picks that the result makes.
    violation = findViolation();
    assumptions = terms_.truth(true);
    for (const Term& condition : rule_.conditions)
      forEachWay([&] { assumptions = assumptions && holds(condition); });
  }

  /// The first holds when the preconditions do, and the second when the rule goes wrong.
  Formula assumptions;
  Formula violation;

  std::string findCounterexample() const {
    std::vector<Formula> wanted;
    for (const auto& [name, picks] : picks_) {
      wanted.insert(wanted.end(), picks.begin(), picks.end());
      wanted.push_back(isPoison(name));
    }
    constexpr smt::Limits Ample{std::chrono::steady_clock::time_point::max(), 4096};
    const smt::Model model = smt::check(assumptions && violation, wanted, Ample).model;
    std::vector<std::string> parts;
    for (const auto& [name, picks] : picks_) {
      std::set<UInt128> values;
      for (const Formula pick : picks) values.insert(model[pick]);
      std::string shown = fmt::format("{}", fmt::join(values, " or "));
      if (values.size() > 1) shown = "undef (" + shown + ")";
      if (model.holds(isPoison(name))) shown = "poison";
      parts.push_back(fmt::format("{} = i{} {}", name, picks[0]->width, shown));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
  }

private:
  Formula findViolation() {
    inResult_ = true;
    const Meaning result = evaluate(rule_.result);
    const Formula resultIsUndefined = isUndefined_;
    inResult_ = false;
    Formula noWayFits = terms_.truth(true);
    forEachWay([&] {
      isUndefined_ = never_;
      const Meaning pattern = evaluate(rule_.pattern);
      const Formula differs = !pattern.isPoison && (result.isPoison || !equal(result.value, pattern.value));
      noWayFits = noWayFits && !isUndefined_ && (resultIsUndefined || differs);
    });
    return noWayFits;
  }

  /// Runs `attempt` once for each way in which its uses can choose among the picks.
  void forEachWay(FunctionRef<void()> attempt) {
    for (size_t way = 0;; ++way) {
      way_ = way;
      wayCount_ = 1;
      attempt();
      if (way + 1 == wayCount_) return;
    }
  }

  unsigned widthOf(const Term& term) const { return widths_.at(rule_.widths.find(term.width)); }
  Formula isPoison(const std::string& name) const { return terms_.variable(name + ".poison", smt::Truth); }

  Meaning use(const Term& term) {
    if (labelled_.contains(term.name)) return evaluate(*labelled_[term.name]);
    std::vector<Formula>& picks = picks_[term.name];
    const bool isValue = term.kind == Term::Kind::Value;
    if (picks.empty() || (inResult_ && isValue))
      picks.push_back(terms_.variable(fmt::format("{}.{}", term.name, picks.size()), widthOf(term)));
    if (!isValue) return {picks[0], never_};
    const size_t choice = inResult_ ? picks.size() - 1 : way_ / wayCount_ % picks.size();
    wayCount_ *= picks.size();
    return {picks[choice], isPoison(term.name)};
  }

  Formula holds(const Term& condition) {
    if (condition.isConstant()) return isSet(evaluate(condition).value);
    const Meaning first = evaluate(condition.operands[0]);
    if (condition.name == "nonneg") return first.isPoison || !isNegative(first.value);
    const Meaning second = evaluate(condition.operands[1]);
    return first.isPoison || second.isPoison || equal(first.value & second.value, 0);
  }

  Meaning binary(const Term& term, const Meaning& left, const Meaning& right) {
    const Formula inheritsPoison = left.isPoison || right.isPoison;
    if (prove::isIntegerIntrinsic(term.name))
      return {
          prove::encodeIntegerIntrinsic(term.name, std::array{left.value, right.value}, widthOf(term)).bits,
          inheritsPoison};
    const Opcode opcode = findOpcode(term.name)->opcode;
    const prove::Computed computed =
        prove::encodeIntegerBinary(opcode, flagsOf(term), left.value, right.value);
    // What the compiled rule computes from constants is never poison, and dividing by 0 gives it 0.
    if (term.isConstant() && isDivision(opcode))
      return {choose(equal(right.value, 0), right.value, computed.bits), never_};
    if (term.isConstant()) return {computed.bits, never_};
    isUndefined_ = isUndefined_ || computed.isUndefined;
    if (isDivision(opcode))
      isUndefined_ = isUndefined_ || prove::dividesPoison(opcode, left.isPoison, right.value, right.isPoison);
    return {computed.bits, inheritsPoison || computed.isPoison};
  }

  Formula literal(const Term& term) const {
    const Formula zero = terms_.number(widthOf(term), 0);
    if (term.name == "MIN") return signBitLike(zero);
    if (term.name == "MAX") return ~signBitLike(zero);
    if (term.name == "false") return zero;
    return like(zero, term.name == "true" ? 1 : std::stoll(term.name));
  }

  Meaning cast(const Term& term, const Meaning& operand) const {
    const prove::Computed computed =
        prove::encodeIntegerCast(findOpcode(term.name)->opcode, flagsOf(term), operand.value, widthOf(term));
    return {computed.bits, operand.isPoison || computed.isPoison};
  }

  Meaning evaluate(const Term& term) {
    if (term.kind == Term::Kind::Literal) return {literal(term), never_};
    if (term.kind != Term::Kind::Operation) return use(term);
    const Shape shape = operatorOf(term).shape;
    const unsigned firstWidth = widthOf(term.operands[0]);
    if (shape == Shape::WidthOf) return {terms_.number(widthOf(term), firstWidth), never_};
    if (shape == Shape::IsWide) return {asBit(terms_.truth(firstWidth > 1)), never_};
    const Meaning first = evaluate(term.operands[0]);
    const Formula a = first.value;
    switch (shape) {
    case Shape::Unary: return {unary(term.name, a), never_};
    case Shape::Test: return {asBit(!equal(a, 0) && equal(a & (a - like(a, 1)), 0)), never_};
    case Shape::Widen:
    case Shape::Narrow: return cast(term, first);
    case Shape::Fits: {
      const Formula kept = extract(a, 0, std::min(widthOf(term.operands[1]), firstWidth));
      const Formula back =
          term.name == "sfits" ? smt::signExtend(kept, firstWidth) : zeroExtend(kept, firstWidth);
      return {asBit(equal(a, back)), never_};
    }
    case Shape::Select: {
      const Meaning ifTrue = evaluate(term.operands[1]);
      const Meaning ifFalse = evaluate(term.operands[2]);
      return {choose(isSet(a), ifTrue.value, ifFalse.value),
              first.isPoison || choose(isSet(a), ifTrue.isPoison, ifFalse.isPoison)};
    }
    default: break;
    }
    const Meaning second = evaluate(term.operands[1]);
    if (shape == Shape::Binary) return binary(term, first, second);
    return {asBit(compare(term.name, a, second.value)), first.isPoison || second.isPoison};
  }

  smt::Terms& terms_;
  const Rule& rule_;
  std::map<int, unsigned> widths_;
  std::map<std::string, const Term*> labelled_;
  std::map<std::string, std::vector<Formula>> picks_;
  Formula never_;
  Formula isUndefined_;
  bool inResult_ = false;
  size_t way_ = 0;
  size_t wayCount_ = 1;
};

/// Every assignment of the choices to the rule's widths under which its casts are valid.
std::vector<std::map<int, unsigned>> assignments(const Rule& rule, const std::vector<unsigned>& choices) {
  std::vector<std::map<int, unsigned>> all{{{0, 1}}};
  for (int variable = 1; variable < rule.widths.size(); ++variable) {
    if (rule.widths.find(variable) != variable) continue;
    for (std::map<int, unsigned> partial : std::exchange(all, {}))
      for (const unsigned width : choices) {
        partial[variable] = width;
        all.push_back(partial);
      }
  }
  for (const auto& cast : rule.casts)
    std::erase_if(all, [&](const std::map<int, unsigned>& widths) {
      return widths.at(rule.widths.find(cast.first)) >= widths.at(rule.widths.find(cast.second));
    });
  return all;
}

struct Tally {
  size_t proved = 0;
  size_t unfinished = 0;
};

struct Case {
  Instance instance;
  bool isWide;
};

std::vector<Case> casesOf(const Rule& rule, bool isQuick, smt::Terms& terms) {
  std::vector<Case> cases;
  for (const std::map<int, unsigned>& widths : assignments(rule, isQuick ? QuickWidths : NarrowWidths))
    cases.push_back({Instance(terms, rule, widths), false});
  const auto isWide = [](const auto& entry) { return entry.second > NarrowWidths.back(); };
  for (const std::map<int, unsigned>& widths : assignments(rule, WideWidths))
    if (std::ranges::any_of(widths, isWide)) cases.push_back({Instance(terms, rule, widths), true});
  return cases;
}

/// Z3 answers it with a line for each case, and a last one that says whether the rule can apply at all.
std::string scriptFor(std::span<const Case> cases, smt::Terms& terms) {
  smt::Script script;
  const auto ask = [&](Formula question, unsigned effort) {
    const std::string name = script.define(question);
    script.addLine(fmt::format(
        "(push) (assert {}) (set-option :rlimit {}) (check-sat) (set-option :rlimit 0) (pop)", name, effort));
  };
  Formula canApply = terms.truth(false);
  for (const auto& [instance, isWide] : cases) {
    ask(instance.assumptions && instance.violation, isWide ? WideEffort : 0);
    if (!isWide) canApply = canApply || instance.assumptions;
  }
  ask(canApply, 0);
  return script.text();
}

/// Returns what is wrong with the rule, or nothing.
std::string findFault(const Rule& rule, bool isQuick, Tally& tally) {
  smt::Terms terms;
  const std::vector<Case> cases = casesOf(rule, isQuick, terms);
  const std::string output = smt::runZ3(scriptFor(cases, terms));
  const std::vector<std::string_view> answers = split(output, '\n');
  if (answers.size() != cases.size() + 1) throw RuleError("z3 is not on PATH, or has failed: " + output);
  for (size_t index = 0; index < cases.size(); ++index) {
    if (answers[index] == "sat") return "wrong for " + cases[index].instance.findCounterexample();
    const bool isProved = answers[index] == "unsat";
    if (!isProved && !cases[index].isWide) return "the solver gave up";
    ++(isProved ? tally.proved : tally.unfinished);
  }
  return answers.back() == "sat" ? "" : "it can never apply";
}

} // namespace
} // namespace miniopt::rules

int main(int argc, char** argv) try {
  using namespace miniopt::rules;
  size_t count = 0;
  size_t failures = 0;
  Tally tally;
  const bool isQuick = argc > 1 && std::string_view(argv[1]) == "--quick";
  for (int index = isQuick ? 2 : 1; index < argc; ++index) {
    for (const Rule& rule : readRules(argv[index])) {
      ++count;
      const std::string fault = findFault(rule, isQuick, tally);
      if (fault.empty()) continue;
      ++failures;
      fmt::print("{}: {}\n  {}\n", rule.place, rule.text, fault);
    }
  }
  fmt::print("{} of {} rules proved, in {} cases; the solver did not finish {} cases at 32 or 64 bits\n",
             count - failures, count, tally.proved, tally.unfinished);
  return failures == 0 && count != 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
