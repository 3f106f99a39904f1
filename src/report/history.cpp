#include "report/history.h"

namespace miniopt {
namespace {

// Beyond this many instructions of input, the page would grow slow to write and to open.
constexpr size_t MostInstructions = 8000;

} // namespace

void History::narrow(std::vector<Function*>& functions) {
  if (filter.isNarrowed()) return;
  const Function* first = functions.empty() ? nullptr : functions[0];
  const auto main = std::ranges::find(functions, std::string_view("main"), &Function::name);
  if (main != functions.end()) first = *main;
  size_t instructions = first ? first->instructionCount() : 0;
  functionsLeftOut = std::erase_if(functions, [&](const Function* function) {
    if (function == first) return false;
    if (instructions + function->instructionCount() > MostInstructions) return true;
    instructions += function->instructionCount();
    return false;
  });
}

History::Version History::snapshot(const Subject& subject) {
  if (!subject.function || subject.isRemoved) return {subject.text};
  const auto [found, isNew] = graphIndices_.emplace(flowGraphOf(*subject.function), graphs.size());
  if (isNew) graphs.push_back(found->first);
  return {subject.text, subject.function->instructionCount(), found->second};
}

void History::began(const Subject& subject) {
  timelines.push_back({subject.name, {snapshot(subject)}, {{nullptr, {}, 0, {}}}});
}

void History::stepped(const Step& step, const Subject& subject, const std::optional<std::string>& earlier,
                      std::span<const Remark> remarks) {
  Timeline& timeline = timelines[subject.index];
  if (earlier) timeline.versions.push_back(snapshot(subject));
  Entry& entry =
      timeline.entries.emplace_back(Entry{&step.pass, step.time, timeline.versions.size() - 1, {}});
  for (const Remark& remark : remarks)
    if (isAnyOf(remark.kind, Remark::Kind::Done, Remark::Kind::Missed) &&
        (subject.function ? remark.function == subject.name : remark.function.empty()))
      entry.remarks.push_back(remark);
}

} // namespace miniopt
