// The tables of -stats and -time-passes.
#pragma once

#include "pipeline/runner.h"

namespace miniopt {

enum class TableFormat : uint8_t { None, Text, Json };

/// A part of the whole run, such as parsing, with its wall time.
struct Phase {
  std::string_view name;
  std::chrono::nanoseconds time;
};

std::string formatStatistics(const RunRecord& record, TableFormat format);
std::string formatTimes(const RunRecord& record, std::span<const Phase> phases, TableFormat format);

} // namespace miniopt
