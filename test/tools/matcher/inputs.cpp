#include "inputs.h"

#include "behaviour.h"
#include "reference.h"

#include <algorithm>

namespace miniopt::rules {
namespace {

// Ends the search for inputs that may not exist.
constexpr size_t MostDraws = 3000;
// Of the draws to which the rule applies, and of those that miss one precondition.
constexpr size_t WantedHits = 16;
constexpr size_t WantedMisses = 4;
// How many of the hits are also changed in each possible way.
constexpr size_t VariedHits = 2;
// One draw in so many takes the unusual way, so that most still fit the rule.
constexpr unsigned UnusualOneIn = 4;
// miniopt knows no bits of a wider value.
constexpr unsigned MostKnownBits = 64;

/// One filling of a pattern. It is valid IR, but need not satisfy the rest of the rule.
class Draw {
public:
  Draw(const Rule& rule, std::mt19937_64& random) : rule_(rule), random_(random) {
    for (const Term& condition : rule.conditions)
      for (const Term& operand : condition.operands)
        if (!condition.isConstant() && operand.kind == Term::Kind::Value) needKnownBits_.insert(operand.name);
    do drawWidths();
    while (!widthsAreUsable());
    expression.root = build(rule.pattern);
  }

  Expression expression;

private:
  void drawWidths() {
    // Often the widths that the rule wants equal are, and sometimes only those that valid IR needs.
    const WidthClasses& equal = random_() % UnusualOneIn == 0 ? rule_.patternWidths : rule_.widths;
    widths_.assign(1, 1);
    for (int variable = 1; variable < rule_.patternWidths.size(); ++variable) {
      const int first = equal.find(variable);
      widths_.push_back(first < variable ? widths_[first] : Widths[random_() % Widths.size()]);
    }
  }

  bool widthsAreUsable() const {
    bool valid = needKnownBits_.empty() || std::ranges::max(widths_) <= MostKnownBits;
    forEachTerm(rule_.pattern, [&](const Term& term) {
      if (term.kind != Term::Kind::Operation) return;
      const unsigned from = widths_[term.operands[0].width];
      if (operatorOf(term).shape == Shape::Widen && from >= widths_[term.width]) valid = false;
      if (operatorOf(term).shape == Shape::Narrow && from <= widths_[term.width]) valid = false;
    });
    return valid;
  }

  size_t buildLeaf(const Term& term, unsigned width) {
    if (term.kind == Term::Kind::Constant) return expression.addConstant(drawNumber(width, random_));
    const size_t argument = expression.addArgument(width);
    if (!needKnownBits_.contains(term.name)) return argument;
    const size_t mask = expression.addConstant(drawNumber(width, random_));
    return expression.add(
        {.kind = Node::Kind::Instruction, .width = width, .operation = "and", .operands = {argument, mask}});
  }

  size_t build(const Term& term) {
    const unsigned width = widths_[term.width];
    if (term.kind == Term::Kind::Literal) return expression.addConstant(literalValue(term, width));
    if (term.kind != Term::Kind::Operation) {
      if (!named_.contains(term.name)) named_[term.name] = buildLeaf(term, width);
      return named_[term.name];
    }
    Node node{.kind = Node::Kind::Instruction,
              .width = width,
              .operation = term.name,
              .flags = {term.flags.begin(), term.flags.end()}};
    // Another use may be what keeps an earlier rule from firing.
    node.hasOtherUse = !term.isOneUse && random_() % UnusualOneIn == 0;
    for (const Term& operand : term.operands) node.operands.push_back(build(operand));
    const size_t place = expression.add(node);
    if (!term.label.empty()) named_[term.label] = place;
    return place;
  }

  const Rule& rule_;
  std::mt19937_64& random_;
  std::vector<unsigned> widths_; ///< For each width variable.
  std::set<std::string> needKnownBits_;
  std::map<std::string, size_t> named_;
};

/// Makes all that differ from one expression in one small way.
class Variations {
public:
  Variations(const Expression& original, std::vector<Expression>& made) : original_(original), made_(made) {}

  void make() {
    for (const size_t place : original_.order()) {
      if (original_.nodes[place].kind != Node::Kind::Instruction) continue;
      varyFlagsAndUses(place);
      varyOperation(place);
      for (size_t index = 0; index < original_.nodes[place].operands.size(); ++index)
        varyOperand(place, index);
    }
  }

private:
  Node& copyToChange(size_t place) { return made_.emplace_back(original_).nodes[place]; }

