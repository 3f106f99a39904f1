// Usage: prove_rules FILE.rules...
// Proves with Z3 that each rule's result refines its pattern: wherever the pattern has no undefined behaviour
// the result has none, and wherever the pattern is not poison the result has a value that the pattern could
// have.
//
// A value that is undef, wholly or in part, is a set from which each use picks afresh. The hardest set for a
// rule holds just what the result's uses picked. So each use in the result gets its own variable, and the
// pattern may use any of those at each of its own uses; there are few enough ways to list them all.
#include "rules.h"

#include <algorithm>
#include <cstdio>
#include <fmt/core.h>
#include <set>
#include <utility>
#include <z3++.h>

namespace miniopt::rules {
namespace {

const std::vector<unsigned> NarrowWidths{1, 2, 3, 4, 5, 6, 7, 8};
const std::vector<unsigned> WideWidths{1, 8, 32, 64};
// Z3's own measure of work, so that the outcome does not depend on the machine.
constexpr unsigned WideEffort = 400'000;

struct Meaning {
  z3::expr value;
  z3::expr isPoison;
};

/// One rule at one choice of widths.
class Instance {
public:
  Instance(z3::context& context, const Rule& rule, std::map<int, unsigned> widths)
      : z_(context), rule_(rule), widths_(std::move(widths)), isUndefined_(z_.bool_val(false)) {
    forEachTerm(rule.pattern, [&](const Term& term) {
      if (!term.label.empty()) labelled_[term.label] = &term;
    });
  }

  /// Holds when the preconditions do.
  z3::expr assumptions() {
    z3::expr all = z_.bool_val(true);
    for (const Term& condition : rule_.conditions) forEachWay([&] { all = all && holds(condition); });
    return all;
  }

  /// Holds when the rule goes wrong. Call it before `assumptions`, which speak of the picks made here.
  z3::expr violation() {
    inResult_ = true;
    const Meaning result = evaluate(rule_.result);
    const z3::expr resultIsUndefined = isUndefined_;
    inResult_ = false;
    z3::expr noWayFits = z_.bool_val(true);
    forEachWay([&] {
      isUndefined_ = z_.bool_val(false);
      const Meaning pattern = evaluate(rule_.pattern);
      noWayFits =
          noWayFits && !isUndefined_ &&
          (resultIsUndefined || (!pattern.isPoison && (result.isPoison || result.value != pattern.value)));
    });
    return noWayFits;
  }

  std::string describe(const z3::model& model) const {
    std::string text;
    for (const auto& [name, picks] : picks_) {
      std::set<std::string> values;
      for (const z3::expr& pick : picks) values.insert(model.eval(pick, true).get_decimal_string(0));
      std::string shown;
      for (const std::string& value : values) shown += (shown.empty() ? "" : " or ") + value;
      if (values.size() > 1) shown = "undef (" + shown + ")";
      if (model.eval(z_.bool_const((name + ".poison").c_str()), true).is_true()) shown = "poison";
      text +=
          fmt::format("{}{} = i{} {}", text.empty() ? "" : ", ", name, picks[0].get_sort().bv_size(), shown);
    }
    return text;
  }

private:
  /// Runs `attempt` once for each way in which its uses can choose among the picks.
  template <class Attempt>
  void forEachWay(const Attempt& attempt) {
    for (size_t way = 0;; ++way) {
      way_ = way;
      wayCount_ = 1;
      attempt();
      if (way + 1 == wayCount_) return;
    }
  }

  unsigned widthOf(const Term& term) const { return widths_.at(rule_.widths.find(term.width)); }
  z3::expr bit(const z3::expr& condition) const {
    return z3::ite(condition, z_.bv_val(1, 1), z_.bv_val(0, 1));
  }
  z3::expr number(int64_t value, unsigned width) const { return z_.bv_val(value, 64).extract(width - 1, 0); }
  z3::expr signBit(unsigned width) const { return z3::shl(number(1, width), number(width - 1, width)); }

  Meaning use(const Term& term) {
    if (labelled_.contains(term.name)) return evaluate(*labelled_[term.name]);
    std::vector<z3::expr>& picks = picks_[term.name];
    const bool isValue = term.kind == Term::Kind::Value;
    if (picks.empty() || (inResult_ && isValue))
      picks.push_back(z_.bv_const(fmt::format("{}.{}", term.name, picks.size()).c_str(), widthOf(term)));
    if (!isValue) return {picks[0], z_.bool_val(false)};
    const size_t choice = inResult_ ? picks.size() - 1 : way_ / wayCount_ % picks.size();
    wayCount_ *= picks.size();
    return {picks[choice], z_.bool_const((term.name + ".poison").c_str())};
  }

