#include "report/function_filter.h"

#include "ir/names.h"
#include "support/diagnostic.h"
#include "support/text.h"

namespace miniopt {

bool FunctionFilter::admits(const Function* function) const {
  return !isNarrowed() || !function || admitsSpelled(nameOf(function));
}

bool FunctionFilter::admitsSpelled(std::string_view spelled) const {
  return !isNarrowed() || spelled.empty() || std::ranges::any_of(names, [&](const std::string& name) {
    return spelled == name || spelled.substr(1) == name || spelled == spellName('@', name);
  });
}

void warnOfUnknownNames(const FunctionFilter& filter, const Module& module) {
  for (const std::string& name : filter.names) {
    const FunctionFilter single{{name}};
    const std::vector<Function*> functions = module.definitions();
    if (std::ranges::any_of(functions, [&](const Function* function) { return single.admits(function); }))
      continue;
    NearestName nearest(name);
    for (const Function* function : functions) nearest.consider(function->name());
    Diagnostic warning = errorAt(NoOffset, "-filter-print-funcs names '{}', which is not defined", name)
                             .suggest("", nearest.best());
    warning.severity = Severity::Warning;
    fmt::print(stderr, "{}", warning.render(module.source(), false));
  }
}

} // namespace miniopt
