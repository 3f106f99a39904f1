#include "report/verdicts.h"

#include "ir/module.h"
#include "report/static_counts.h"
#include "support/text.h"

#include <fmt/core.h>
#include <numeric>

namespace miniopt {
namespace {

using prove::Finding;
using prove::Verdict;
using Kind = Verdict::Kind;

constexpr std::string_view KindNames[] = {"proved",      "bounded", "tested", "undecided",
                                          "unsupported", "wrong",   "note"};
constexpr size_t MostUnreachedShown = 3;

std::string_view nameOfKind(Kind kind) { return KindNames[static_cast<size_t>(kind)]; }

std::string headlineOf(const Verdict& verdict) {
  const std::string tested = "tested on " + countOf(verdict.inputs, "input");
  switch (verdict.kind) {
  case Kind::Proved: return "proved";
  case Kind::Bounded:
    return fmt::format("proved up to {} of its loops, and {}", countOf(verdict.rounds, "round"), tested);
  case Kind::Tested:
    return verdict.reason.empty() ? tested : fmt::format("{} (undecided: {})", tested, verdict.reason);
  default: break;
  }
  if (!verdict.counterexample) return fmt::format("{}: {}", nameOfKind(verdict.kind), verdict.reason);
  return fmt::format("{}: {}{}", nameOfKind(verdict.kind), verdict.counterexample->summary,
                     verdict.kind == Kind::Wrong ? "" : ", unless the rest of the module rules that out");
}

std::string listUnreached(const Verdict& verdict) {
  std::string text;
  const size_t shown = std::min(verdict.unreached.size(), MostUnreachedShown);
  for (const Verdict::Line& line : std::span(verdict.unreached).first(shown))
    text += fmt::format("  no input reached {}:{}: {}\n", line.file, line.number, line.text);
  if (shown < verdict.unreached.size())
    text += fmt::format("  nor {}\n", countOf(verdict.unreached.size() - shown, "more changed block"));
  return text;
}

Json jsonOf(const prove::Counterexample& counterexample) {
  Json arguments = Json::object();
  for (const auto& [name, value] : counterexample.arguments) arguments[name] = value;
  return {{"kind", counterexample.kind},
          {"summary", counterexample.summary},
          {"arguments", arguments},
          {"explanation", counterexample.explanation}};
}

Json jsonOf(const Finding& finding) {
  const Verdict& verdict = finding.verdict;
  Json json = {{"name", finding.subject}};
  if (!finding.pass.empty()) json["pass"] = finding.pass;
  json["verdict"] = nameOfKind(verdict.kind);
  if (verdict.kind == Kind::Bounded) json["rounds"] = verdict.rounds;
  json["inputs"] = verdict.inputs;
  if (!verdict.reason.empty()) json["reason"] = verdict.reason;
  if (verdict.counterexample) json["counterexample"] = jsonOf(*verdict.counterexample);
  for (const Verdict::Line& line : verdict.unreached)
    json["unreached"].push_back({{"line", line.number}, {"text", line.text}});
  json["milliseconds"] = std::chrono::round<std::chrono::milliseconds>(verdict.time).count();
  return json;
}

} // namespace

std::string formatFinding(const Finding& finding) {
  const Verdict& verdict = finding.verdict;
  std::string text = fmt::format("{}{}{}: {}\n", finding.pass, finding.pass.empty() ? "" : " on ",
                                 finding.subject, headlineOf(verdict));
  if (verdict.counterexample) text += verdict.counterexample->explanation;
  if (!text.ends_with('\n')) text += '\n';
  if (finding.question) text += listUnreached(verdict);
  return text;
}

void VerdictTally::add(const Finding& finding) {
  ++counts_[static_cast<size_t>(finding.verdict.kind)];
  findings_.push_back({.subject = finding.subject, .verdict = finding.verdict, .pass = finding.pass});
}

size_t VerdictTally::total() const { return std::reduce(counts_.begin(), counts_.end()) - count(Kind::Note); }

std::string VerdictTally::summary() const {
  std::string text;
  for (size_t kind = 0; kind < static_cast<size_t>(Kind::Note); ++kind)
    if (counts_[kind] != 0)
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", counts_[kind], KindNames[kind]);
  return text;
}

std::string_view VerdictTally::conclusion(Kind enough) const {
  if (count(Kind::Wrong) != 0) return "different";
  return count(enough) == total() ? "same" : "inconclusive";
}

std::string VerdictTally::toJson(std::string_view verdict, const Module* original, const Module* changed,
                                 const Weights& weights) const {
  Json json = {{"verdict", verdict}, {"counts", Json::object()}, {"findings", Json::array()}};
  for (size_t kind = 0; kind < static_cast<size_t>(Kind::Note); ++kind)
    json["counts"][std::string(KindNames[kind])] = counts_[kind];
  for (const Finding& finding : findings_) json["findings"].push_back(jsonOf(finding));
  for (const Kind kind : {Kind::Tested, Kind::Bounded, Kind::Undecided, Kind::Unsupported})
    if (verdict == "inconclusive" && count(kind) != 0) json["reason"] = nameOfKind(kind);
  if (original) addStaticCounts(json["original"], *original, weights);
  if (changed) addStaticCounts(json["changed"], *changed, weights);
  return toLine(json);
}

} // namespace miniopt
