// Where no pass looks at two functions, one task reads, verifies, optimizes and prints a body, and frees it.
// The next body then gets memory that is still in the cache, and the whole module never exists at once.
//
// This is only a short cut. At anything unusual, such as a warning, an error or a `blockaddress`, it gives
// up, and the usual way starts afresh. So it reports nothing itself, and the result is the same bytes either
// way.
#include "session/one_trip.h"

#include "analysis/verifier/rules.h"
#include "parser/body_stream.h"
#include "pipeline/around_passes.h"

namespace miniopt {
namespace {

struct Unusual : std::exception {};

void require(bool isUsual) {
  if (!isUsual) throw Unusual();
}

void requireNoFaults(FunctionRef<void(Diagnostics&)> check) {
  Diagnostics faults;
  check(faults);
  require(faults.all().empty());
}

/// Returns whether the passes changed it.
bool optimize(Function& function, const BodyPreparer& preparer, FunctionRef<bool()> runPasses) {
  requireNoFaults([&](Diagnostics& faults) { verifyFunction(function, Scrutiny::Parsed, faults); });
  requireNoFaults([&](Diagnostics& faults) { checkBodyRules(function, faults); });
  require(preparer.prepare(function));
  const bool changed = runPasses();
  const uint64_t edits = function.changes().edits();
  repairFunction(function);
  // Whether an unchanged function is repaired depends on the others.
  require(changed || function.changes().edits() == edits);
  if (changed)
    requireNoFaults([&](Diagnostics& faults) { verifyFunction(function, Scrutiny::Changed, faults); });
  return changed;
}

void travel(Module& module, const SessionOptions& options, OneTrip& trip) {
  BodyStream bodies(module, options.parse);
  require(bodies.isPlain());
  requireNoFaults([&](Diagnostics& faults) { verifyGlobals(module, faults); });
  requireNoFaults([&](Diagnostics& faults) { markFunctions(module, options.marks, faults); });
  const BodyPreparer preparer(module, options.pipeline);
  require(preparer.isPossible());
  prepareModule(module, options.pipeline, options.run.passes);

  trip.printers = std::vector<EarlyPrinter>(options.run.passes.threads);
  trip.functions.resize(module.globalIdLimit());
  std::atomic<bool> isChanged = false;
  const auto visit = [&](Function& function, unsigned worker, FunctionRef<bool()> runPasses) {
    require(bodies.read(function, worker));
    if (optimize(function, preparer, runPasses)) isChanged = true;
    trip.functions[function.id()] = trip.printers[worker].print(function);
    function.releaseBody();
  };
  trip.record = runFunctionByFunction(module, options.pipeline, options.run, bodies.largestFirst(), visit);
  module.isChanged = isChanged;
  if (isChanged) requireNoFaults([&](Diagnostics& faults) { verifyGlobals(module, faults); });
}

} // namespace

bool suitsOneTrip(const Source& source, const SessionOptions& options) {
  const bool keepsDialect = !options.target.version && !options.target.typedPointers;
  // The subset takes in what any body of the input uses.
  const bool needsAllBodies = options.parse.strict || options.run.passes.subset || !keepsDialect;
  return source.files().size() == 1 && !needsAllBodies && allowsOneFunctionAtATime(options.pipeline);
}

std::unique_ptr<OneTrip> makeOneTrip(Module& module, const SessionOptions& options) {
  auto trip = std::make_unique<OneTrip>();
  try {
    travel(module, options, *trip);
  } catch (const Unusual&) {
    return nullptr;
  } catch (const PassFailure&) {
    return nullptr;
  }
  return trip;
}

} // namespace miniopt
