#include "loading.h"

#include "support/parallel.h"

namespace miniopt {
namespace {

// Below this, starting threads takes longer than they save.
constexpr size_t SmallInputBytes = size_t{48} * 1024;

} // namespace

unsigned threadsFor(const Source& source, const Options& options) {
  if (options.threads != 0) return options.threads;
  return source.text().size() < SmallInputBytes && !options.report ? 1 : availableCores();
}

bool showDiagnostics(const Session& session, const Options& options) {
  Diagnostics shown;
  for (const Diagnostic& diagnostic : session.diagnostics().all())
    if (diagnostic.severity == Severity::Error) shown.add(diagnostic);
  if (!options.hidesWarnings) shown = session.diagnostics();
  fmt::print(stderr, "{}", shown.render(session.module().source(), options.colour));
  return !shown.hasErrors();
}

} // namespace miniopt
