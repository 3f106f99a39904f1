#include "driver.h"

#include "analysis/verifier/verifier.h"
#include "command_line.h"
#include "crash.h"
#include "dialect/pointees.h"
#include "ir/debug_info.h"
#include "loading.h"
#include "pipeline/bisect.h"
#include "pipeline/read_module.h"
#include "printer/printer.h"
#include "program_runner.h"
#include "report/graph_files.h"
#include "report/page.h"
#include "support/check.h"
#include "support/output_file.h"
#include "support/parallel.h"

namespace miniopt {
namespace {

class Driver {
public:
  explicit Driver(Options options) : options_(std::move(options)) {}

  int run() {
    Source source = Source::read(options_.input);
    threads_ = options_.parse.threads = options_.run.passes.threads = threadsFor(source, options_);
    endPhase("read");
    module_ = loadModule(std::move(source), options_);
    if (!module_) return BadInput;
    endPhase("parse and verify");
    warnOfUnknownNames(options_.functions, *module_);

    std::optional<ProgramRunner> runner;
    if (options_.execution.isWanted()) runner.emplace(*module_, options_);
    if (options_.execution.theirs) return runner->compare();

    const RunRecord record = optimizeWatched(runner ? runner->startChecking() : nullptr);
    showRemarks(record.remarks, options_.remarks, options_.functions, module_->source(), options_.colour);
    writeGraphs(record.remarks, options_.functions, options_.graphFolder);
    if (options_.execution.checks) runner->finishChecking();
    if (!options_.disableOutput) write();
    if (options_.statistics != TableFormat::None)
      fmt::print(stderr, "{}", formatStatistics(record, options_.statistics));
    if (options_.times != TableFormat::None)
      fmt::print(stderr, "{}", formatTimes(record, phases_, options_.times));
    return options_.execution.runs ? runner->run() : Done;
  }

private:
  void endPhase(std::string_view name) {
    const auto now = std::chrono::steady_clock::now();
    phases_.push_back({name, now - std::exchange(phaseStart_, now)});
  }

  RunRecord optimizeWatched(Observer* checker) {
    RunOptions run = options_.run;
    Bisector bisector(options_.bisectLimit.value_or(-1));
    Dumper dumper(options_.dumps, options_.functions);
    ChangePrinter changes(options_.changes, options_.functions, options_.colour);
    History history(options_.functions);
    if (options_.bisectLimit) run.observers.push_back(&bisector);
    if (options_.dumps.any()) run.observers.push_back(&dumper);
    if (options_.changes != ChangeStyle::None) run.observers.push_back(&changes);
    if (options_.report) run.observers.push_back(&history);
    if (checker) run.observers.push_back(checker);
    run.passes.showsFunction = [&](const Function& function) { return options_.functions.admits(&function); };

    RunRecord record = optimize(run);
    if (options_.report) {
      history.start(*module_); // In case there was no step.
      writeFile(*options_.report, renderReport(history, module_->source(), threads_));
      endPhase("report");
    }
    return record;
  }

  RunRecord optimize(const RunOptions& run) {
    try {
      RunRecord record = runPipeline(*module_, options_.pipeline, run);
      endPhase("passes");
      const bool avoidsCasts = !Vocabulary(*module_, options_.run.passes.labSubset).allows(Opcode::BitCast);
      fitPointees(*module_, threads_);
      if (avoidsCasts) replaceCastsWithIndexing(*module_);
      declareDebugIntrinsics(*module_);
      verifyResult();
      endPhase("verify output");
      return record;
    } catch (const InvalidResult&) {
      findGuiltyPass();
      throw;
    }
  }

  void verifyResult() const {
    // Otherwise it is still the input, which has been verified.
    if (!module_->isChanged && !module_->dialect().typedPointers) return;
    Diagnostics faults;
    verifyGlobals(*module_, faults);
    verifyFunctions(module_->functions(), Scrutiny::Changed, threads_, faults);
    if (faults.hasErrors()) throw InvalidResult(faults.all()[0].message);
  }

  /// Starts over and verifies after every step, which throws at the first that breaks the IR.
  void findGuiltyPass() {
    runPipeline(*loadAgain(*module_, options_), options_.pipeline,
                {.passes = options_.run.passes, .verifyEach = true});
  }

  void write() {
    OutputFile output(options_.output);
    printModule(*module_, threads_, [&](std::string_view text) { output.write(text); });
    output.commit();
    endPhase("print");
  }

  Options options_;
  unsigned threads_ = 1;
  std::unique_ptr<Module> module_;
  std::vector<Phase> phases_;
  std::chrono::steady_clock::time_point phaseStart_ = std::chrono::steady_clock::now();
};

ExitStatus fail(ExitStatus status, const char* message) {
  std::fprintf(stderr, "miniopt: %serror: %s\n", status == OwnFault ? "internal " : "", message);
  return status;
}

} // namespace

int runMiniopt(int argc, char** argv) {
  reportCrashes();
  try {
    Options options = parseCommandLine({argv + 1, argv + argc});
    if (options.answer) {
      writeFile("-", *options.answer);
      return Done;
    }
    // Never destroyed: the process is about to end, and freeing a large module takes time.
    static Driver* volatile driver = nullptr;
    driver = new Driver(std::move(options));
    return driver->run();
  } catch (const UsageError& error) {
    return fail(BadUsage, error.what());
  } catch (const CheckFailure& failure) {
    std::fprintf(stderr, "miniopt: check failed: %s", failure.what());
    return OwnFault;
  } catch (const FileError& error) {
    return fail(BadInput, error.what());
  } catch (const std::bad_alloc&) {
    return fail(BadInput, "out of memory");
  } catch (const std::exception& error) {
    return fail(OwnFault, error.what());
  }
}

} // namespace miniopt
