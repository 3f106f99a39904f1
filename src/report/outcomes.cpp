#include "report/outcomes.h"

#include "report/static_counts.h"
#include "support/text.h"
#include "support/text_buffer.h"

namespace miniopt {
namespace {

using Judgement = Comparison::Verdict;

std::string describeChange(uint64_t before, uint64_t after, std::string_view less) {
  if (before == after) return "no change";
  if (before == 0) return "more";
  const double percent =
      100 * (static_cast<double>(after) - static_cast<double>(before)) / static_cast<double>(before);
  return fmt::format("{:.1f}% {}", std::abs(percent), percent < 0 ? less : "more");
}

std::string describeSaving(const Profile& before, const Profile& after, const Weights& weights) {
  std::string text = fmt::format("{} instead of {} ({})", countOf(after.total, "executed instruction"),
                                 before.total, describeChange(before.total, after.total, "fewer"));
  const uint64_t oldCost = weights.costOf(before.opcodes);
  const uint64_t newCost = weights.costOf(after.opcodes);
  if (weights.isGiven())
    text += fmt::format(", at a cost of {} instead of {} ({})", newCost, oldCost,
                        describeChange(oldCost, newCost, "less"));
  return text;
}

/// Higher is worse.
int gravityOf(const InputResult& result) {
  if (result.verdict == Judgement::Different) return 4;
  if (result.verdict == Judgement::Inconclusive) return 3;
  if (result.outcome().ending != Ending::Exit) return 2;
  return result.outcome().status != 0 ? 1 : 0;
}

/// A colour is an escape character and all up to the next 'm'.
std::string withoutColours(std::string_view text) {
  std::string plain;
  bool isInColour = false;
  for (const char character : text) {
    isInColour |= character == '\033';
    if (!isInColour) plain += character;
    isInColour &= character != 'm';
  }
  return plain;
}

/// A function or an opcode.
struct ProfileLine {
  std::string_view name;
  uint64_t instructions;
  uint64_t cost;
  uint64_t calls = 0;
};

Json profileAsJson(const ProfileLine& total, std::span<const ProfileLine> functions,
                   std::span<const ProfileLine> opcodes, const Weights& weights) {
  Json json = {
      {"instructions", total.instructions}, {"functions", Json::array()}, {"opcodes", Json::object()}};
  for (const ProfileLine& line : functions) {
    json["functions"].push_back(
        {{"function", line.name}, {"calls", line.calls}, {"instructions", line.instructions}});
    if (weights.isGiven()) json["functions"].back()["cost"] = line.cost;
  }
  for (const ProfileLine& line : opcodes) json["opcodes"][std::string(line.name)] = line.instructions;
  if (weights.isGiven()) json["cost"] = total.cost;
  return json;
}

std::string profileAsTable(const ProfileLine& total, std::span<const ProfileLine> functions,
                           std::span<const ProfileLine> opcodes, const Weights& weights) {
  const auto columns = [&](const auto& instructions, const auto& cost, std::string_view share) {
    return fmt::format("{:>14}{} {:>7}", instructions, weights.isGiven() ? fmt::format(" {:>14}", cost) : "",
                       share);
  };
  const auto figures = [&](const ProfileLine& line) {
    const double share =
        static_cast<double>(line.cost) / static_cast<double>(std::max<uint64_t>(total.cost, 1));
    return columns(line.instructions, line.cost, fmt::format("{:.1f}%", 100 * share));
  };
  const std::string heads = columns("instructions", "cost", "share");
  TextBuffer out;
  out << fmt::format("{} {:>12}  function\n", heads, "calls");
  for (const ProfileLine& line : functions)
    out << fmt::format("{} {:>12}  {}\n", figures(line), line.calls, line.name);
  out << fmt::format("\n{}  opcode\n", heads);
  for (const ProfileLine& line : opcodes) out << fmt::format("{}  {}\n", figures(line), line.name);
  out << fmt::format("\n{:>14} instructions executed", total.instructions);
  if (weights.isGiven()) out << fmt::format(", at a cost of {}", total.cost);
  return (out << '\n').str();
}

class ResultWriter {
public:
  ResultWriter(const Module* original, const Module& changed, const Weights& weights)
      : original_(original), changed_(changed), weights_(weights) {}

