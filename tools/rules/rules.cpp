#include "rules.h"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

namespace miniopt::rules {
namespace {

const std::map<std::string, Operator> Operators = {
    {"add", {Shape::Binary, "Opcode::Add", true}},
    {"sub", {Shape::Binary, "Opcode::Sub"}},
    {"mul", {Shape::Binary, "Opcode::Mul", true}},
    {"udiv", {Shape::Binary, "Opcode::UDiv"}},
    {"sdiv", {Shape::Binary, "Opcode::SDiv"}},
    {"urem", {Shape::Binary, "Opcode::URem"}},
    {"srem", {Shape::Binary, "Opcode::SRem"}},
    {"shl", {Shape::Binary, "Opcode::Shl"}},
    {"lshr", {Shape::Binary, "Opcode::LShr"}},
    {"ashr", {Shape::Binary, "Opcode::AShr"}},
    {"and", {Shape::Binary, "Opcode::And", true}},
    {"or", {Shape::Binary, "Opcode::Or", true}},
    {"xor", {Shape::Binary, "Opcode::Xor", true}},
    {"smin", {Shape::Binary, "Builtin::SMin", true}},
    {"smax", {Shape::Binary, "Builtin::SMax", true}},
    {"umin", {Shape::Binary, "Builtin::UMin", true}},
    {"umax", {Shape::Binary, "Builtin::UMax", true}},
    {"eq", {Shape::Compare, "Predicate::Eq"}},
    {"ne", {Shape::Compare, "Predicate::Ne"}},
    {"ult", {Shape::Compare, "Predicate::Ult"}},
    {"ule", {Shape::Compare, "Predicate::Ule"}},
    {"ugt", {Shape::Compare, "Predicate::Ugt"}},
    {"uge", {Shape::Compare, "Predicate::Uge"}},
    {"slt", {Shape::Compare, "Predicate::Slt"}},
    {"sle", {Shape::Compare, "Predicate::Sle"}},
    {"sgt", {Shape::Compare, "Predicate::Sgt"}},
    {"sge", {Shape::Compare, "Predicate::Sge"}},
    {"zext", {Shape::Widen, "Opcode::ZExt"}},
    {"sext", {Shape::Widen, "Opcode::SExt"}},
    {"trunc", {Shape::Narrow, "Opcode::Trunc"}},
    {"select", {Shape::Select, "Opcode::Select"}},
    {"not", {Shape::Unary, ""}},
    {"neg", {Shape::Unary, ""}},
    {"log2", {Shape::Unary, ""}},
    {"pow2", {Shape::Test, ""}},
    {"width", {Shape::WidthOf, ""}},
    {"wider", {Shape::IsWide, ""}},
    {"sfits", {Shape::Fits, ""}},
    {"ufits", {Shape::Fits, ""}},
    {"saddok", {Shape::Compare, ""}},
    {"uaddok", {Shape::Compare, ""}},
    {"ssubok", {Shape::Compare, ""}},
    {"smulok", {Shape::Compare, ""}},
    {"umulok", {Shape::Compare, ""}},
    {"nonneg", {Shape::ValueTest, ""}},
    {"clear", {Shape::ValueCompare, ""}},
    {"disjoint", {Shape::ValueCompare, ""}},
};

size_t operandCountOf(Shape shape) {
  switch (shape) {
  case Shape::Select: return 3;
  case Shape::Binary:
  case Shape::Compare:
  case Shape::Fits:
  case Shape::ValueCompare: return 2;
  default: return 1;
  }
}

std::vector<std::string> splitAt(const std::string& text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator)
      parts.emplace_back();
    else
      parts.back().push_back(c);
  }
  return parts;
}

/// Each parenthesis is a word of its own.
std::vector<std::string> splitIntoWords(const std::string& line) {
  std::string spaced;
  for (const char c : line) {
    if (c == '(' || c == ')')
      spaced += {' ', c, ' '};
    else
      spaced += c;
  }
  std::istringstream stream(spaced);
  return {std::istream_iterator<std::string>(stream), std::istream_iterator<std::string>()};
}

/// With the usual spacing, however the file had it.
std::string joinWords(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) {
    const bool startsTerm = text.empty() || text.ends_with('(') || text.ends_with(':');
    if (!startsTerm && word != ")") text += ' ';
    text += word;
  }
  return text;
}

bool isNumber(const std::string& word) {
  const size_t firstDigit = word.starts_with('-') ? 1 : 0;
  return word == "MIN" || word == "MAX" || std::isdigit(word[firstDigit]) != 0;
}

/// `{a|b} ... {c|d}` gives one line with a and c, and one with b and d.
std::vector<std::string> expandChoices(const std::string& line) {
  std::vector<std::string> lines(1);
  for (size_t at = 0; at < line.size(); ++at) {
    std::vector<std::string> choices{std::string(1, line[at])};
    if (line[at] == '{') {
      const size_t end = line.find('}', at);
      if (end == std::string::npos) throw RuleError("a '{' is never closed");
      choices = splitAt(line.substr(at + 1, end - at - 1), '|');
      at = end;
      if (lines.size() == 1) lines.resize(choices.size(), std::string(lines[0]));
      if (lines.size() != choices.size()) throw RuleError("the braces hold different numbers of choices");
    }
    for (size_t index = 0; index < lines.size(); ++index) lines[index] += choices[index % choices.size()];
  }
  return lines;
}

class RuleParser {
public:
  explicit RuleParser(const std::string& line) : words_(splitIntoWords(line)) {
    rule_.text = joinWords(words_);
  }

