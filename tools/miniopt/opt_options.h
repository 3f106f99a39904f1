// The options that miniopt has because scripts give them to opt.
#pragma once

#include "command_line.h"
#include "pipeline/tuning.h"

namespace CLI {
class App;
}

namespace miniopt {

class OptOptions {
public:
  /// Both must outlive this.
  OptOptions(CLI::App& app, Options& options) : app_(app), options_(options) {}

  void addTargetOptions();
  void addTuningOptions();
  void addWatchingOptions();
  void addRemarkOptions();

  /// Once the pipeline has been read. Throws UsageError and FileError.
  void finish();

private:
  void finishTarget();
  void finishTuning();
  void finishExplaining();
  void printAnalyses();

  CLI::App& app_;
  Options& options_;
  Tuning tuning_;
  std::vector<std::string> publicNames_;
  std::optional<std::string> publicNamesFile_;
  std::optional<std::string> remarkFilter_;
  std::string debugLevel_;
  bool analyzes_ = false;
  bool printsPipeline_ = false;
  bool printsOptPasses_ = false;
};

/// Whether the program was started through a link named `opt`, or `opt-14` or the like.
bool isCalledOpt(std::string_view programPath);

} // namespace miniopt
