#pragma once

#include "ir/module.h"
#include "report/tables.h"

namespace miniopt {

/// The text of a function or of the global variables, as the report shows it.
struct Snapshot {
  struct Line {
    int text;
    int place;
    bool operator==(const Line&) const = default;
  };

  std::vector<Line> lines;
  /// For each of `listedValues`, the index of its line.
  std::vector<int> linesOfValues;
};

/// `function` is null for the variables.
Snapshot makeSnapshot(const Module& module, const Function* function, HistoryTables& tables);
/// The function, its arguments, and its blocks with their instructions. Or else the variables and aliases.
std::vector<const Value*> listedValues(const Module& module, const Function* function);

} // namespace miniopt