  void varyFlagsAndUses(size_t place) {
    for (const char* flag : {"nsw", "nuw", "exact", "disjoint", "nneg"}) {
      if (!flagTestOf(original_.nodes[place].operation, flag)) continue;
      std::set<std::string>& flags = copyToChange(place).flags;
      if (flags.erase(flag) == 0) flags.insert(flag);
    }
    copyToChange(place).hasOtherUse = true;
  }

  void varyOperation(size_t place) {
    static const std::map<std::string, std::string> Lookalikes{
        {"eq", "ne"},     {"ne", "eq"},     {"ult", "slt"},   {"slt", "sle"},   {"sle", "ule"},
        {"ule", "ult"},   {"ugt", "sgt"},   {"sgt", "sge"},   {"sge", "uge"},   {"uge", "ugt"},
        {"smin", "umin"}, {"umin", "umax"}, {"umax", "smax"}, {"smax", "smin"}, {"sext", "zext"},
        {"lshr", "ashr"}, {"ashr", "lshr"}, {"udiv", "sdiv"}, {"sdiv", "udiv"}, {"add", "mul"},
        {"xor", "or"}};
    const Node& node = original_.nodes[place];
    if (Lookalikes.contains(node.operation)) copyToChange(place).operation = Lookalikes.at(node.operation);
    if (node.operands.size() < 2) return;
    // Below the root, instcombine has moved a constant to the right before a rule sees it.
    const std::string mirror = mirrored(node.operation);
    const bool endsInConstant = original_.nodes[node.operands.back()].kind == Node::Kind::Constant;
    if (!mirror.empty() && endsInConstant && place != original_.root) return;
    for (const std::string& operation : std::set{node.operation, mirror.empty() ? node.operation : mirror}) {
      Node& changed = copyToChange(place);
      changed.operation = operation;
      std::swap(changed.operands.back(), changed.operands[node.operands.size() - 2]);
    }
  }

  /// Only this use changes, so a name that the pattern repeats no longer stands for one value.
  void varyOperand(size_t place, size_t index) {
    const Node& operand = original_.nodes[original_.nodes[place].operands[index]];
    const auto replace = [&](size_t replacement) { made_.back().nodes[place].operands[index] = replacement; };
    replace(made_.emplace_back(original_).addArgument(operand.width));
    if (operand.kind != Node::Kind::Constant) return;
    for (const Bits near :
         {operand.bits + 1, operand.bits - 1, operand.bits ^ Number::signedMin(operand.width).bits})
      replace(made_.emplace_back(original_).addConstant({operand.width, near}));
  }

  const Expression& original_;
  std::vector<Expression>& made_;
};

/// The first precondition without which the rule would apply; their number if it is something else that
/// misses.
size_t missedCondition(const Rule& rule, const Expression& expression) {
  size_t index = 0;
  while (index < rule.conditions.size() && !applies(rule, expression, index)) ++index;
  return index;
}

} // namespace

std::vector<Expression> inputsFor(const Rule& rule, unsigned seed) {
  std::mt19937_64 random(seed);
  std::vector<Expression> hits;
  std::vector<std::vector<Expression>> misses(rule.conditions.size() + 1);
  const auto hasEnough = [](const std::vector<Expression>& found) { return found.size() == WantedMisses; };
  for (size_t count = 0; count < MostDraws; ++count) {
    if (hits.size() == WantedHits && std::all_of(misses.begin(), misses.end() - 1, hasEnough)) break;
    const Expression drawn = Draw(rule, random).expression;
    if (applies(rule, drawn)) {
      if (hits.size() < WantedHits) hits.push_back(drawn);
    } else {
      std::vector<Expression>& alike = misses[missedCondition(rule, drawn)];
      if (!hasEnough(alike)) alike.push_back(drawn);
    }
  }
  std::vector<Expression> inputs = hits;
  for (const std::vector<Expression>& alike : misses) inputs.insert(inputs.end(), alike.begin(), alike.end());
  for (size_t index = 0; index < std::min(VariedHits, hits.size()); ++index)
    Variations(hits[index], inputs).make();
  return inputs;
}

} // namespace miniopt::rules
