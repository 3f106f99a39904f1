// Writes the history as JSON into the page, whose script (page/page.js) draws it.
#include "report/page.h"

#include "report/diff.h"
#include "report/json.h"
#include "report/remarks.h"
#include "support/text.h"

namespace miniopt {
namespace embedded {
extern const std::string_view page_html, page_css, page_js;
}

namespace {

// An initializer can be one line of megabytes.
constexpr size_t LongestLine = 1000;

std::string shortened(std::string_view line) {
  return fmt::format("{}{}", line.substr(0, LongestLine), line.size() > LongestLine ? " ..." : "");
}

/// A positive number keeps that many lines, a negative one drops them, and a string is a new line.
Json editsBetween(std::string_view before, std::string_view after) {
  Json edits = Json::array();
  std::optional<DiffLine::Kind> previous;
  for (const DiffLine& line : diffLines(before, after)) {
    const int step = line.kind == DiffLine::Kind::Removed ? -1 : 1;
    if (line.kind == DiffLine::Kind::Added)
      edits.push_back(shortened(line.text));
    else if (line.kind == previous)
      edits.back() = edits.back().get<int>() + step;
    else
      edits.push_back(step);
    previous = line.kind;
  }
  return edits;
}

Json describePlace(std::string_view message, SourceOffset offset, const Source& source) {
  Json place = {{"text", shortened(message)}};
  if (offset != NoOffset) {
    const auto [line, before, after] = source.position(offset);
    place["line"] = line;
    if (source.files().size() > 1) place["file"] = source.fileAt(offset).name;
    place["code"] = shortened(trim(fmt::format("{}{}", before, after)));
  }
  return place;
}

Json describeRemark(const Remark& remark, const Source& source) {
  Json json = {{"missed", remark.kind == Remark::Kind::Missed ? 1 : 0}};
  if (const std::string place = placeInOriginal(remark); !place.empty()) json["origin"] = place;
  json["places"].push_back(describePlace(remark.text.message, remark.text.offset, source));
  for (const Diagnostic::Note& note : remark.text.notes)
    json["places"].push_back(describePlace(note.message, note.offset, source));
  return json;
}

/// `passes` gains those that it lacks, which come from plugins.
ptrdiff_t rowOf(const PassInfo* pass, std::vector<const PassInfo*>& passes) {
  if (!pass) return -1;
  const ptrdiff_t row = std::ranges::find(passes, pass) - passes.begin();
  if (row == std::ssize(passes)) passes.push_back(pass);
  return row;
}

Json describeTimeline(const History::Timeline& timeline, const Source& source,
                      std::vector<const PassInfo*>& passes) {
  Json json = {{"name", timeline.name}, {"versions", Json::array()}, {"steps", Json::array()}};
  std::string_view earlier;
  for (const History::Version& version : timeline.versions) {
    Json described = {{"size", version.instructions}};
    if (version.graph) described["graph"] = *version.graph;
    described["edits"] = editsBetween(earlier, version.text);
    json["versions"].push_back(std::move(described));
    earlier = version.text;
  }
  for (const History::Entry& entry : timeline.entries) {
    const ptrdiff_t passRow = rowOf(entry.pass, passes);
    const auto time = std::chrono::duration_cast<std::chrono::microseconds>(entry.time);
    Json step = Json::array({passRow, entry.version, time.count()});
    for (const Remark& remark : entry.remarks) step.push_back(describeRemark(remark, source));
    json["steps"].push_back(std::move(step));
  }
  return json;
}

Json describeGraph(const FlowGraph& graph, const Layout& layout) {
  Json json = {
      {"width", layout.width}, {"height", layout.height}, {"nodes", Json::array()}, {"edges", Json::array()}};
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    const auto [x, y, width] = layout.nodes[index];
    const FlowGraph::Node& node = graph.nodes[index];
    json["nodes"].push_back(Json::array({x, y, width, node.loopDepth, node.isHeader ? 1 : 0}));
  }
  for (size_t index = 0; index < graph.edges.size(); ++index) {
    const FlowGraph::Edge& edge = graph.edges[index];
    Json numbers = Json::array({static_cast<int>(edge.kind), edge.goesBack ? 1 : 0});
    for (const int coordinate : layout.edges[index]) numbers.push_back(coordinate);
    json["edges"].push_back(std::move(numbers));
  }
  return json;
}

std::vector<std::string> listOmissions(const History& history, const Layouts& layouts) {
  std::vector<std::string> notices;
  if (history.functionsLeftOut != 0)
    notices.push_back(fmt::format(
        "To keep the page small, it leaves out {}. Choose functions with -filter-print-funcs=a,b.",
        countOf(history.functionsLeftOut, "function")));
  const size_t missing = std::ranges::count_if(layouts.graphs, [](const auto& layout) { return !layout; });
  if (!layouts.hasGraphviz)
    notices.emplace_back("There are no pictures, since Graphviz's dot could not be run. Install it (apt "
                         "install graphviz) and write the report again.");
  else if (missing != 0)
    notices.push_back(fmt::format("To save time, the page leaves out {} that would be large. Choose fewer "
                                  "functions with -filter-print-funcs=a,b, or draw any with -dot-cfg.",
                                  countOf(missing, "graph")));
  return notices;
}

Json describeHistory(const History& history, const Source& source, const Layouts& layouts,
                     const std::vector<std::string>& notices) {
  Json json = {{"file", source.name()},
               {"notices", notices},
               {"passes", Json::array()},
               {"functions", Json::array()},
               {"graphs", Json::array()}};
  std::vector<const PassInfo*> passes = allPasses({});
  for (const History::Timeline& timeline : history.timelines)
    json["functions"].push_back(describeTimeline(timeline, source, passes));
  for (const PassInfo* pass : passes) json["passes"].push_back(Json::array({pass->name, pass->summary}));
  for (size_t index = 0; index < history.graphs.size(); ++index) {
    const std::optional<Layout>& layout = layouts.graphs[index];
    json["graphs"].push_back(layout ? describeGraph(history.graphs[index], *layout) : Json());
  }
  return json;
}

} // namespace

std::string renderReport(const History& history, const Source& source, unsigned threads) {
  const Layouts layouts = layOut(history.graphs, threads);
  const std::vector<std::string> notices = listOmissions(history, layouts);
  for (const std::string& notice : notices) fmt::print(stderr, "miniopt: note: {}\n", notice);

  std::string page(embedded::page_html);
  const auto fill = [&](std::string_view mark, std::string_view text) {
    page.replace(page.find(mark), mark.size(), text);
  };
  fill("/*STYLE*/", embedded::page_css);
  fill("/*SCRIPT*/", embedded::page_js);
  // Last, so that no mark is looked for in the input's text.
  fill("/*DATA*/", toScriptData(describeHistory(history, source, layouts, notices)));
  return page;
}

} // namespace miniopt
