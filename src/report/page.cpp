// Writes the history as JSON into the page, whose script (page/page.js) draws it.
#include "report/page.h"

#include "report/diff.h"
#include "report/remarks.h"
#include "support/text.h"
#include "support/text_buffer.h"

#include <fmt/ranges.h>

namespace miniopt {
namespace embedded {
extern const std::string_view page_html, page_css, page_js;
}

namespace {

// An initializer can be one line of megabytes.
constexpr size_t LongestLine = 1000;

std::string jsonLine(std::string_view line) {
  return jsonString(
      fmt::format("{}{}", line.substr(0, LongestLine), line.size() > LongestLine ? " ..." : ""));
}

/// A positive number keeps that many lines, a negative one drops them, and a string is a new line.
void writeEdits(TextBuffer& out, std::string_view before, std::string_view after) {
  const std::vector<DiffLine> diff = diffLines(before, after);
  Separator comma(",");
  for (size_t index = 0, end = 0; index < diff.size(); index = end) {
    const DiffLine::Kind kind = diff[end++].kind;
    while (kind != DiffLine::Kind::Added && end < diff.size() && diff[end].kind == kind) ++end;
    if (kind == DiffLine::Kind::Added)
      out << comma << jsonLine(diff[index].text);
    else
      out << comma << (kind == DiffLine::Kind::Removed ? "-" : "") << end - index;
  }
}

void writePlace(TextBuffer& out, std::string_view message, SourceOffset offset, const Source& source) {
  out << R"({"text":)" << jsonLine(message);
  if (offset != NoOffset) {
    const auto [line, before, after] = source.position(offset);
    out << R"(,"line":)" << line << R"(,"code":)" << jsonLine(trim(fmt::format("{}{}", before, after)));
  }
  out << '}';
}

void writeRemark(TextBuffer& out, const Remark& remark, const Source& source) {
  out << R"({"missed":)" << (remark.kind == Remark::Kind::Missed ? 1 : 0);
  if (const std::string place = placeInOriginal(remark); !place.empty())
    out << R"(,"origin":)" << jsonString(place);
  writePlace(out << R"(,"places":[)", remark.text.message, remark.text.offset, source);
  for (const Diagnostic::Note& note : remark.text.notes)
    writePlace(out << ',', note.message, note.offset, source);
  out << "]}";
}

void writeTimeline(TextBuffer& out, const History::Timeline& timeline, const Source& source) {
  out << R"({"name":)" << jsonString(timeline.name) << R"(,"versions":[)";
  std::string_view earlier;
  for (Separator comma(","); const History::Version& version : timeline.versions) {
    out << comma << R"({"size":)" << version.instructions;
    if (version.graph) out << R"(,"graph":)" << *version.graph;
    writeEdits(out << R"(,"edits":[)", std::exchange(earlier, version.text), version.text);
    out << "]}";
  }
  out << R"(],"steps":[)";
  for (Separator comma(","); const History::Entry& entry : timeline.entries) {
    out << comma << '[' << (entry.pass ? entry.pass - passTable().data() : -1) << ',' << entry.version << ','
        << std::chrono::duration_cast<std::chrono::microseconds>(entry.time).count();
    for (const Remark& remark : entry.remarks) writeRemark(out << ',', remark, source);
    out << ']';
  }
  out << "]}\n";
}

void writeGraph(TextBuffer& out, const FlowGraph& graph, const Layout& layout) {
  out << R"({"width":)" << layout.width << R"(,"height":)" << layout.height << R"(,"nodes":[)";
  for (size_t index = 0; const FlowGraph::Node& node : graph.nodes) {
    out << fmt::format("{}[{},{},{:d}]", index == 0 ? "" : ",", fmt::join(layout.nodes[index], ","),
                       node.loopDepth, node.isHeader);
    ++index;
  }
  out << R"(],"edges":[)";
  for (size_t index = 0; const FlowGraph::Edge& edge : graph.edges) {
    out << fmt::format("{}[{},{:d},{}]", index == 0 ? "" : ",", static_cast<int>(edge.kind), edge.goesBack,
                       fmt::join(layout.edges[index], ","));
    ++index;
  }
  out << "]}\n";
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

std::string toJson(const History& history, const Source& source, const Layouts& layouts,
                   std::span<const std::string> notices) {
  TextBuffer out;
  out << R"({"file":)" << jsonString(source.name()) << R"(,"notices":[)";
  for (Separator comma(","); const std::string& notice : notices) out << comma << jsonString(notice);
  out << R"(],"passes":[)";
  for (Separator comma(","); const PassInfo& pass : passTable())
    out << comma << '[' << jsonString(pass.name) << ',' << jsonString(pass.summary) << ']';
  out << R"(],"functions":[)";
  for (Separator comma(","); const History::Timeline& timeline : history.timelines)
    writeTimeline(out << comma, timeline, source);
  out << R"(],"graphs":[)";
  for (size_t index = 0; index < history.graphs.size(); ++index) {
    out << (index == 0 ? "" : ",");
    if (layouts.graphs[index])
      writeGraph(out, history.graphs[index], *layouts.graphs[index]);
    else
      out << "null";
  }
  return (out << "]}").str();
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
  fill("/*DATA*/", toJson(history, source, layouts, notices));
  return page;
}

} // namespace miniopt
