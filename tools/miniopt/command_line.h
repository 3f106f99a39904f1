#pragma once

#include "dialect/retarget.h"
#include "parser/parser.h"
#include "pipeline/runner.h"
#include "report/dumps.h"
#include "report/measurements.h"

namespace miniopt {

struct Options {
  /// Set by --help and the like: print this and do nothing else.
  std::optional<std::string> answer;

  std::string input = "-";
  std::string output = "-";
  bool disableOutput = false;
  bool colour = false;
  unsigned threads = 0; ///< 0 leaves the choice to miniopt.

  ParseOptions parse;
  Target target;
  Pipeline pipeline;
  RunOptions run;
  DumpOptions dumps;
  std::optional<long> bisectLimit;
  TableFormat statistics = TableFormat::None;
  TableFormat times = TableFormat::None;
};

/// Throws UsageError.
Options parseCommandLine(std::span<char* const> arguments);

} // namespace miniopt
