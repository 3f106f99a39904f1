#include "report/measurements.h"

#include "support/text_buffer.h"

namespace miniopt {
namespace {

double milliseconds(std::chrono::nanoseconds time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

} // namespace

// The names in these tables are miniopt's own, so the JSON needs no escapes.

std::string formatStatistics(const RunRecord& record, TableFormat format) {
  const bool isJson = format == TableFormat::Json;
  TextBuffer out;
  out << (isJson ? R"({"statistics": [)" : fmt::format("{:<24} {:>9}  {}\n", "pass", "count", "what"));
  Separator comma;
  for (size_t row = 0; row < record.totals.size(); ++row) {
    const std::string_view pass = passTable()[row].name;
    for (const auto& [what, count] : record.totals[row].counters) {
      if (isJson)
        out << comma << fmt::format(R"({{"pass": "{}", "what": "{}", "count": {}}})", pass, what, count);
      else
        out << fmt::format("{:<24} {:>9}  {}\n", pass, count, what);
    }
  }
  return (out << (isJson ? "]}\n" : "")).str();
}

std::string formatTimes(const RunRecord& record, std::span<const Phase> phases, TableFormat format) {
  const bool isJson = format == TableFormat::Json;
  std::vector<size_t> rows;
  double total = 0;
  for (size_t row = 0; row < record.totals.size(); ++row) {
    if (record.totals[row].runs != 0) rows.push_back(row);
    total += milliseconds(record.totals[row].time);
  }
  std::ranges::stable_sort(rows, std::greater(), [&](size_t row) { return record.totals[row].time; });

  TextBuffer out;
  out << (isJson ? R"({"passes": [)"
                 : fmt::format("{:<24} {:>10} {:>7} {:>8} {:>8}\n", "pass (all threads)", "ms", "share",
                               "runs", "changed"));
  Separator comma;
  for (const size_t row : rows) {
    const PassTotals& totals = record.totals[row];
    const double time = milliseconds(totals.time);
    if (isJson)
      out << comma
          << fmt::format(R"({{"pass": "{}", "ms": {:.3f}, "runs": {}, "changed": {}}})",
                         passTable()[row].name, time, totals.runs, totals.changes);
    else
      out << fmt::format("{:<24} {:>10.3f} {:>6.1f}% {:>8} {:>8}\n", passTable()[row].name, time,
                         total == 0 ? 0 : 100 * time / total, totals.runs, totals.changes);
  }
  out << (isJson ? R"(], "phases": [)" : fmt::format("\n{:<24} {:>10}\n", "phase (wall time)", "ms"));
  comma = Separator();
  for (const auto& [name, time] : phases) {
    if (isJson)
      out << comma << fmt::format(R"({{"phase": "{}", "ms": {:.3f}}})", name, milliseconds(time));
    else
      out << fmt::format("{:<24} {:>10.3f}\n", name, milliseconds(time));
  }
  return (out << (isJson ? "]}\n" : "")).str();
}

} // namespace miniopt
