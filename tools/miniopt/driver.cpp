#include "driver.h"

#include "command_line.h"
#include "crash.h"
#include "file_claims.h"
#include "loading.h"
#include "pipeline/bisect.h"
#include "program_runner.h"
#include "proof_runner.h"
#include "report/graph_files.h"
#include "report/page.h"
#include "report/remarks_yaml.h"
#include "result_file.h"
#include "session/activity.h"
#include "session/blame.h"
#include "support/output_file.h"
#include "support/platform.h"
#include "support/process.h"

namespace miniopt {
namespace {

/// An internal error whose message says where its cause is.
struct TracedError : InternalError {
  using InternalError::InternalError;
};

class Driver {
public:
  explicit Driver(Options options)
      : options_(std::move(options)), claims_(options_), history_(options_.functions) {
    options_.run.passes.showsFunction = [this](const Function& function) {
      return options_.functions.admits(&function);
    };
  }

  int run() {
    beginActivity("reading the input");
    Source source = readInputs(options_.inputs, options_);
    threads_ = options_.parse.threads = options_.run.passes.threads = threadsFor(source, options_);
    endPhase("read");
    session_ = std::make_unique<Session>(onlyPrints() ? Session::forPrinting(std::move(source), options_)
                                                      : Session(std::move(source), options_));
    if (!showDiagnostics(*session_, options_)) refuseInput();
    endPhase("parse and verify");
    if (!options_.hidesWarnings) warnOfUnknownNames(options_.functions, session_->module());

    const Execution& execution = options_.execution;
    if (execution.theirs && (execution.proves || !definesMain(session_->module())))
      return ProofRunner(*session_, options_).compare();
    if (execution.proves) return optimizeAndProve();

    std::optional<ProgramRunner> runner;
    if (execution.isWanted()) runner.emplace(*session_, options_);
    if (execution.theirs) return runner->compare();

    const RunRecord record = optimize(runner ? runner->startChecking() : std::vector<Observer*>());
    explain(record.remarks);
    if (execution.checks) runner->finishChecking();
    if (!options_.disableOutput) write();
    showMeasurements(record);
    return execution.runs ? runner->run() : Done;
  }

private:
  /// Nothing but the passes and the printer will look at the bodies, and nobody at the phases.
  bool onlyPrints() const {
    const bool isWatched = options_.bisectLimit || options_.dumps.any() ||
                           options_.changes != ChangeStyle::None || options_.report ||
                           options_.times != TableFormat::None;
    return !isWatched && !options_.execution.isWanted() && !options_.execution.proves;
  }

  [[noreturn]] void refuseInput() const {
    const bool mayBeTwoVersions =
        options_.execution.proves && !options_.execution.theirs && options_.inputs.size() == 2;
    if (mayBeTwoVersions)
      fmt::print(stderr, "hint: the two files were linked; to judge one against the other, write '--prove "
                         "OLD --compare NEW'\n");
    refuse(*session_, false);
  }

  ExitStatus optimizeAndProve() {
    ProofRunner prover(*session_, options_);
    const RunRecord record = optimize(prover.startChecking());
    explain(record.remarks);
    const ExitStatus status = prover.finish();
    endPhase("prove");
    if (!options_.disableOutput && status != VersionsDiffer) write();
    showMeasurements(record);
    return status;
  }

  void showMeasurements(const RunRecord& record) const {
    if (options_.statistics != TableFormat::None)
      fmt::print(stderr, "{}", formatStatistics(record, options_.statistics));
    if (options_.times != TableFormat::None)
      fmt::print(stderr, "{}", formatTimes(record, phases_, options_.times));
  }

  void endPhase(std::string_view name) {
    const auto now = std::chrono::steady_clock::now();
    phases_.push_back({name, now - std::exchange(phaseStart_, now)});
  }

  /// For work that a broken pass may have spoiled. An internal error in it comes out with its cause.
  void tracingErrors(FunctionRef<void()> work) const {
    try {
      work();
    } catch (const std::logic_error& error) {
      const long limit = options_.bisectLimit.value_or(-1);
      throw TracedError(traceInternalError(error, *session_, limit < 0 ? SIZE_MAX : limit));
    }
  }

