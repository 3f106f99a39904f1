// Writes a counterexample down.
#include "prove/testing/counterexample.h"

#include "ir/module.h"
#include "ir/names.h"
#include "support/text.h"

namespace miniopt::prove::testing {
namespace {

using Trace = std::vector<std::pair<const Instruction*, Word>>;

constexpr size_t MostItemsShown = 12;
constexpr size_t LongestQuotedLine = 100;
constexpr size_t LongestInputInSummary = 60;

std::string listOf(const std::vector<std::string>& items) {
  std::string text;
  for (size_t index = 0; index < std::min(items.size(), MostItemsShown); ++index)
    text += (index == 0 ? "" : ", ") + items[index];
  if (items.size() > MostItemsShown) text += fmt::format(" and {} more", items.size() - MostItemsShown);
  return text;
}

/// A line of the explanation that quotes the source; empty if the value is not from there.
std::string quote(const Value* value, const Function& function) {
  const Source& source = function.module().source();
  const SourceOffset offset = value ? offsetOf(value) : NoOffset;
  if (offset >= source.text().size()) return "";
  // `Source::position` is not for several threads.
  const Source::File& file = source.fileAt(offset);
  const std::string_view before = source.text(file).substr(0, offset - file.begin);
  std::string_view line = source.text(file).substr(before.rfind('\n') + 1);
  line = trim(line.substr(0, std::min(line.find('\n'), LongestQuotedLine)));
  return fmt::format("    {}:{}: {}\n", file.name, std::ranges::count(before, '\n') + 1, line);
}

class Explainer {
public:
  Explainer(Subject& subject, const Finding& finding)
      : question_(subject.question), scenario_(finding.scenario), difference_(finding.difference),
        trial_(subject, scenario_, finding.mostSteps) {
    trial_.original.trace = &before_;
    trial_.changed.trace = &after_;
    trial_.run();
  }

  Counterexample run() {
    Counterexample result{
        .kind = difference_.kind, .summary = {}, .explanation = {}, .isConclusive = difference_.isConclusive};
    std::vector<std::string> arguments;
    for (const Argument* parameter : question_.original.arguments()) {
      result.arguments.emplace_back(nameOf(parameter),
                                    showRow(scenario_.arguments[parameter->index()], parameter->type()));
      arguments.push_back(nameOf(parameter) + " = " + result.arguments.back().second);
    }
    const std::string input = listOf(arguments);
    const bool namesInput = !input.empty() && input.size() <= LongestInputInSummary;
    result.summary = fmt::format("{}it {}", namesInput ? "for " + input + " " : "", difference_.summary);

    if (!input.empty()) addLine("arguments: " + input);
    addMemory();
    for (const auto& [callee, replies] : scenario_.replies) addReplies(callee, replies);
    addOutcomes();
    result.explanation = std::move(text_);
    return result;
  }

private:
  void addLine(const std::string& line) { text_ += "  " + line + "\n"; }

  std::string showPlace(size_t index, UInt128 offset) const {
    const ScenarioObject& object = scenario_.objects[index];
    std::string name = object.name.empty() ? fmt::format("object{}", index + 1) : object.name;
    if (object.kind == ScenarioObject::Kind::Lent)
      name = fmt::format("the object of argument {}", object.argument + 1);
    if (object.kind == ScenarioObject::Kind::Escaped)
      name = fmt::format("escaped local {}", object.argument + 1);
    return offset == 0 ? name : fmt::format("{}{:+}", name, static_cast<int64_t>(offset));
  }

  std::string show(const Datum& datum, const Type* type) const {
    if (datum.state != Datum::State::Known) return datum.state == Datum::State::Undef ? "undef" : "poison";
    if (datum.object) return showPlace(*datum.object, datum.bits);
    if (type && type->isPointer()) return datum.bits == 0 ? "null" : fmt::format("address {:#x}", datum.bits);
    const unsigned width = type ? widthOf(type) : 32;
    return showNumber(datum.bits & maskOf(width), width, type);
  }

  std::string showRow(const std::vector<Datum>& row, const Type* type) const {
    const Types scalars = type ? scalarsOf(type) : Types();
    std::vector<std::string> items;
    for (const Datum& datum : row)
      items.push_back(show(datum, items.size() < scalars.size() ? scalars[items.size()] : nullptr));
    return row.size() == 1 ? items[0] : "<" + listOf(items) + ">";
  }

  std::string showPieces(std::vector<Piece> pieces) const {
    std::ranges::stable_sort(pieces, {},
                             [](const Piece& piece) { return std::pair(piece.object, piece.offset); });
    std::vector<std::string> items;
    for (const Piece& piece : pieces) {
      const Type* type = typeOf(piece, question_.original);
      items.push_back(fmt::format("{} {} at {}", toText(type), show(piece.value, type),
                                  showPlace(piece.object, piece.offset)));
    }
    return listOf(items);
  }

