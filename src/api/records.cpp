#include "api/records.h"

#include "report/remarks.h"
#include "support/hash_map.h"

namespace miniopt::api {
namespace {

/// In UTF-8.
bool startsCharacter(unsigned char byte) { return (byte & 0xC0) != 0x80; }

Record recordOf(const Remark& remark, const Source& source, bool colour) {
  constexpr std::string_view Kinds[] = {"done", "missed", "warning", "listing", "graph"};
  const bool isMessage = !isAnyOf(remark.kind, Remark::Kind::Listing, Remark::Kind::Graph);
  Record record = isMessage ? api::recordOf(messageOf(remark), source, colour) : Record();
  record["kind"] = Kinds[static_cast<size_t>(remark.kind)];
  record["text"] = remark.text.message;
  record["pass"] = remark.pass;
  if (!remark.function.empty()) record["function"] = remark.function;
  return record;
}

} // namespace

Record recordOf(const Diagnostic& diagnostic, const Source& source, bool colour) {
  Record record{{"kind", diagnostic.severity == Severity::Error ? "error" : "warning"},
                {"text", diagnostic.message},
                {"rendered", diagnostic.render(source, colour)}};
  if (!diagnostic.hintText.empty()) record["hint"] = diagnostic.hintText;
  if (diagnostic.offset == NoOffset) return record;
  const Source::File& file = source.fileAt(diagnostic.offset);
  record["file"] = file.name;
  if (diagnostic.offset == file.whole()) return record;
  const Source::Position position = source.position(diagnostic.offset);
  record["line"] = std::to_string(position.line);
  record["column"] = std::to_string(1 + std::ranges::count_if(position.before, startsCharacter));
  return record;
}

std::vector<Record> recordsOf(const RunRecord& run, const Source& source, bool colour) {
  std::vector<Record> records;
  // A pass that runs twice would give its reasons twice.
  HashSet<std::string> seen;
  for (const Remark& remark : run.remarks) {
    Record record = recordOf(remark, source, colour);
    const auto rendered = record.find("rendered");
    if (rendered == record.end() || seen.insert(rendered->second).second)
      records.push_back(std::move(record));
  }
  for (const PassTotals& totals : run.totals)
    for (const auto& [what, count] : totals.counters)
      records.push_back({{"kind", "statistic"},
                         {"text", std::string(what)},
                         {"pass", std::string(totals.pass->name)},
                         {"count", std::to_string(count)}});
  return records;
}

std::string renderErrors(const Diagnostics& diagnostics, const Source& source, bool colour) {
  Diagnostics errors;
  for (const Diagnostic& diagnostic : diagnostics.all())
    if (diagnostic.severity == Severity::Error) errors.add(diagnostic);
  std::string text = errors.render(source, colour);
  if (text.ends_with('\n')) text.pop_back();
  return text;
}

} // namespace miniopt::api
