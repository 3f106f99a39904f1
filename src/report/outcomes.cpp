#include "report/outcomes.h"

#include "report/json.h"
#include "support/text.h"
#include "support/text_buffer.h"

namespace miniopt {
namespace {

std::string describeSaving(uint64_t before, uint64_t after) {
  const double percent =
      100 * (static_cast<double>(after) - static_cast<double>(before)) / static_cast<double>(before);
  return fmt::format("{} instead of {} ({})", countOf(after, "executed instruction"), before,
                     before == after
                         ? "no change"
                         : fmt::format("{:.1f}% {}", std::abs(percent), percent < 0 ? "fewer" : "more"));
}

} // namespace

std::string_view nameOf(Ending ending) {
  constexpr std::string_view Names[] = {"exit", "abort", "undefined-behaviour", "unsupported", "limit"};
  return Names[static_cast<size_t>(ending)];
}

std::string_view nameOf(Comparison::Verdict verdict) {
  constexpr std::string_view Names[] = {"same", "different", "inconclusive"};
  return Names[static_cast<size_t>(verdict)];
}

std::string formatComparison(const Comparison& comparison, const Outcome& expected) {
  switch (comparison.verdict) {
  case Comparison::Verdict::Same:
    return fmt::format("same: the output and the exit status agree, in {}\n",
                       describeSaving(expected.profile.total, comparison.outcome.profile.total));
  case Comparison::Verdict::Different:
    return "different: the two do not behave alike\n" + comparison.explanation;
  default: return "inconclusive: " + comparison.explanation;
  }
}

std::string formatProfile(const Profile& profile, TableFormat format, const FunctionFilter& filter) {
  std::vector<Profile::Row> functions = profile.functions;
  std::erase_if(functions, [&](const Profile::Row& row) { return !filter.admitsSpelled(row.function); });
  std::ranges::stable_sort(functions, std::greater(), &Profile::Row::instructions);
  std::vector<std::pair<std::string_view, uint64_t>> opcodes(profile.opcodes.begin(), profile.opcodes.end());
  std::ranges::stable_sort(opcodes, std::greater(), [](const auto& row) { return row.second; });

  if (format == TableFormat::Json) {
    Json json = {{"instructions", profile.total}, {"functions", Json::array()}, {"opcodes", Json::object()}};
    for (const Profile::Row& row : functions)
      json["functions"].push_back(
          {{"function", row.function}, {"calls", row.calls}, {"instructions", row.instructions}});
    for (const auto& [name, count] : opcodes) json["opcodes"][std::string(name)] = count;
    return toLine(json);
  }
  TextBuffer out;
  const auto share = [&](uint64_t count) {
    return 100.0 * static_cast<double>(count) / static_cast<double>(std::max<uint64_t>(profile.total, 1));
  };
  out << fmt::format("{:>14} {:>7} {:>12}  {}\n", "instructions", "share", "calls", "function");
  for (const Profile::Row& row : functions)
    out << fmt::format("{:>14} {:>6.1f}% {:>12}  {}\n", row.instructions, share(row.instructions), row.calls,
                       row.function);
  out << fmt::format("\n{:>14} {:>7}  {}\n", "instructions", "share", "opcode");
  for (const auto& [name, count] : opcodes)
    out << fmt::format("{:>14} {:>6.1f}%  {}\n", count, share(count), name);
  return (out << fmt::format("\n{:>14} instructions executed\n", profile.total)).str();
}

std::string formatResult(const Outcome& outcome, const Source& source, std::string_view verdict) {
  Json json = {{"ending", nameOf(outcome.ending)},
               {"status", outcome.status},
               {"instructions", outcome.profile.total}};
  if (outcome.ending != Ending::Exit) {
    json["kind"] = outcome.kind;
    json["message"] = outcome.report.message;
    if (outcome.report.offset != NoOffset) {
      if (source.files().size() > 1) json["file"] = source.fileAt(outcome.report.offset).name;
      json["line"] = source.position(outcome.report.offset).line;
      json["function"] = outcome.function;
    }
  }
  if (!verdict.empty()) json["verdict"] = verdict;
  return toLine(json);
}

} // namespace miniopt