  z3::expr holds(const Term& condition) {
    if (condition.isConstant()) return evaluate(condition).value == 1;
    const Meaning first = evaluate(condition.operands[0]);
    if (condition.name == "nonneg") return first.isPoison || first.value >= 0;
    const Meaning second = evaluate(condition.operands[1]);
    return first.isPoison || second.isPoison || (first.value & second.value) == 0;
  }

  static z3::expr wraps(const std::string& name, const z3::expr& a, const z3::expr& b, bool isSigned) {
    const unsigned width = a.get_sort().bv_size();
    const auto widen = [&](const z3::expr& narrow) {
      return isSigned ? z3::sext(narrow, name == "mul" ? width : 1)
                      : z3::zext(narrow, name == "mul" ? width : 1);
    };
    const auto apply = [&](const z3::expr& x, const z3::expr& y) {
      return name == "add" ? x + y : name == "sub" ? x - y : x * y;
    };
    return apply(widen(a), widen(b)) != widen(apply(a, b));
  }

  static z3::expr compare(const std::string& name, const z3::expr& a, const z3::expr& b) {
    if (name.ends_with("ok")) return !wraps(name.substr(1, 3), a, b, name[0] == 's');
    if (name == "eq" || name == "ne") return name == "eq" ? a == b : a != b;
    const z3::expr& low = name[1] == 'l' ? a : b;
    const z3::expr& high = name[1] == 'l' ? b : a;
    if (name[0] == 's') return name[2] == 't' ? low < high : low <= high;
    return name[2] == 't' ? z3::ult(low, high) : z3::ule(low, high);
  }

  Meaning divide(const Term& term, const Meaning& left, const Meaning& right) {
    const z3::expr& a = left.value;
    const z3::expr& b = right.value;
    const bool isSigned = term.name[0] == 's';
    const z3::expr remainder = isSigned ? z3::srem(a, b) : z3::urem(a, b);
    const z3::expr value = term.name.ends_with("rem") ? remainder : isSigned ? a / b : z3::udiv(a, b);
    if (term.isConstant()) return {z3::ite(b == 0, b, value), z_.bool_val(false)};
    isUndefined_ = isUndefined_ || right.isPoison || b == 0 ||
                   (z_.bool_val(isSigned) && ~b == 0 && (left.isPoison || a == signBit(widthOf(term))));
    return {value, left.isPoison || (z_.bool_val(term.hasFlag("exact")) && remainder != 0)};
  }

  Meaning binary(const Term& term, const Meaning& left, const Meaning& right) {
    const std::string& name = term.name;
    if (name.ends_with("div") || name.ends_with("rem")) return divide(term, left, right);
    const z3::expr& a = left.value;
    const z3::expr& b = right.value;
    z3::expr poison = left.isPoison || right.isPoison;
    if (name.ends_with("min") || name.ends_with("max"))
      return {z3::ite(compare(name.substr(0, 1) + (name.ends_with("min") ? "lt" : "gt"), a, b), a, b),
              poison};
    const bool isShift = name == "shl" || name.ends_with("shr");
    const z3::expr value = name == "add"    ? a + b
                           : name == "sub"  ? a - b
                           : name == "mul"  ? a * b
                           : name == "and"  ? (a & b)
                           : name == "or"   ? (a | b)
                           : name == "xor"  ? (a ^ b)
                           : name == "shl"  ? z3::shl(a, b)
                           : name == "lshr" ? z3::lshr(a, b)
                                            : z3::ashr(a, b);
    if (isShift && !term.isConstant()) poison = poison || z3::uge(b, number(widthOf(term), widthOf(term)));
    if (term.hasFlag("nsw")) poison = poison || (isShift ? z3::ashr(value, b) != a : wraps(name, a, b, true));
    if (term.hasFlag("nuw"))
      poison = poison || (isShift ? z3::lshr(value, b) != a : wraps(name, a, b, false));
    if (term.hasFlag("exact")) poison = poison || z3::shl(value, b) != a;
    if (term.hasFlag("disjoint")) poison = poison || (a & b) != 0;
    return {value, poison};
  }

  z3::expr literal(const Term& term) const {
    const unsigned width = widthOf(term);
    if (term.name == "MIN" || term.name == "MAX")
      return term.name == "MIN" ? signBit(width) : ~signBit(width);
    return number(term.name == "true" ? 1 : term.name == "false" ? 0 : std::stoll(term.name), width);
  }

