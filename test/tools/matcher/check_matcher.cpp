// Usage: check_matcher FILE.rules...
//        check_matcher --write-inputs FILE.rules...
//        check_matcher --compare BEFORE.ll AFTER.ll
//
// Tests the matcher that was compiled from these files, which must come in the same order. On each input made
// for a rule:
// - if the rule applies, it must fire, or else one that is tried earlier; if not, it must not;
// - whatever fires must keep the behaviour.
// Each rule must fire on an input that instcombine would leave for it, and each precondition must decide some
// input alone.
//
// --write-inputs prints a few inputs on which each rule fires, for miniopt itself. --compare then tests that
// each function of its output still does what it did.
#include "behaviour.h"
#include "inputs.h"
#include "reference.h"

#include "analysis/verifier/verifier.h"
#include "parser/parser.h"
#include "transforms/peephole/rule_support.h"
#include "transforms/utils/simplify.h"

#include <cstdio>
#include <fmt/format.h>

namespace miniopt::rules {
namespace {

// A few are enough to show that miniopt reaches the rule, and keep its input small.
constexpr size_t WrittenForEachRule = 4;
// Most rules need one; those that earlier rules mostly get to first need a few.
constexpr unsigned MostSearches = 20;

/// What the inputs for a rule have reached so far.
struct Coverage {
  std::vector<Expression> firing;
  std::set<size_t> decisive; ///< The preconditions that some input misses alone.
};

std::unique_ptr<Module> parse(Source source) {
  auto module = std::make_unique<Module>(std::move(source));
  Diagnostics diagnostics;
  parseModule(*module, {}, diagnostics, [](Function& function, Diagnostics& faults) {
    verifyFunction(function, Scrutiny::Parsed, faults);
  });
  if (diagnostics.hasErrors()) throw RuleError(diagnostics.render(module->source(), false));
  return module;
}

Value* resultOf(const Function& function) { return function.entry()->terminator()->operand(0); }

Expression expressionOf(const Function& function) {
  std::vector<unsigned> widths;
  for (const Argument* argument : function.arguments()) widths.push_back(argument->type()->width());
  return readExpression(widths, resultOf(function));
}

/// Whether instcombine would change something else before it tried the rule on the last instruction.
bool isPreempted(const Function& function, const Rule& rule, const Vocabulary& vocabulary) {
  auto* root = resultOf(function)->as<Instruction>();
  for (Instruction* inner = *function.entry()->instructions().begin(); inner != root; inner = inner->next()) {
    if (inner->type()->isVoid()) continue;
    if (simplify(inner, nullptr)) return true;
    const Instruction* previous = inner->previous();
    rule_support::Rewriter rewriter(inner, &vocabulary);
    const bool combines = rule_support::applyCombiningRules(inner, rewriter) != nullptr;
    while (inner->previous() != previous) inner->previous()->erase();
    if (combines) return true;
  }
  return rule.buildsInstructions() && simplify(root, nullptr);
}

bool hasConstantOnTheLeft(const Expression& input) {
  const Node& root = input.nodes[input.root];
  return !mirrored(root.operation).empty() && input.nodes[root.operands[0]].kind == Node::Kind::Constant;
}

class MatcherTest {
public:
  explicit MatcherTest(std::vector<Rule> rules) : rules_(std::move(rules)) {
    std::ranges::stable_partition(rules_, [](const Rule& rule) { return !rule.buildsInstructions(); });
    for (size_t index = 0; index < rules_.size(); ++index) positions_.emplace(rules_[index].text, index);
  }

  /// Returns whether all is well.
  bool run(bool writesInputs) {
    size_t failures = 0;
    if (writesInputs) fmt::print("{}", declarations(Widths));
    for (size_t position = 0; position < rules_.size(); ++position) {
      const Rule& rule = rules_[position];
      Coverage coverage;
      const std::string fault = test(position, coverage);
      if (!fault.empty()) {
        ++failures;
        fmt::print(stderr, "{}: {}\n  {}\n", rule.place, rule.text, fault);
      }
      if (!writesInputs) continue;
      fmt::print("\n; {} by {}\n", rule.buildsInstructions() ? "Combined" : "Simplified", rule.text);
      for (size_t index = 0; index < std::min(coverage.firing.size(), WrittenForEachRule); ++index)
        fmt::print("{}", coverage.firing[index].text(fmt::format("rule{}.{}", position, index)));
    }
    fmt::print(stderr,
               "{} of {} rules match as they should, on {} inputs that they apply to and {} that just miss\n",
               rules_.size() - failures, rules_.size(), hitCount_, missCount_);
    return failures == 0 && !rules_.empty();
  }

private:
  /// The position of the rule that rewrites the function; none if none does.
  std::optional<size_t> fire(Function& function, const Vocabulary& vocabulary) const {
    auto* root = resultOf(function)->as<Instruction>();
    rule_support::Rewriter rewriter(root, &vocabulary);
    Value* result = rule_support::applySimplifyingRules(root, rewriter);
    if (!result) result = rule_support::applyCombiningRules(root, rewriter);
    if (!result) return std::nullopt;
    function.entry()->terminator()->setOperand(0, result);
    const auto found = positions_.find(std::string(rewriter.rule));
    if (found == positions_.end())
      throw RuleError(fmt::format("the matcher has another rule: {}", rewriter.rule));
    return found->second;
  }

