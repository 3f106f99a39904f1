#include "help.h"

#include "pipeline/named_pipelines.h"
#include "pipeline/pass_table.h"

namespace miniopt {

std::string listPasses() {
  std::string text = "Pipelines:\n";
  for (const NamedPipeline& named : namedPipelines())
    text += fmt::format("  {:<26}{}\n", named.name, named.summary);
  text += "\nPasses:\n";
  for (const PassInfo& pass : passTable()) {
    text += fmt::format("  {:<26}{}", pass.name, pass.summary);
    if (!pass.aliases.empty()) text += fmt::format(" (also: {})", pass.aliases);
    if (!pass.parameters.empty()) text += fmt::format(" (parameters: {})", pass.parameters);
    text += '\n';
  }
  return text;
}

} // namespace miniopt
