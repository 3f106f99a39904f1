// print<facts>: shows what the passes so far have learnt that the IR does not say.
//
//   Facts:
//     @count is only ever loaded and stored by name
//     @next reads @count
//     @next writes @count
#include "transforms/inspect/print_facts.h"

#include "ir/names.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

std::string namesIn(const GlobalSet& set, const Module& module) {
  std::string names;
  for (const Variable* variable : module.variables()) {
    if (!set.mayHold(variable)) continue;
    if (!names.empty()) names += ", ";
    names += nameOf(variable);
  }
  return names;
}

} // namespace

std::string describeFacts(const Function& function) {
  const Summary& summary = factsOf(function).summary;
  std::string text;
  const auto say = [&](std::string_view fact) { text += fmt::format("  {} {}\n", nameOf(&function), fact); };
  const std::string read = namesIn(summary.reads, function.module());
  const std::string written = namesIn(summary.writes, function.module());
  if (!read.empty()) say("reads " + read);
  if (!written.empty()) say("writes " + written);
  if (summary.elsewhere == 0) say("touches no memory that it neither names nor is given");
  if (summary.elsewhere == effect::Reads) say("writes no memory that it neither names nor is given");
  if (!summary.mayRunUnknownCode) say("runs no unknown code of this module");
  if (summary.callsItself) say("calls itself");
  if (summary.leastResult != INT64_MIN || summary.greatestResult != INT64_MAX)
    say(fmt::format("returns {} to {}", summary.leastResult, summary.greatestResult));
  return text;
}

std::string describeFacts(const Module& module) {
  const Facts& facts = module.context().facts();
  std::string text;
  if (facts.isWholeProgram) text += "  only @main is called from outside, and only once\n";
  if (facts.isClosed) text += "  no function's address is taken, so the library cannot call back\n";
  for (const Variable* variable : module.variables()) {
    if (facts.isHidden(*variable))
      text += fmt::format("  {} is only ever loaded and stored by name\n", nameOf(variable));
  }
  return text;
}

void printFacts(Module& module, ModuleContext& context) {
  context.show(Remark::Kind::Listing, nullptr, "Facts:\n" + describeFacts(module));
  for (const Function* function : module.definitions())
    context.show(Remark::Kind::Listing, function, describeFacts(*function));
}

} // namespace miniopt
