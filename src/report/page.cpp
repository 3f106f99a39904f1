// Writes the history as JSON into the page of web/report. web/viewer/history.ts describes that JSON.
#include "report/page.h"

#include "report/json.h"
#include "support/text.h"

#include <set>

namespace miniopt {
namespace embedded {
extern const std::string_view page_html, report_css, report_js;
}

namespace {

// For all source files together. A large library in one header has a few hundred thousand.
constexpr size_t MostSourceBytes = 4'000'000;
// The page names them all.
constexpr size_t MostNamesInNote = 5;

Json describeVersion(const Timeline::Version& version) {
  Json edits = Json::array();
  Snapshot::Line last{0, 0};
  for (const auto& [kept, dropped, added] : version.edits) {
    if (kept != 0) edits.push_back(kept);
    if (dropped != 0) edits.push_back(-dropped);
    if (added.empty()) continue;
    Json& numbers = edits.emplace_back(Json::array());
    for (const Snapshot::Line line : added) {
      numbers.push_back(line.text - last.text);
      numbers.push_back(line.place - last.place);
      last = line;
    }
  }
  Json json = {{"size", version.instructions}};
  json["edits"] = std::move(edits);
  return json;
}

Json describeRemark(const Timeline::Explanation& remark) {
  Json json = Json::array({remark.isMissed ? 1 : 0});
  for (const auto& [message, quote, line, isBefore, place, placeInInput] : remark.points)
    json.push_back(std::array{message, quote, line, isBefore ? 1 : 0, place, placeInInput});
  return json;
}

/// `passes` gains those that it lacks.
ptrdiff_t rowOf(const PassInfo* pass, std::vector<const PassInfo*>& passes) {
  if (!pass) return NoIndex;
  const ptrdiff_t row = std::ranges::find(passes, pass) - passes.begin();
  if (row == std::ssize(passes)) passes.push_back(pass);
  return row;
}

Json describeTimeline(const Timeline& timeline, std::vector<const PassInfo*>& passes) {
  Json json = {{"name", timeline.name()}};
  const PackedTexts& texts = timeline.tables().packed();
  json["patterns"] = texts.patterns.all();
  json["names"] = texts.names.all();
  json["texts"] = texts.numbers;
  json["places"] = timeline.tables().places();
  for (const Timeline::Version& version : timeline.versions())
    json["versions"].push_back(describeVersion(version));
  for (const Timeline::Entry& entry : timeline.entries()) {
    const auto time = std::chrono::duration_cast<std::chrono::microseconds>(entry.time);
    Json step = Json::array({rowOf(entry.pass, passes), entry.version, time.count()});
    for (const Timeline::Explanation& remark : entry.remarks) step.push_back(describeRemark(remark));
    json["steps"].push_back(std::move(step));
  }
  for (const PassInfo* pass : timeline.merged()) json["merged"].push_back(rowOf(pass, passes));
  return json;
}

Json describeSources(const History& history, const Source& input) {
  std::set<int> needed;
  for (const Timeline& timeline : history.timelines())
    for (const HistoryTables::Place& place : timeline.tables().places()) needed.insert(place[0]);

  Json sources = Json::array();
  size_t room = MostSourceBytes;
  for (int number = 0; number < history.files().count(); ++number) {
    const auto [name, path, text, problem] =
        history.files().read(number, input, needed.contains(number), room);
    Json& source = sources.emplace_back(Json{{"name", name}, {"path", path}});
    if (text) source["text"] = *text;
    if (text) room -= text->size();
    if (!problem.empty()) source["problem"] = problem;
  }
  return sources;
}

/// Function by function, since as a tree the whole would take many times the memory.
std::string describeHistory(const History& history, const Source& input) {
  std::string text = R"({"functions":[)";
  std::vector<const PassInfo*> passes;
  for (const Timeline& timeline : history.timelines()) {
    if (&timeline != &history.timelines().front()) text += ',';
    text += toScriptData(describeTimeline(timeline, passes));
  }
  Json rest = {{"file", input.name()}, {"leftOut", history.leftOut()}, {"passes", Json::array()}};
  for (const PassInfo* pass : passes) rest["passes"].push_back(Json::array({pass->name, pass->summary}));
  rest["sources"] = describeSources(history, input);
  return text + "]," + toScriptData(rest).substr(1);
}

void noteOmissions(const History& history) {
  constexpr std::string_view Advice = "Choose functions with -filter-print-funcs=a,b.";
  if (const std::vector<std::string>& names = history.leftOut(); !names.empty()) {
    std::string list = names[0];
    for (size_t index = 1; index < std::min(names.size(), MostNamesInNote); ++index)
      list += ", " + names[index];
    if (names.size() > MostNamesInNote) list += ", and others that it names";
    fmt::print(stderr, "miniopt: note: to stay small, the report leaves out {}: {}. {}\n",
               countOf(names.size(), "function"), list, Advice);
  }
  for (const Timeline& timeline : history.timelines())
    if (!timeline.merged().empty())
      fmt::print(stderr, "miniopt: note: to stay small, the report shows the last {} of {} as one. {}\n",
                 countOf(timeline.merged().size(), "step"), timeline.name(), Advice);
}

} // namespace

std::string renderReport(const History& history, const Source& source) {
  noteOmissions(history);
  std::string page(embedded::page_html);
  const auto fill = [&](std::string_view mark, std::string_view text) {
    page.replace(page.find(mark), mark.size(), text);
  };
  fill("/*STYLE*/", embedded::report_css);
  fill("/*SCRIPT*/", embedded::report_js);
  // Last, so that no mark is looked for in the input's text.
  fill("/*DATA*/", describeHistory(history, source));
  return page;
}

} // namespace miniopt
