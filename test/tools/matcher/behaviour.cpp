#include "behaviour.h"

#include <cmath>
#include <fmt/format.h>

namespace miniopt::rules {
namespace {

// Enough for one argument of 8 bits, two of 4, or three of 3.
constexpr double MostCombinations = 729;
// Beyond that, so many are drawn. It is few, since there are thousands of inputs.
constexpr unsigned SampleSize = 64;
// One drawn argument in so many is poison, so that most draws still test the arithmetic.
constexpr unsigned PoisonOneIn = 16;

struct Outcome {
  enum class Kind { Defined, Poison, Undefined };

  Kind kind = Kind::Defined;
  Number number{1, 0};

  bool isPoison() const { return kind == Kind::Poison; }
  std::string text() const {
    if (kind == Kind::Defined) return fmt::format("{}", number.asSigned());
    return isPoison() ? "poison" : "undefined behaviour";
  }
};

/// A node, with all that its name says looked up once.
class Step {
public:
  Step(const Node& node, size_t place) : place(place), node_(node) {
    if (node.kind != Node::Kind::Instruction) return;
    const std::string& name = node.operation;
    shape_ = operatorOf(name).shape;
    if (shape_ == Shape::Binary || shape_ == Shape::Compare) calculate_ = calculationOf(name);
    divides_ = name.ends_with("div") || name.ends_with("rem");
    shifts_ = name == "shl" || name.ends_with("shr");
    isSigned_ = name == "sdiv" || name == "srem" || name == "sext";
    for (const std::string& flag : node.flags) {
      flagTests_.push_back(flagTestOf(name, flag));
      if (!flagTests_.back()) throw RuleError("check_matcher does not know '" + name + " " + flag + "'");
    }
  }

  Outcome run(const std::vector<Outcome>& arguments, const std::vector<Outcome>& earlier) const {
    switch (node_.kind) {
    case Node::Kind::Argument: return arguments[node_.bits];
    case Node::Kind::Constant: return {Outcome::Kind::Defined, node_.number()};
    case Node::Kind::Poison: return poison();
    default: break;
    }
    const Outcome& first = earlier[node_.operands.front()];
    const Outcome& last = earlier[node_.operands.back()];
    if (shape_ != Shape::Select) return compute(first, last);
    if (first.isPoison()) return poison();
    return first.number.bits != 0 ? earlier[node_.operands[1]] : last;
  }

  size_t place;

private:
  Outcome poison() const { return {Outcome::Kind::Poison, {node_.width, 0}}; }

  Outcome compute(const Outcome& first, const Outcome& last) const {
    const Number a = first.number;
    const Number b = last.number;
    if (divides_) {
      const bool mayOverflow =
          isSigned_ && b.asSigned() == -1 && (first.isPoison() || a == Number::signedMin(a.width));
      if (last.isPoison() || b.bits == 0 || mayOverflow) return {Outcome::Kind::Undefined};
    }
    if (first.isPoison() || last.isPoison()) return poison();
    if (shifts_ && b.bits >= b.width) return poison();
    const Number resized(node_.width, isSigned_ ? a.asSigned() : a.bits);
    for (const FlagTest isBroken : flagTests_)
      if (isBroken(a, calculate_ ? b : resized)) return poison();
    return {Outcome::Kind::Defined, calculate_ ? calculate_(a, b) : resized};
  }

  const Node& node_;
  Shape shape_ = Shape::Binary;
  Calculation calculate_ = nullptr;
  std::vector<FlagTest> flagTests_;
  bool divides_ = false;
  bool shifts_ = false;
  bool isSigned_ = false;
};

class Evaluator {
public:
  explicit Evaluator(const Expression& expression) : outcomes_(expression.nodes.size()) {
    for (const size_t place : expression.order()) steps_.emplace_back(expression.nodes[place], place);
  }

  Outcome run(const std::vector<Outcome>& arguments) {
    Outcome last;
    for (const Step& step : steps_) {
      last = outcomes_[step.place] = step.run(arguments, outcomes_);
      if (last.kind == Outcome::Kind::Undefined) break;
    }
    return last;
  }

private:
  std::vector<Step> steps_;
  std::vector<Outcome> outcomes_;
};

bool refines(const Outcome& after, const Outcome& before) {
  if (before.kind == Outcome::Kind::Undefined) return true;
  if (before.isPoison()) return after.kind != Outcome::Kind::Undefined;
  return after.kind == Outcome::Kind::Defined && after.number == before.number;
}

/// Each argument is a digit of `combination`, whose highest value stands for poison.
void chooseByNumber(size_t combination, const std::vector<unsigned>& widths,
                    std::vector<Outcome>& arguments) {
  for (size_t index = 0; index < widths.size(); ++index) {
    const size_t base = (size_t{1} << widths[index]) + 1;
    const size_t digit = combination % base;
    arguments[index] = {digit == base - 1 ? Outcome::Kind::Poison : Outcome::Kind::Defined,
                        {widths[index], digit}};
    combination /= base;
  }
}

void chooseAtRandom(std::mt19937_64& random, const std::vector<unsigned>& widths,
                    std::vector<Outcome>& arguments) {
  for (size_t index = 0; index < widths.size(); ++index)
    arguments[index] = {random() % PoisonOneIn == 0 ? Outcome::Kind::Poison : Outcome::Kind::Defined,
                        drawNumber(widths[index], random)};
}

} // namespace

Number drawNumber(unsigned width, std::mt19937_64& random) {
  const Bits power = Bits{1} << (random() % width);
  const Bits high = random();
  const Bits any = high << std::mt19937_64::word_size | random();
  const Bits small = random() % (width + 1);
  const Bits choices[] = {any, any, small, small, small, power, power, power - 1, -power, -small, ~power};
  return {width, choices[random() % std::size(choices)]};
}

std::string findDifference(const Expression& before, const Expression& after) {
  const std::vector<unsigned>& widths = before.argumentWidths;
  double combinations = 1;
  for (const unsigned width : widths) combinations *= std::ldexp(1.0, static_cast<int>(width)) + 1;
  const bool triesAll = combinations <= MostCombinations;
  const size_t count = triesAll ? static_cast<size_t>(combinations) : SampleSize;

  Evaluator original(before);
  Evaluator rewritten(after);
  std::mt19937_64 random;
  std::vector<Outcome> arguments(widths.size());
  for (size_t attempt = 0; attempt < count; ++attempt) {
    if (triesAll)
      chooseByNumber(attempt, widths, arguments);
    else
      chooseAtRandom(random, widths, arguments);
    const Outcome expected = original.run(arguments);
    const Outcome actual = rewritten.run(arguments);
    if (refines(actual, expected)) continue;
    std::string text = fmt::format("gives {} instead of {}", actual.text(), expected.text());
    for (size_t index = 0; index < widths.size(); ++index)
      text += fmt::format("{} %x{} = {}", index == 0 ? " for" : ",", index, arguments[index].text());
    return text;
  }
  return "";
}

} // namespace miniopt::rules
