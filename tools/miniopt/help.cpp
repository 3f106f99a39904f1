#include "help.h"

#include "absent_options.h"
#include "pipeline/named_pipelines.h"
#include "pipeline/opt_passes.h"

namespace miniopt {
namespace {

std::string_view nameOf(Treatment treatment) {
  if (treatment == Treatment::Accepted) return "Accepted";
  return treatment == Treatment::Skipped ? "Skipped" : "Refused";
}

std::string describe(const OptPasses& row) {
  if (row.treatment == Treatment::Mapped) return fmt::format("Runs `{}`", row.detail);
  return fmt::format("{}: {}", nameOf(row.treatment), row.detail);
}

} // namespace

std::string listPasses(AddedPasses added) {
  std::string text = "Pipelines:\n";
  for (const NamedPipeline& named : namedPipelines())
    text += fmt::format("  {:<26}{}\n", named.name, named.summary);
  text += "\nPasses:\n";
  for (const PassInfo* pass : allPasses(added)) {
    text += fmt::format("  {:<25} {}", pass->name, pass->summary);
    if (!pass->aliases.empty()) text += fmt::format(" (also: {})", pass->aliases);
    if (!pass->parameters.empty()) text += fmt::format(" (parameters: {})", pass->parameters);
    text += '\n';
  }
  return text;
}

std::string listOptPasses() {
  std::string text = "| What happens | Passes |\n|---|---|\n";
  for (const OptPasses& row : optPassTable())
    text += fmt::format("| {} | `{}` |\n", describe(row), row.names);
  text += "\n| What happens | Options |\n|---|---|\n";
  for (const AbsentOptions& row : absentOptionTable())
    text += fmt::format("| {}: it {} | `{}` |\n", nameOf(row.treatment), row.purpose, row.names);
  return text;
}

} // namespace miniopt
