#include "report/changes.h"

#include "ir/names.h"
#include "printer/printer.h"
#include "report/diff.h"
#include "support/text_buffer.h"
#include "transforms/inspect/print_facts.h"

namespace miniopt {
namespace {

constexpr size_t ContextLines = 3;

std::string formatDiff(const std::vector<DiffLine>& diff, bool colour) {
  const auto isNearChange = [&](size_t index) {
    return std::any_of(diff.begin() + (index - std::min(index, ContextLines)),
                       diff.begin() + std::min(diff.size(), index + ContextLines + 1),
                       [](const DiffLine& line) { return line.kind != DiffLine::Kind::Kept; });
  };
  TextBuffer out;
  bool isSkipping = false;
  for (size_t index = 0; index < diff.size(); ++index) {
    const bool wasSkipping = std::exchange(isSkipping, !isNearChange(index));
    if (isSkipping) {
      out << (wasSkipping ? "" : " ...\n");
      continue;
    }
    const auto [kind, text] = diff[index];
    const bool paints = colour && kind != DiffLine::Kind::Kept;
    if (paints) out << (kind == DiffLine::Kind::Added ? "\033[32m" : "\033[31m");
    out << static_cast<char>(kind) << text << (paints ? "\033[0m\n" : "\n");
  }
  return out.str();
}

} // namespace

void ChangePrinter::before(const Step& step) {
  if (std::exchange(hasStarted_, true)) return;
  for (const Function* function : step.module.definitions()) {
    if (!filter_.admits(function)) continue;
    indexOf_.emplace(function, subjects_.size());
    subjects_.push_back({nameOf(function), function, dumpFunction(*function)});
  }
  if (!filter_.isNarrowed()) subjects_.push_back({"the global variables", nullptr, dumpData(step.module)});
}

void ChangePrinter::after(const Step& step, std::span<const Remark>) {
  if (step.function) {
    if (const auto found = indexOf_.find(step.function); found != indexOf_.end())
      update(step, subjects_[found->second]);
    return;
  }
  const std::vector<Function*> definitions = step.module.definitions();
  const HashSet<const Function*> remaining(definitions.begin(), definitions.end());
  for (Subject& subject : subjects_) {
    if (subject.isRemoved) continue;
    subject.isRemoved = subject.function && !remaining.contains(subject.function);
    update(step, subject);
  }
}

void ChangePrinter::update(const Step& step, Subject& subject) const {
  std::optional<std::string> earlier;
  if (step.changedIr) {
    std::string text;
    if (!subject.isRemoved) text = subject.function ? dumpFunction(*subject.function) : dumpData(step.module);
    if (text != subject.text) earlier = std::exchange(subject.text, std::move(text));
  }
  if (earlier) printChange(step, subject, *earlier);

  if (subject.isRemoved) return;
  std::string facts = subject.function ? describeFacts(*subject.function) : describeFacts(step.module);
  const bool isNews = !facts.empty() && facts != subject.facts;
  subject.facts = std::move(facts);
  if (isNews && !earlier) print(step, "learnt about", subject, subject.facts);
}

void ChangePrinter::printChange(const Step& step, const Subject& subject, std::string_view earlier) const {
  std::string text = subject.text;
  if (style_ == ChangeStyle::WholeModule)
    text = dumpModule(step.module);
  else if (style_ == ChangeStyle::Diff && !subject.isRemoved)
    text = formatDiff(diffLines(earlier, subject.text), colour_);
  print(step, subject.isRemoved ? "removed" : "changed", subject, text);
}

void ChangePrinter::print(const Step& step, std::string_view verb, const Subject& subject,
                          std::string_view text) const {
  const std::string heading = fmt::format("; *** {} {} {} ***", step.pass.name, verb, subject.name);
  fmt::print(stderr, "{}\n{}", colour_ ? "\033[1m" + heading + "\033[0m" : heading, text);
}

} // namespace miniopt
