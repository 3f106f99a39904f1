#include "loading.h"

#include "crash.h"
#include "dialect/pointees.h"
#include "pipeline/read_module.h"
#include "support/parallel.h"

namespace miniopt {
namespace {

// Below this, starting threads takes longer than they save.
constexpr size_t SmallInputBytes = size_t{48} * 1024;

/// Where the layout puts code in another address space, as AVR's does, some IR still takes functions to be in
/// 0.
void retryWithoutProgramSpace(std::unique_ptr<Module>& module, ParseOptions options,
                              Diagnostics& diagnostics) {
  if (module->context().layout().programAddressSpace() == 0) return;
  options.ignoresProgramSpace = true;
  auto second = std::make_unique<Module>(Source(module->source().name(), module->source().text()));
  Diagnostics found;
  readModule(*second, options, found);
  if (found.hasErrors()) return;
  found.warn(errorAt(
      NoOffset, "functions are used as if in address space 0, against the data layout, and are read so"));
  module = std::move(second);
  diagnostics = found;
}

std::unique_ptr<Module> load(Source source, const Options& options, Diagnostics& diagnostics) {
  beginActivity("reading the input");
  auto module = std::make_unique<Module>(std::move(source));
  readModule(*module, options.parse, diagnostics);
  if (diagnostics.hasErrors() && !options.parse.strict)
    retryWithoutProgramSpace(module, options.parse, diagnostics);
  if (diagnostics.hasErrors()) return module;
  const bool judgesPointees =
      options.target.version.value_or(module->dialect().version) <= Dialect::LastTypedVersion;
  if (options.parse.strict && judgesPointees) fitPointees(*module, options.parse.threads, &diagnostics);
  beginActivity("converting the input");
  retarget(*module, options.target, diagnostics);
  return module;
}

Diagnostics errorsAmong(const Diagnostics& diagnostics) {
  Diagnostics errors;
  for (const Diagnostic& diagnostic : diagnostics.all())
    if (diagnostic.severity == Severity::Error) errors.add(diagnostic);
  return errors;
}

} // namespace

unsigned threadsFor(const Source& source, const Options& options) {
  if (options.threads != 0) return options.threads;
  return source.text().size() < SmallInputBytes && !options.report ? 1 : availableCores();
}

std::unique_ptr<Module> loadModule(Source source, const Options& options) {
  Diagnostics diagnostics;
  std::unique_ptr<Module> module = load(std::move(source), options, diagnostics);
  if (options.hidesWarnings) diagnostics = errorsAmong(diagnostics);
  fmt::print(stderr, "{}", diagnostics.render(module->source(), options.colour));
  return diagnostics.hasErrors() ? nullptr : std::move(module);
}

std::unique_ptr<Module> loadAgain(const Module& module, const Options& options) {
  Diagnostics shownAlready;
  return load(Source(module.source().name(), module.source().text()), options, shownAlready);
}

} // namespace miniopt