  static std::string faultOfRewrite(const Expression& input, const Function& rewritten) {
    Diagnostics faults;
    verifyFunction(rewritten, Scrutiny::Changed, faults);
    if (faults.hasErrors()) return "is invalid: " + faults.all()[0].message;
    return findDifference(input, expressionOf(rewritten));
  }

  /// Returns what is wrong, or nothing.
  std::string test(size_t position, Coverage& coverage) {
    const Rule& rule = rules_[position];
    for (unsigned seed = 0; seed < MostSearches; ++seed) {
      std::string fault = testOn(inputsFor(rule, seed), position, coverage);
      if (!fault.empty()) return fault;
      if (!coverage.firing.empty() && coverage.decisive.size() == rule.conditions.size()) return "";
    }
    if (coverage.firing.empty())
      return "never fires: no input was found that fits, and that nothing else rewrites first";
    size_t condition = 0;
    while (coverage.decisive.contains(condition)) ++condition;
    return fmt::format("no input misses precondition {} alone", condition + 1);
  }

  std::string testOn(const std::vector<Expression>& inputs, size_t position, Coverage& coverage) {
    std::string text = declarations(Widths);
    for (size_t index = 0; index < inputs.size(); ++index)
      text += inputs[index].text(fmt::format("f{}", index));
    const std::unique_ptr<Module> module = parse(Source("inputs", text));
    const Vocabulary vocabulary(*module, std::nullopt);
    const std::vector<Function*> functions = module->definitions();

    for (size_t index = 0; index < inputs.size(); ++index) {
      std::string fault = testOne(inputs[index], *functions[index], vocabulary, position, coverage);
      if (!fault.empty()) return fault;
    }
    return "";
  }

  std::string testOne(const Expression& input, Function& function, const Vocabulary& vocabulary,
                      size_t position, Coverage& coverage) {
    const Rule& rule = rules_[position];
    const bool isHit = applies(rule, input);
    ++(isHit ? hitCount_ : missCount_);
    const bool isReached = isHit && !hasConstantOnTheLeft(input) && !isPreempted(function, rule, vocabulary);
    const std::optional<size_t> fired = fire(function, vocabulary);
    const bool wasPassedOver = !fired || *fired > position;
    if (isHit && wasPassedOver) return "does not fire on\n" + input.text("f");
    if (!isHit && fired == position) return "must not fire on\n" + input.text("f");
    const std::string fault = fired ? faultOfRewrite(input, function) : "";
    if (!fault.empty())
      return fmt::format("the result of {} {}, in\n{}", rules_[*fired].text, fault, input.text("f"));
    if (isReached && fired == position) coverage.firing.push_back(input);
    if (isHit) return "";
    for (size_t condition = 0; condition < rule.conditions.size(); ++condition)
      if (applies(rule, input, condition)) coverage.decisive.insert(condition);
    return "";
  }

  std::vector<Rule> rules_; ///< In the order in which they are tried.
  std::map<std::string, size_t> positions_;
  size_t hitCount_ = 0;
  size_t missCount_ = 0;
};

bool compare(const std::string& beforePath, const std::string& afterPath) {
  const std::unique_ptr<Module> before = parse(Source::read(beforePath));
  const std::unique_ptr<Module> after = parse(Source::read(afterPath));
  const std::vector<Function*> functions = before->definitions();
  size_t failures = 0;
  for (const Function* function : functions) {
    const Global* counterpart = after->findGlobal(function->name());
    const std::string fault =
        counterpart ? findDifference(expressionOf(*function), expressionOf(*counterpart->as<Function>()))
                    : "is gone";
    if (fault.empty()) continue;
    ++failures;
    fmt::print(stderr, "@{} {}\n", function->name(), fault);
  }
  fmt::print(stderr, "{} of {} functions do what they did\n", functions.size() - failures, functions.size());
  return failures == 0 && !functions.empty();
}

bool run(std::span<const std::string> arguments) {
  if (arguments.size() == 3 && arguments[0] == "--compare") return compare(arguments[1], arguments[2]);
  const bool writesInputs = !arguments.empty() && arguments[0] == "--write-inputs";
  std::vector<Rule> rules;
  for (const std::string& path : arguments.subspan(writesInputs ? 1 : 0))
    for (const Rule& rule : readRules(path)) rules.push_back(rule);
  return MatcherTest(std::move(rules)).run(writesInputs);
}

} // namespace
} // namespace miniopt::rules

int main(int argc, char** argv) try {
  return miniopt::rules::run(std::vector<std::string>(argv + 1, argv + argc)) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
