// The calls that run a module, or judge one against another.
#include "api/call.h"
#include "api/host.h"
#include "interp/check.h"
#include "interp/program_input.h"
#include "printer/printer.h"
#include "prove/pairing.h"
#include "prove/solving.h"
#include "report/outcomes.h"
#include "report/verdicts.h"

using namespace miniopt;
using namespace miniopt::api;

namespace {

void requireRunnable(const Module& module) {
  if (!definesMain(module)) throw misuse("cannot run '{}': it does not define @main", module.source().name());
}

Record comparisonRecord(std::string_view verdict, std::string rendered, std::string json) {
  return {{"kind", "comparison"},
          {"verdict", std::string(verdict)},
          {"rendered", std::move(rendered)},
          {"json", std::move(json)}};
}

Record compareRuns(const Module& original, const Module& changed, const Settings& settings,
                   std::string_view bytes) {
  requireRunnable(changed);
  ProgramInput input = ProgramInput::of(bytes);
  const Referee referee(original, settings.running, input, settings.colour);
  const InputResult result =
      InputResult::of("-", referee.expected(), referee.judge(changed, "the new version"));
  return comparisonRecord(nameOf(*result.verdict), formatComparison(result),
                          formatResult({&result, 1}, &original, changed));
}

Record compareFunctions(const Module& original, const Module& changed, const Settings& settings) {
  using Kind = prove::Verdict::Kind;
  std::vector<prove::Finding> findings =
      prove::pairByName(original, changed, {.isChosen = [](const Function&) { return true; }});
  prove::Limits limits = settings.proving;
  limits.usesSolver = settings.proves && prove::hasSolver();
  VerdictTally tally;
  std::string rendered;
  prove::decideAll(findings, limits, [&](const prove::Finding& finding) {
    rendered += formatFinding(finding);
    tally.add(finding);
  });
  if (tally.total() == 0) throw misuse("the two modules have no function to compare");
  const std::string_view verdict = tally.conclusion(settings.proves ? Kind::Proved : Kind::Tested);
  return comparisonRecord(verdict, std::move(rendered), tally.toJson(verdict, &original, &changed, {}));
}

/// A module that has changed is read again, so that messages can show its lines.
class Version {
public:
  Version(Host& host, const char* label) : module_(&host.finished().module()) {
    if (!module_->isChanged) return;
    const Session& copy = copy_.emplace(Source(label, toText(*module_)), host.settings);
    if (copy.diagnostics().hasErrors())
      throw Misuse(renderErrors(copy.diagnostics(), copy.module().source(), host.settings.colour));
    module_ = &copy.module();
  }

  Module& module() const { return *module_; }

private:
  Module* module_;
  std::optional<Session> copy_;
};

} // namespace

bool miniopt_interpret(miniopt_session* session, const char* input, size_t size) {
  return attempt(session, [&] {
    Host& host = session->host();
    host.records.clear();
    // What was built from nothing has no lines, so a fault is shown in those that it prints as.
    std::optional<Version> printed;
    const Module& own = host.finished().module();
    const Module& module = own.source().text().empty() ? printed.emplace(host, "<module>").module() : own;
    requireRunnable(module);
    ProgramInput bytes = ProgramInput::of(bytesArgument(input, size));
    const InputResult result{.input = "-", .changed = interpret(module, host.settings.running, bytes)};
    const Outcome& outcome = result.outcome();
    const bool hasExited = outcome.ending == Ending::Exit;
    host.records = {
        {{"kind", "run"},
         {"ending", std::string(nameOf(outcome.ending))},
         {"status", std::to_string(outcome.status)},
         {"output", outcome.output},
         {"instructions", std::to_string(outcome.profile.total)},
         {"rendered", hasExited ? "" : outcome.report.render(module.source(), host.settings.colour)},
         {"json", formatResult({&result, 1}, nullptr, module)}}};
  });
}

bool miniopt_compare(miniopt_session* session, miniopt_session* changed, const char* input, size_t size) {
  return attempt(session, [&] {
    Host& host = session->host();
    host.records.clear();
    if (!changed) throw misuse("the other session is NULL");
    const Turn turn(*changed);
    if (!turn.isGranted() && changed != session) throw misuse("the other session is busy");
    if (changed->error) throw misuse("the other session has an error: {}", *changed->error);

    const Version before(host, "<original>");
    const Version after(changed->host(), "<changed>");
    if (definesMain(before.module()) && !host.settings.proves)
      host.records = {
          compareRuns(before.module(), after.module(), host.settings, bytesArgument(input, size))};
    else
      host.records = {compareFunctions(before.module(), after.module(), host.settings)};
  });
}
