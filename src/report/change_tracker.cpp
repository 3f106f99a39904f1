#include "report/change_tracker.h"

#include "ir/names.h"
#include "printer/printer.h"
#include "transforms/inspect/print_facts.h"

namespace miniopt {

void ChangeTracker::start(const Module& module) {
  if (std::exchange(hasStarted_, true)) return;
  std::vector<Function*> functions = module.definitions();
  std::erase_if(functions, [&](const Function* function) { return !filter.admits(function); });
  narrow(functions);
  for (const Function* function : functions) {
    indexOf_.emplace(function, subjects_.size());
    subjects_.push_back({nameOf(function), function, dumpFunction(*function), subjects_.size()});
  }
  if (!filter.isNarrowed())
    subjects_.push_back({"the global variables", nullptr, dumpData(module), subjects_.size()});
  for (const Subject& subject : subjects_) began(subject);
}

void ChangeTracker::update(const Step& step, Subject& subject, bool mayDiffer,
                           std::span<const Remark> remarks) {
  std::optional<std::string> earlier;
  if (mayDiffer) {
    std::string text;
    if (!subject.isRemoved) text = subject.function ? dumpFunction(*subject.function) : dumpData(step.module);
    if (text != subject.text) earlier = std::exchange(subject.text, std::move(text));
  }
  stepped(step, subject, earlier, remarks);

  if (subject.isRemoved) return;
  std::string facts = subject.function ? describeFacts(*subject.function) : describeFacts(step.module);
  const bool isNews = !facts.empty() && facts != subject.facts;
  subject.facts = std::move(facts);
  if (isNews && !earlier) learnt(step, subject);
}

void ChangeTracker::after(const Step& step, std::span<const Remark> remarks) {
  if (step.function) {
    if (const auto found = indexOf_.find(step.function); found != indexOf_.end())
      update(step, subjects_[found->second], step.changedIr, remarks);
    return;
  }
  const std::vector<Function*> definitions = step.module.definitions();
  const HashSet<const Function*> remaining(definitions.begin(), definitions.end());
  for (Subject& subject : subjects_) {
    if (subject.isRemoved) continue;
    subject.isRemoved = subject.function && !remaining.contains(subject.function);
    update(step, subject, step.changedIr, remarks);
  }
}

} // namespace miniopt
