#pragma once

#include "interp/weights.h"
#include "report/changes.h"
#include "report/dumps.h"
#include "report/graph_files.h"
#include "report/measurements.h"
#include "report/remarks.h"
#include "session/bitcode.h"
#include "session/session.h"

namespace miniopt {

/// What --run, --check, --compare and --prove ask for.
struct Execution {
  bool runs = false;
  bool checks = false;
  std::optional<std::string> theirs;
  /// Linked into the compared file. They are among the files of the input as well.
  std::vector<std::string> runtime;
  /// The program runs once on each of these.
  std::vector<std::string> inputs = {"-"};
  bool traces = false;
  bool debugs = false;
  Weights weights;
  std::optional<std::string> result;
  TableFormat profile = TableFormat::None;
  RunSettings settings;
  bool proves = false;
  double proofSeconds = 10;
  unsigned proofMegabytes = 2048;

  /// Whether `main` is to run, if there is one.
  bool isWanted() const { return !proves && (runs || checks || theirs); }
};

struct Options : SessionOptions {
  /// Set by --help and the like: print this and do nothing else.
  std::optional<std::string> answer;

  /// For standard error, before any work: warnings about the command line, and what -debug-pass lists.
  std::string preamble;
  /// The files that options were read from.
  std::vector<std::string> listFiles;

  std::vector<std::string> inputs = {"-"};
  std::string output = "-";
  std::vector<std::string> plugins;
  std::vector<const PassInfo*> addedPasses;
  bool emitsBitcode = false;
  BitcodeTools bitcodeTools;
  bool disableOutput = false;
  bool colour = false;
  bool showsProgress = false;
  bool hidesWarnings = false;
  unsigned threads = 0; ///< 0 leaves the choice to miniopt.

  DumpOptions dumps;
  std::optional<long> bisectLimit;
  TableFormat statistics = TableFormat::None;
  TableFormat times = TableFormat::None;
  FunctionFilter functions;
  ChangeStyle changes = ChangeStyle::None;
  RemarkChoice remarks;
  std::optional<std::string> remarksFile;
  GraphNaming graphs;
  std::optional<std::string> report;
  Execution execution;
};

/// The first argument is the name of the program. Throws UsageError, or FileError for a file of options.
Options parseCommandLine(std::span<char* const> arguments, AddedPasses added);
/// What --result names, even if the command line is wrong.
std::optional<std::string> findResultPath(std::span<char* const> arguments);

} // namespace miniopt