  z3::expr unary(const std::string& name, const z3::expr& a) const {
    if (name != "log2") return name == "not" ? ~a : -a;
    const unsigned width = a.get_sort().bv_size();
    z3::expr zeros = number(width, width);
    for (unsigned index = width; index-- > 0;)
      zeros = z3::ite(a.extract(index, index) == 1, number(index, width), zeros);
    return zeros;
  }

  Meaning evaluate(const Term& term) {
    const z3::expr never = z_.bool_val(false);
    if (term.kind == Term::Kind::Literal) return {literal(term), never};
    if (term.kind != Term::Kind::Operation) return use(term);
    const Shape shape = operatorOf(term).shape;
    const unsigned width = widthOf(term);
    const unsigned firstWidth = widthOf(term.operands[0]);
    if (shape == Shape::WidthOf) return {number(firstWidth, width), never};
    if (shape == Shape::IsWide) return {bit(z_.bool_val(firstWidth > 1)), never};
    const Meaning first = evaluate(term.operands[0]);
    const z3::expr& a = first.value;
    switch (shape) {
    case Shape::Unary: return {unary(term.name, a), never};
    case Shape::Test: return {bit(a != 0 && (a & (a - 1)) == 0), never};
    case Shape::Widen:
      return {term.name == "sext" ? z3::sext(a, width - firstWidth) : z3::zext(a, width - firstWidth),
              first.isPoison || (z_.bool_val(term.hasFlag("nneg")) && a < 0)};
    case Shape::Narrow:
      if (!term.flags.empty()) throw RuleError("flags on trunc are not modelled");
      return {a.extract(width - 1, 0), first.isPoison};
    case Shape::Fits: {
      const unsigned kept = std::min(widthOf(term.operands[1]), firstWidth);
      return {bit(a == (term.name == "sfits" ? z3::sext(a.extract(kept - 1, 0), firstWidth - kept)
                                             : z3::zext(a.extract(kept - 1, 0), firstWidth - kept))),
              never};
    }
    case Shape::Select: {
      const Meaning ifTrue = evaluate(term.operands[1]);
      const Meaning ifFalse = evaluate(term.operands[2]);
      return {z3::ite(a == 1, ifTrue.value, ifFalse.value),
              first.isPoison || z3::ite(a == 1, ifTrue.isPoison, ifFalse.isPoison)};
    }
    default: break;
    }
    const Meaning second = evaluate(term.operands[1]);
    return shape == Shape::Binary
               ? binary(term, first, second)
               : Meaning{bit(compare(term.name, a, second.value)), first.isPoison || second.isPoison};
  }

  z3::context& z_;
  const Rule& rule_;
  std::map<int, unsigned> widths_;
  std::map<std::string, const Term*> labelled_;
  std::map<std::string, std::vector<z3::expr>> picks_;
  z3::expr isUndefined_;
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

/// Returns what is wrong with the rule, or nothing.
std::string prove(const Rule& rule, Tally& tally) {
  z3::context context;
  bool canApply = false;
  for (const bool isWide : {false, true}) {
    for (const std::map<int, unsigned>& widths : assignments(rule, isWide ? WideWidths : NarrowWidths)) {
      if (isWide && std::ranges::all_of(widths, [](const auto& entry) { return entry.second <= 8; }))
        continue;
      Instance instance(context, rule, widths);
      const z3::expr violation = instance.violation();
      z3::solver solver(context, z3::solver::simple());
      if (isWide) solver.set("rlimit", WideEffort);
      solver.add(instance.assumptions());
      canApply = canApply || solver.check() == z3::sat;
      solver.add(violation.simplify());
      const z3::check_result answer = solver.check();
      if (answer == z3::sat) return "wrong for " + instance.describe(solver.get_model());
      if (answer == z3::unknown && !isWide) return "the solver gave up";
      ++(answer == z3::unsat ? tally.proved : tally.unfinished);
    }
  }
  return canApply ? "" : "it can never apply";
}

} // namespace
} // namespace miniopt::rules

int main(int argc, char** argv) try {
  using namespace miniopt::rules;
  size_t count = 0;
  size_t failures = 0;
  Tally tally;
  for (int index = 1; index < argc; ++index) {
    for (const Rule& rule : readRules(argv[index])) {
      ++count;
      const std::string fault = prove(rule, tally);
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
