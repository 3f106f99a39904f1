#include "report/measurements.h"

#include "report/json.h"
#include "support/text_buffer.h"

namespace miniopt {
namespace {

/// To a microsecond.
double milliseconds(std::chrono::nanoseconds time) {
  return std::chrono::duration<double, std::milli>(std::chrono::round<std::chrono::microseconds>(time))
      .count();
}

/// The rows of the passes that have run, slowest first.
std::vector<size_t> rowsByTime(const RunRecord& record) {
  std::vector<size_t> rows;
  for (size_t row = 0; row < record.totals.size(); ++row)
    if (record.totals[row].runs != 0) rows.push_back(row);
  std::ranges::stable_sort(rows, std::greater(), [&](size_t row) { return record.totals[row].time; });
  return rows;
}

std::string timesAsJson(const RunRecord& record, std::span<const Phase> phases) {
  Json times = {{"passes", Json::array()}, {"phases", Json::array()}};
  for (const size_t row : rowsByTime(record)) {
    const PassTotals& totals = record.totals[row];
    times["passes"].push_back({{"pass", totals.pass->name},
                               {"ms", milliseconds(totals.time)},
                               {"runs", totals.runs},
                               {"changed", totals.changes}});
  }
  for (const auto& [name, time] : phases)
    times["phases"].push_back({{"phase", name}, {"ms", milliseconds(time)}});
  return toLine(times);
}

std::string timesAsTable(const RunRecord& record, std::span<const Phase> phases) {
  double total = 0;
  for (const PassTotals& totals : record.totals) total += milliseconds(totals.time);

  TextBuffer out;
  out << fmt::format("{:<24} {:>10} {:>7} {:>8} {:>8}\n", "pass (all threads)", "ms", "share", "runs",
                     "changed");
  for (const size_t row : rowsByTime(record)) {
    const PassTotals& totals = record.totals[row];
    const double time = milliseconds(totals.time);
    const double share = total == 0 ? 0 : 100 * time / total;
    out << fmt::format("{:<24} {:>10.3f} {:>6.1f}% {:>8} {:>8}\n", totals.pass->name, time, share,
                       totals.runs, totals.changes);
  }
  out << fmt::format("\n{:<24} {:>10}\n", "phase (wall time)", "ms");
  for (const auto& [name, time] : phases) out << fmt::format("{:<24} {:>10.3f}\n", name, milliseconds(time));
  return out.str();
}

} // namespace

std::string formatStatistics(const RunRecord& record, TableFormat format) {
  Json rows = Json::array();
  std::string table = fmt::format("{:<24} {:>9}  {}\n", "pass", "count", "what");
  for (const PassTotals& totals : record.totals) {
    const std::string_view pass = totals.pass->name;
    for (const auto& [what, count] : totals.counters) {
      rows.push_back({{"pass", pass}, {"what", what}, {"count", count}});
      table += fmt::format("{:<24} {:>9}  {}\n", pass, count, what);
    }
  }
  return format == TableFormat::Json ? toLine({{"statistics", rows}}) : table;
}

std::string formatTimes(const RunRecord& record, std::span<const Phase> phases, TableFormat format) {
  return format == TableFormat::Json ? timesAsJson(record, phases) : timesAsTable(record, phases);
}

} // namespace miniopt