  RunRecord optimize(const std::vector<Observer*>& checkers) {
    std::vector<Observer*> observers;
    Bisector bisector(options_.bisectLimit.value_or(-1));
    Dumper dumper(options_.dumps, options_.functions);
    ChangePrinter changes(options_.changes, options_.functions, options_.colour);
    if (options_.bisectLimit) observers.push_back(&bisector);
    if (options_.dumps.any()) observers.push_back(&dumper);
    if (options_.changes != ChangeStyle::None) observers.push_back(&changes);
    if (options_.report) observers.push_back(&history_);
    observers.insert(observers.end(), checkers.begin(), checkers.end());

    RunRecord record;
    tracingErrors([&] {
      record = session_->run(observers);
      endPhase("passes");
      session_->finish();
      endPhase("verify output");
    });
    return record;
  }

  /// Writes the report, the remarks and the graphs.
  void explain(std::vector<Remark> remarks) {
    beginActivity("explaining the passes");
    const std::vector<GraphFile> graphs = nameGraphs(remarks, options_.functions, options_.graphs);
    for (const GraphFile& graph : graphs) claims_.claimOutput("the graph", graph.path);
    if (options_.report) {
      history_.finish(session_->module());
      writeFile(*options_.report, renderReport(history_, session_->module().source()));
      endPhase("report");
    }
    if (options_.remarksFile)
      writeFile(*options_.remarksFile,
                formatRemarksAsYaml(remarks, options_.remarks.written, options_.functions));
    if (options_.hidesWarnings)
      std::erase_if(remarks, [](const Remark& remark) { return remark.kind == Remark::Kind::Warning; });
    showRemarks(remarks, options_.remarks, options_.functions, session_->module().source(), options_.colour);
    writeGraphs(graphs, options_.graphs.folder);
  }

  void write() {
    tracingErrors([&] { writeResult(*session_, options_); });
    endPhase("print");
  }

  Options options_;
  FileClaims claims_;
  History history_;
  unsigned threads_ = 1;
  std::unique_ptr<Session> session_;
  std::vector<Phase> phases_;
  std::chrono::steady_clock::time_point phaseStart_ = std::chrono::steady_clock::now();
};

} // namespace

int runMiniopt(int argc, char** argv, AddedPasses added) {
  claimProcess();
  ResultFile result;
  const auto fail = [&](ExitStatus status, std::string_view kind, const char* message) {
    std::fprintf(stderr, "miniopt: %serror: %s\n", kind == "internal" ? "internal " : "", message);
    result.writeFailure(status, {kind, message});
    return status;
  };
  try {
    reportCrashes();
    removeUnfinishedOutputOnSignals();
    dropUnwritableMessages();
    result.suspect(findResultPath({argv, argv + argc}));
    Options options = parseCommandLine({argv, argv + argc}, added);
    const std::optional<std::string> resultPath = options.execution.result;
    result.suspect(resultPath);
    fmt::print(stderr, "{}", options.preamble);
    if (options.answer) {
      writeFile("-", *options.answer);
      return Done;
    }
    // Never destroyed: the process is about to end, and freeing a large module takes time.
    static Driver* volatile driver = nullptr;
    driver = new Driver(std::move(options));
    result.claim(resultPath);
    return driver->run();
  } catch (const UsageError& error) {
    return fail(BadUsage, "usage", error.what());
  } catch (const CheckFailure& failure) {
    std::fprintf(stderr, "miniopt: check failed: %s", failure.what());
    return OwnFault;
  } catch (const PluginFailure& failure) {
    return fail(OwnFault, "plugin", failure.what());
  } catch (const RefusedInput& refusal) {
    if (!refusal.isShown) std::fprintf(stderr, "miniopt: error: %s\n", refusal.what());
    result.writeFailure(BadInput, refusal.failure);
    return BadInput;
  } catch (const FileError& error) {
    return fail(BadInput, "file", error.what());
  } catch (const std::bad_alloc&) {
    return fail(BadInput, "memory", "out of memory");
  } catch (const TracedError& error) {
    return fail(OwnFault, "internal", error.what());
  } catch (const std::exception& error) {
    return fail(OwnFault, "internal", describeInternalError(error).c_str());
  }
}

} // namespace miniopt
