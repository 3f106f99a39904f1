// print<facts>: shows what the passes so far have learnt that the IR does not say.
//
//   Facts:
//     @count is only ever loaded and stored by name
//     @next reads @count
//     @next writes @count
#include "transforms/inspect/print_facts.h"

#include "ir/names.h"
#include "transforms/inspect/listing.h"

namespace miniopt {
namespace {

std::vector<std::string> namesIn(const GlobalSet& set, const Module& module) {
  std::vector<std::string> names;
  for (const Variable* variable : module.variables())
    if (set.mayHold(variable)) names.push_back(nameOf(variable));
  return names;
}

std::vector<std::string> hiddenVariablesOf(const Module& module) {
  std::vector<std::string> names;
  for (const Variable* variable : module.variables())
    if (module.context().facts().isHidden(*variable)) names.push_back(nameOf(variable));
  return names;
}

bool boundsResult(const Summary& summary) {
  return summary.leastResult != INT64_MIN || summary.greatestResult != INT64_MAX;
}

ListingData dataOfFacts(const Function& function) {
  const Summary& summary = factsOf(function).summary;
  ListingData data{{"analysis", "facts"}, {"function", nameOf(&function)}};
  data["reads"] = namesIn(summary.reads, function.module());
  data["writes"] = namesIn(summary.writes, function.module());
  data["may_read_elsewhere"] = mayRead(summary.elsewhere);
  data["may_write_elsewhere"] = mayWrite(summary.elsewhere);
  data["may_run_unknown_code"] = summary.mayRunUnknownCode;
  data["calls_itself"] = summary.callsItself;
  data["returns"] = nullptr;
  if (boundsResult(summary))
    data["returns"] = {{"least", summary.leastResult}, {"greatest", summary.greatestResult}};
  return data;
}

ListingData dataOfFacts(const Module& module) {
  ListingData data{{"analysis", "facts"}, {"function", nullptr}};
  data["whole_program"] = module.context().facts().isWholeProgram;
  data["closed"] = module.context().facts().isClosed;
  data["only_by_name"] = hiddenVariablesOf(module);
  return data;
}

} // namespace

std::string describeFacts(const Function& function) {
  const Summary& summary = factsOf(function).summary;
  std::string text;
  const auto say = [&](std::string_view fact) { text += fmt::format("  {} {}\n", nameOf(&function), fact); };
  const std::vector<std::string> read = namesIn(summary.reads, function.module());
  const std::vector<std::string> written = namesIn(summary.writes, function.module());
  if (!read.empty()) say("reads " + joinNames(read));
  if (!written.empty()) say("writes " + joinNames(written));
  if (summary.elsewhere == 0) say("touches no memory that it neither names nor is given");
  if (summary.elsewhere == effect::Reads) say("writes no memory that it neither names nor is given");
  if (!summary.mayRunUnknownCode) say("runs no unknown code of this module");
  if (summary.callsItself) say("calls itself");
  if (boundsResult(summary))
    say(fmt::format("returns {} to {}", summary.leastResult, summary.greatestResult));
  return text;
}

std::string describeFacts(const Module& module) {
  const Facts& facts = module.context().facts();
  std::string text;
  if (facts.isWholeProgram) text += "  only @main is called from outside, and only once\n";
  if (facts.isClosed) text += "  no function's address is taken, so the library cannot call back\n";
  for (const std::string& variable : hiddenVariablesOf(module))
    text += fmt::format("  {} is only ever loaded and stored by name\n", variable);
  return text;
}

void printFacts(Module& module, ModuleContext& context) {
  showListing(context, nullptr, "Facts:\n" + describeFacts(module), dataOfFacts(module));
  for (const Function* function : module.definitions())
    showListing(context, function, describeFacts(*function), dataOfFacts(*function));
}

} // namespace miniopt
