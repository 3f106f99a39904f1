#include "driver.h"

#include "analysis/verifier/verifier.h"
#include "command_line.h"
#include "crash.h"
#include "dialect/pointees.h"
#include "ir/debug_info.h"
#include "pipeline/bisect.h"
#include "pipeline/read_module.h"
#include "printer/printer.h"
#include "support/check.h"
#include "support/output_file.h"
#include "support/parallel.h"

namespace miniopt {
namespace {

// Below this, starting threads takes longer than they save.
constexpr size_t SmallInputBytes = size_t{48} * 1024;

class Driver {
public:
  explicit Driver(Options options) : options_(std::move(options)) {}

  ExitStatus run() {
    Source source = Source::read(options_.input);
    threads_ = options_.threads != 0                    ? options_.threads
               : source.text().size() < SmallInputBytes ? 1
                                                        : availableCores();
    options_.parse.threads = options_.run.passes.threads = threads_;
    endPhase("read");

    module_ = std::make_unique<Module>(std::move(source));
    Diagnostics diagnostics;
    load(*module_, diagnostics);
    fmt::print(stderr, "{}", diagnostics.render(module_->source(), options_.colour));
    if (diagnostics.hasErrors()) return BadInput;

    const RunRecord record = optimize();
    Diagnostics warnings;
    for (const Remark& remark : record.remarks)
      if (remark.kind == Remark::Kind::Warning) warnings.warn(remark.text);
    fmt::print(stderr, "{}", warnings.render(module_->source(), options_.colour));
    if (!options_.disableOutput) write();
    if (options_.statistics != TableFormat::None)
      fmt::print(stderr, "{}", formatStatistics(record, options_.statistics));
    if (options_.times != TableFormat::None)
      fmt::print(stderr, "{}", formatTimes(record, phases_, options_.times));
    return Done;
  }

private:
  void endPhase(std::string_view name) {
    const auto now = std::chrono::steady_clock::now();
    phases_.push_back({name, now - std::exchange(phaseStart_, now)});
  }

  void load(Module& module, Diagnostics& diagnostics) {
    readModule(module, options_.parse, diagnostics);
    if (diagnostics.hasErrors()) return;
    const bool judgesPointees =
        options_.target.version.value_or(module.dialect().version) <= Dialect::LastTypedVersion;
    if (options_.parse.strict && judgesPointees) fitPointees(module, threads_, &diagnostics);
    retarget(module, options_.target, diagnostics);
    endPhase("parse and verify");
  }

  RunRecord optimize() {
    RunOptions run = options_.run;
    Bisector bisector(options_.bisectLimit.value_or(-1));
    Dumper dumper(options_.dumps);
    if (options_.bisectLimit) run.observers.push_back(&bisector);
    if (options_.dumps.any()) run.observers.push_back(&dumper);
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
    Module again(Source(module_->source().name(), module_->source().text()));
    Diagnostics shownAlready;
    load(again, shownAlready);
    runPipeline(again, options_.pipeline, {.passes = options_.run.passes, .verifyEach = true});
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
      OutputFile output("-");
      output.write(*options.answer);
      output.commit();
      return Done;
    }
    // Never destroyed: the process is about to end, and freeing a large module takes time.
    static Driver* volatile driver = nullptr;
    driver = new Driver(std::move(options));
    return driver->run();
  } catch (const UsageError& error) {
    return fail(BadUsage, error.what());
  } catch (const FileError& error) {
    return fail(BadInput, error.what());
  } catch (const std::bad_alloc&) {
    return fail(BadInput, "out of memory");
  } catch (const std::exception& error) {
    return fail(OwnFault, error.what());
  }
}

} // namespace miniopt