  Rule parse() {
    rule_.pattern = readTerm();
    if (rule_.pattern.kind != Term::Kind::Operation) throw RuleError("a pattern must be an instruction");
    rule_.patternWidths = rule_.widths;
    inPattern_ = false;
    if (accept("if")) {
      while (peek() != "=>") readCondition();
    }
    if (!accept("=>")) throw RuleError("expected '=>'");
    rule_.result = readTerm();
    rule_.widths.unite(rule_.result.width, rule_.pattern.width);
    if (next_ != words_.size()) throw RuleError("there is text after the result");
    return rule_;
  }

private:
  const std::string& peek() const {
    if (next_ == words_.size()) throw RuleError("the line ends too soon");
    return words_[next_];
  }
  bool accept(const std::string& word) {
    if (peek() != word) return false;
    ++next_;
    return true;
  }

  void readCondition() {
    const Term condition = readTerm();
    rule_.widths.unite(condition.width, BoolWidth);
    const bool isAboutBits =
        condition.kind == Term::Kind::Operation && asksKnownBits(operatorOf(condition).shape);
    if (!condition.isConstant() && !isAboutBits)
      throw RuleError("a precondition may look only at constants, and at known bits");
    rule_.conditions.push_back(condition);
  }

  Term readTerm() {
    std::string word = peek();
    ++next_;
    if (word.ends_with(':')) {
      word.pop_back();
      Term term = readTerm();
      term.label = word;
      if (!inPattern_ || names_.contains(word)) throw RuleError("'" + word + "' cannot label this");
      names_[word] = term.width;
      return term;
    }
    if (word == "(") return readOperation();
    Term term;
    term.name = word;
    if (word == "true" || word == "false") return term;
    if (isNumber(word)) {
      term.width = rule_.widths.add();
      return term;
    }
    term.kind = std::isupper(word[0]) != 0 ? Term::Kind::Constant : Term::Kind::Value;
    if (!names_.contains(word) && (!inPattern_ || std::isalpha(word[0]) == 0))
      throw RuleError("the pattern does not bind '" + word + "'");
    if (!names_.contains(word)) names_[word] = rule_.widths.add();
    term.width = names_[word];
    return term;
  }

  Term readOperation() {
    Term term;
    term.kind = Term::Kind::Operation;
    std::string head = peek();
    ++next_;
    term.isOneUse = std::erase(head, '!') != 0;
    term.flags = splitAt(head, '.');
    term.name = term.flags[0];
    term.flags.erase(term.flags.begin());
    while (!accept(")")) term.operands.push_back(readTerm());
    const Operator& row = operatorOf(term);
    if (term.operands.size() != operandCountOf(row.shape))
      throw RuleError("'" + term.name + "' has the wrong number of operands");
    const bool isForConstants = row.code.empty() && !asksKnownBits(row.shape);
    if (isForConstants && (inPattern_ || !term.isConstant()))
      throw RuleError("'" + term.name + "' works only on constants");
    assignWidth(term, row.shape);
    return term;
  }

  void assignWidth(Term& term, Shape shape) {
    const int first = term.operands[0].width;
    const int last = term.operands.back().width;
    switch (shape) {
    case Shape::Unary: term.width = last; break;
    case Shape::Binary:
      rule_.widths.unite(first, last);
      term.width = last;
      break;
    case Shape::Compare:
    case Shape::ValueCompare: rule_.widths.unite(first, last); break;
    case Shape::Select:
      rule_.widths.unite(first, BoolWidth);
      rule_.widths.unite(term.operands[1].width, last);
      term.width = last;
      break;
    case Shape::Widen:
      term.width = rule_.widths.add();
      rule_.casts.emplace_back(first, term.width);
      break;
    case Shape::Narrow:
      term.width = rule_.widths.add();
      rule_.casts.emplace_back(term.width, first);
      break;
    case Shape::WidthOf: term.width = rule_.widths.add(); break;
    default: break; // It gives an i1, from operands of any width.
    }
  }

  std::vector<std::string> words_;
  size_t next_ = 0;
  bool inPattern_ = true;
  std::map<std::string, int> names_;
  Rule rule_;
};

} // namespace

bool Term::isConstant() const {
  if (kind != Kind::Operation) return kind != Kind::Value;
  const Shape shape = operatorOf(*this).shape;
  if (shape == Shape::WidthOf || shape == Shape::IsWide) return true;
  if (shape == Shape::Fits) return operands[0].isConstant();
  return !asksKnownBits(shape) && std::ranges::all_of(operands, &Term::isConstant);
}

bool Term::hasFlag(const std::string& flag) const { return std::ranges::count(flags, flag) != 0; }

const Operator& operatorOf(const std::string& name) {
  const auto found = Operators.find(name);
  if (found == Operators.end()) throw RuleError("unknown operator '" + name + "'");
  return found->second;
}

int WidthClasses::add() { return parents_.emplace_back(size()); }

int WidthClasses::find(int variable) const {
  return parents_[variable] == variable ? variable : find(parents_[variable]);
}

void WidthClasses::unite(int first, int second) {
  const auto [low, high] = std::minmax({find(first), find(second)});
  parents_[high] = low;
}

std::vector<Rule> readRules(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw RuleError("cannot read " + path);
  std::vector<Rule> rules;
  int number = 0;
  for (std::string line; std::getline(file, line);) {
    const std::string place =
        std::filesystem::path(path).filename().string() + ":" + std::to_string(++number);
    line.erase(std::min(line.find('#'), line.size()));
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    try {
      for (const std::string& choice : expandChoices(line))
        rules.emplace_back(RuleParser(choice).parse()).place = place;
    } catch (const RuleError& error) {
      throw RuleError(place + ": " + error.what());
    }
  }
  return rules;
}

} // namespace miniopt::rules