  Json ofAll(std::span<const InputResult> results) const {
    Profile before;
    Profile after;
    Profile shown;
    for (const InputResult& result : results) {
      if (result.original) before.add(result.original->profile);
      if (result.changed) after.add(result.changed->profile);
      shown.add(result.outcome().profile);
    }
    Json json = headOf(decidingResult(results), shown);
    if (original_) {
      addStaticCounts(json["original"] = workOf(before), *original_, weights_);
      addStaticCounts(json["changed"] = workOf(after), changed_, weights_);
    } else {
      addStaticCounts(json, changed_, weights_);
    }
    for (const InputResult& result : results) json["inputs"].push_back(ofInput(result));
    return json;
  }

private:
  Json workOf(const Profile& profile, Json json = Json::object()) const {
    json["instructions"] = profile.total;
    json["cost"] = weights_.costOf(profile.opcodes);
    return json;
  }

  static Json endingOf(const Outcome& outcome) {
    return {{"ending", nameOf(outcome.ending)}, {"status", outcome.status}};
  }

  static void addFault(Json& json, const Outcome& outcome, const Source& source) {
    json["kind"] = outcome.kind;
    json["message"] = outcome.report.message;
    if (outcome.report.offset == NoOffset) return;
    if (source.files().size() > 1) json["file"] = source.fileAt(outcome.report.offset).name;
    json["line"] = source.position(outcome.report.offset).line;
    json["function"] = outcome.function;
  }

  Json headOf(const InputResult& result, const Profile& profile) const {
    const Outcome& outcome = result.outcome();
    Json json = endingOf(outcome);
    json["instructions"] = profile.total;
    if (outcome.ending != Ending::Exit)
      addFault(json, outcome, result.changed ? changed_.source() : original_->source());
    if (result.verdict) json["verdict"] = nameOf(*result.verdict);
    if (!result.reason.empty()) json["reason"] = result.reason;
    if (!result.explanation.empty()) json["explanation"] = withoutColours(result.explanation);
    json["input"] = result.input;
    return workOf(profile, std::move(json));
  }

  Json ofInput(const InputResult& result) const {
    Json json = headOf(result, result.outcome().profile);
    if (!result.original) return json;
    json["original"] = workOf(result.original->profile, endingOf(*result.original));
    if (result.changed) json["changed"] = workOf(result.changed->profile, endingOf(*result.changed));
    return json;
  }

  const Module* original_;
  const Module& changed_;
  const Weights& weights_;
};

} // namespace

std::string_view nameOf(Ending ending) {
  constexpr std::string_view Names[] = {"exit", "abort", "undefined-behaviour", "unsupported", "limit"};
  return Names[static_cast<size_t>(ending)];
}

std::string_view nameOf(Comparison::Verdict verdict) {
  constexpr std::string_view Names[] = {"same", "different", "inconclusive"};
  return Names[static_cast<size_t>(verdict)];
}

InputResult InputResult::of(std::string input, const Outcome& expected, Comparison comparison) {
  InputResult result{std::move(input),   expected,          std::move(comparison.outcome),
                     comparison.verdict, comparison.reason, std::move(comparison.explanation)};
  // Many inputs are kept at once, and their outputs are no longer needed.
  std::string().swap(result.original->output);
  if (result.changed) std::string().swap(result.changed->output);
  return result;
}

const InputResult& decidingResult(std::span<const InputResult> results) {
  return *std::ranges::max_element(results, {}, gravityOf);
}

std::string formatComparison(const InputResult& result, const Weights& weights) {
  if (result.verdict == Judgement::Same)
    return fmt::format("same: the output and the exit status agree, in {}\n",
                       describeSaving(result.original->profile, result.changed->profile, weights));
  if (result.verdict == Judgement::Different)
    return "different: the two do not behave alike\n" + result.explanation;
  return "inconclusive: " + result.explanation;
}

std::string formatProfile(const Profile& profile, TableFormat format, const FunctionFilter& filter,
                          const Weights& weights) {
  std::vector<ProfileLine> functions;
  for (const Profile::Row& row : profile.functions)
    if (filter.admitsSpelled(row.function))
      functions.push_back({row.function, row.instructions, weights.costOf(row.opcodes), row.calls});
  std::vector<ProfileLine> opcodes;
  for (const auto& [name, count] : profile.opcodes)
    opcodes.push_back({name, count, count * weights.of(name)});
  std::ranges::stable_sort(functions, std::greater(), &ProfileLine::cost);
  std::ranges::stable_sort(opcodes, std::greater(), &ProfileLine::cost);

  const ProfileLine total{"", profile.total, weights.costOf(profile.opcodes)};
  if (format == TableFormat::Json) return toLine(profileAsJson(total, functions, opcodes, weights));
  return profileAsTable(total, functions, opcodes, weights);
}

std::string formatResult(std::span<const InputResult> results, const Module* original, const Module& changed,
                         const Weights& weights) {
  return toLine(ResultWriter(original, changed, weights).ofAll(results));
}

} // namespace miniopt
