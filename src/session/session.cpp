#include "session/session.h"

#include "analysis/verifier/verifier.h"
#include "dialect/pointees.h"
#include "ir/debug_info.h"
#include "pipeline/read_module.h"
#include "printer/printer.h"
#include "session/activity.h"
#include "session/one_trip.h"

namespace miniopt {

Session::Session(Source source, const SessionOptions& options)
    : options_(options), module_(std::make_unique<Module>(std::move(source))) {
  beginActivity("reading the input");
  readModule(*module_, options.parse, diagnostics_);
  if (diagnostics_.hasErrors() && !options.parse.strict) retryWithoutProgramSpace();
  if (diagnostics_.hasErrors()) return;

  const unsigned version = options.target.version.value_or(module_->dialect().version);
  if (options.parse.strict && version <= Dialect::LastTypedVersion)
    fitPointees(*module_, options.parse.threads, &diagnostics_);
  beginActivity("converting the input");
  markFunctions(*module_, options.marks, diagnostics_);
  retarget(*module_, options.target, diagnostics_);
}

/// Where the layout puts code in another address space, as AVR's does, some IR still takes functions to be in
/// 0.
void Session::retryWithoutProgramSpace() {
  if (module_->context().layout().programAddressSpace() == 0) return;
  ParseOptions options = options_.parse;
  options.ignoresProgramSpace = true;
  auto second = std::make_unique<Module>(module_->source().copy());
  Diagnostics found;
  readModule(*second, options, found);
  if (found.hasErrors()) return;
  found.warn(errorAt(
      NoOffset, "functions are used as if in address space 0, against the data layout, and are read so"));
  module_ = std::move(second);
  diagnostics_ = found;
}

Session Session::forPrinting(Source source, const SessionOptions& options) {
  if (!suitsOneTrip(source, options)) return {std::move(source), options};
  beginActivity("reading, optimizing or printing a function");
  auto module = std::make_unique<Module>(std::move(source));
  if (std::shared_ptr<OneTrip> trip = makeOneTrip(*module, options))
    return {std::move(module), trip, options};
  source = module->source().copy();
  module.reset();
  return {std::move(source), options};
}

Session Session::reload() const { return {module_->source().copy(), options_}; }

RunRecord Session::run(std::span<Observer* const> observers) {
  if (trip_) return trip_->record;
  beginActivity("going from one pass to the next");
  RunOptions options = options_.run;
  options.observers.insert(options.observers.end(), observers.begin(), observers.end());
  return runPipeline(*module_, options_.pipeline, options);
}

void Session::finish() {
  if (trip_) return;
  Module& module = *module_;
  const PassOptions& passes = options_.run.passes;
  beginActivity("converting the result for printing");
  const bool avoidsCasts = !Vocabulary(module, passes.subset).allows(Opcode::BitCast);
  fitPointees(module, passes.threads);
  if (avoidsCasts) replaceCastsWithIndexing(module);
  declareDebugIntrinsics(module);

  const bool isStillVerifiedInput = !module.isChanged && !module.dialect().typedPointers;
  if (isStillVerifiedInput) return;
  beginActivity("verifying the converted result");
  Diagnostics faults;
  verifyGlobals(module, faults);
  verifyFunctions(module.functions(), Scrutiny::Changed, passes.threads, faults);
  if (faults.hasErrors()) throw InvalidResult(faults.all()[0].message);
}

void Session::print(FunctionRef<void(std::string_view)> write) const {
  beginActivity("printing the result");
  printModule(*module_, options_.run.passes.threads, write, trip_ ? trip_->functions : PrintedFunctions());
}

} // namespace miniopt
