#include "prove/step_prover.h"

#include "ir/facts.h"
#include "ir/names.h"
#include "pipeline/read_module.h"
#include "printer/excerpt.h"

namespace miniopt::prove {
namespace {

// Enough that threads seldom wait for the slowest step of a batch, and little to hold in memory.
constexpr size_t StepsPerThread = 32;
constexpr size_t MostWaitingBytes = size_t{32} << 20;

} // namespace

StepProver::Copy StepProver::copyFor(const Step& step) {
  std::vector<const Global*> globals;
  if (step.function)
    globals = globalsReachedFrom(*step.function);
  else
    step.module.forEachGlobal([&](const Global* global) { globals.push_back(global); });
  return {.function = step.function,
          .text = printExcerpt(step.module, globals),
          .hasHiddenFacts =
              step.module.context().facts().isClosed || std::ranges::any_of(globals, isHiddenVariable)};
}

void StepProver::parse(Copy& copy, const Step& step) {
  if (copy.module) return;
  copy.module = std::make_shared<Module>(Source("<copy>", copy.text));
  Diagnostics diagnostics;
  readModule(*copy.module, {}, diagnostics);
  const auto error = std::ranges::find(diagnostics.all(), Severity::Error, &Diagnostic::severity);
  if (error != diagnostics.all().end()) copy.error = error->message;
  // Some IR means different things to different versions, and the copy may not show its own.
  copy.module->context().dialect.version = step.module.dialect().version;
}

bool StepProver::isWatched(const Step& step) const {
  return !step.pass.onlyLooks() && (!step.function || isChosen_(*step.function));
}

void StepProver::before(const Step& step) {
  if (!isWatched(step))
    current_.reset();
  else if (!current_ || current_->function != step.function)
    current_ = copyFor(step);
}

std::vector<Finding> StepProver::questionsFor(const Step& step, const Copy& original,
                                              const Copy& changed) const {
  const std::string subject = step.function ? nameOf(step.function) : "the module";
  if (const std::string& error = original.error.empty() ? changed.error : original.error; !error.empty())
    return {{.subject = subject, .verdict = {.reason = "it is not valid IR: " + error}}};

  const Pairing pairing{.originalLabel = fmt::format("the version before {}", step.pass.name),
                        .changedLabel = fmt::format("the version after {}", step.pass.name),
                        .isChosen = isChosen_,
                        .isStep = true};
  if (!step.function) return pairByName(*original.module, *changed.module, pairing);
  return {{subject, Question{*findSpelled(*original.module, subject)->as<Function>(),
                             *findSpelled(*changed.module, subject)->as<Function>(), pairing.originalLabel,
                             pairing.changedLabel, original.hasHiddenFacts}}};
}

void StepProver::after(const Step& step, std::span<const Remark>) {
  if (!step.changedIr || !current_) return;
  Copy changed = copyFor(step);
  if (changed.text == current_->text) return;
  parse(*current_, step);
  parse(changed, step);
  for (Finding& finding : questionsFor(step, *current_, changed)) {
    finding.pass = step.pass.name;
    waiting_.push_back(std::move(finding));
  }
  waitingModules_.push_back(current_->module);
  waitingModules_.push_back(changed.module);
  waitingBytes_ += changed.text.size();
  current_ = std::move(changed);
  if (waiting_.size() >= StepsPerThread * limits_.threads || waitingBytes_ >= MostWaitingBytes) flush();
}

void StepProver::flush() {
  decideAll(waiting_, limits_, listener_);
  waiting_.clear();
  waitingModules_.clear();
  waitingBytes_ = 0;
}

} // namespace miniopt::prove
