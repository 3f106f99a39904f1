// The one way through miniopt, for every front end: load, run, finish, print.
#pragma once

#include "dialect/retarget.h"
#include "parser/parser.h"
#include "pipeline/function_marks.h"
#include "pipeline/runner.h"

namespace miniopt {

struct SessionOptions {
  ParseOptions parse;
  Target target;
  FunctionMarks marks;
  Pipeline pipeline;
  RunOptions run;
};

struct OneTrip;

/// An InternalError from any step can be given to `traceInternalError`, which finds the pass that caused it.
class Session {
public:
  /// Parses, verifies, and converts to the dialect asked for. The files of a source from `Source::join` are
  /// linked. The options must outlive the session.
  Session(Source source, const SessionOptions& options);
  /// For a front end that will only run the pipeline, with no observer, and print the result. The work may
  /// then be done here already, a function at a time, and `module()` shows no bodies.
  static Session forPrinting(Source source, const SessionOptions& options);
  /// Another session, at the start of the same input.
  Session reload() const;

  /// Those of loading. After an error, only the module's source may be used.
  const Diagnostics& diagnostics() const { return diagnostics_; }
  Module& module() const { return *module_; }

  /// Runs the pipeline, with these observers besides those of the options. Throws PassFailure.
  RunRecord run(std::span<Observer* const> observers = {});
  /// Puts back what the dialect needs and the passes ignore, and verifies the whole. Throws InvalidResult.
  void finish();
  /// After `finish`. The text comes in pieces.
  void print(FunctionRef<void(std::string_view)> write) const;

  const SessionOptions& options() const { return options_; }

private:
  Session(std::unique_ptr<Module> module, std::shared_ptr<OneTrip> trip, const SessionOptions& options)
      : options_(options), module_(std::move(module)), trip_(std::move(trip)) {}

  void retryWithoutProgramSpace();

  const SessionOptions& options_;
  std::unique_ptr<Module> module_;
  std::shared_ptr<OneTrip> trip_; ///< Null unless the work is done.
  Diagnostics diagnostics_;
};

} // namespace miniopt