  void addMemory() {
    constexpr uint64_t SizeWorthTelling = 4096;
    for (size_t index = 0; index < scenario_.objects.size(); ++index) {
      const ScenarioObject& object = scenario_.objects[index];
      if (object.kind != ScenarioObject::Kind::Outside || difference_.kind != "undefined-behaviour") continue;
      const std::string name = showPlace(index, 0);
      if (!object.isAlive) addLine(name + " has been freed");
      if (object.isReadOnly) addLine(name + " is read-only");
      if (object.size < SizeWorthTelling)
        addLine(fmt::format("{} has {}", name, countOf(object.size, "byte")));
      if (object.misalignment != 0)
        addLine(fmt::format("{} starts at an address that ends in {:#x}", name, object.misalignment));
    }
    std::vector<Piece> pieces = scenario_.memory;
    const auto isZero = [](const Piece& piece) {
      return piece.value.bits == 0 && !piece.value.object && piece.value.state == Datum::State::Known;
    };
    const bool leavesZerosOut =
        pieces.size() > 4 && !scenario_.startsFromInitializers && std::erase_if(pieces, isZero) != 0;
    if (!pieces.empty())
      addLine("memory: " + showPieces(pieces) + (leavesZerosOut ? "; the rest is 0" : ""));
    else if (leavesZerosOut)
      addLine("memory: all 0");
  }

  void addReplies(const std::string& callee, const std::vector<Reply>& all) {
    const std::span replies =
        std::span(all).first(std::min(all.size(), lookup(difference_.repliesUsed, callee)));
    const bool onlyPrints = isOneOf(callee, "@printf @puts @putchar");
    std::vector<std::string> results;
    for (const Reply& reply : replies)
      if (!reply.result.empty() && !onlyPrints)
        results.push_back(showRow(reply.result, resultTypeOf(callee, question_.original)));
    if (!results.empty()) addLine(fmt::format("{} returns {}", callee, listOf(results)));
    for (size_t index = 0; index < std::min(replies.size(), MostItemsShown); ++index) {
      const std::string call = replies.size() == 1 ? callee : fmt::format("call {} of {}", index + 1, callee);
      if (!replies[index].writes.empty())
        addLine(fmt::format("{} stores {}", call, showPieces(replies[index].writes)));
      for (const size_t object : replies[index].freedObjects)
        addLine(call + " frees " + showPlace(object, 0));
      if (replies[index].ending == Reply::Ending::Unwinds) addLine(call + " unwinds");
      if (replies[index].ending == Reply::Ending::NeverReturns) addLine(call + " never returns");
    }
  }

  /// The first value that has the same name in both, and is not the same.
  void addParting() {
    const bool keepsNumbers = question_.original.instructionCount() == question_.changed.instructionCount();
    std::map<std::string, std::deque<std::pair<const Instruction*, Word>>> expected;
    for (const auto& step : before_)
      if (step.first->hasName() || keepsNumbers) expected[nameOf(step.first)].push_back(step);
    for (const auto& [instruction, word] : after_) {
      auto& queue = expected[nameOf(instruction)];
      if (queue.empty()) continue;
      const auto [model, old] = queue.front();
      queue.pop_front();
      const Type* type = instruction->type();
      const bool isComparable = old.isExact() && word.isExact() && (type->isInteger() || type->isFloat()) &&
                                toText(type) == toText(model->type());
      if (!isComparable || old.bits == word.bits) continue;
      addLine(fmt::format("they part at {}, which is {} and was {}", nameOf(instruction),
                          showNumber(word.bits, widthOf(type), type),
                          showNumber(old.bits, widthOf(type), type)));
      text_ += quote(model, question_.original) + quote(instruction, question_.changed);
      return;
    }
  }

  void addOutcomes() {
    addLine(question_.originalLabel + " " + difference_.before);
    text_ += quote(difference_.beforeAt, question_.original);
    const bool saysWhatItDoes = difference_.kind != "attributes" && difference_.before != difference_.after;
    addLine(question_.changedLabel + " " + (saysWhatItDoes ? difference_.after : difference_.summary));
    text_ += quote(difference_.afterAt, question_.changed);
    const Cause& cause = difference_.cause;
    if (!cause.why) return addParting();
    const bool hasName = cause.at && !cause.at->type()->isVoid();
    addLine(fmt::format("{} is poison: {}", hasName ? nameOf(cause.at) : "the operand", cause.why));
    text_ += quote(cause.at, question_.changed);
  }

  const Question& question_;
  Scenario scenario_;
  const Difference& difference_;
  Trial trial_;
  Trace before_;
  Trace after_;
  std::string text_;
};

} // namespace

Counterexample explain(Subject& subject, const Finding& finding) {
  // The run is repeated to its end, however late it is.
  subject.deadline = Deadline::max();
  return Explainer(subject, finding).run();
}

} // namespace miniopt::prove::testing
