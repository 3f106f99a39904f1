#include "report/changes.h"

#include "printer/printer.h"
#include "report/diff.h"
#include "support/text_buffer.h"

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

void ChangePrinter::stepped(const Step& step, const Subject& subject,
                            const std::optional<std::string>& earlier, std::span<const Remark>) {
  if (!earlier) return;
  const std::string heading = fmt::format("; *** {} {} {} ***", step.pass.name,
                                          subject.isRemoved ? "removed" : "changed", subject.name);
  std::string text = subject.text;
  if (style_ == ChangeStyle::WholeModule)
    text = dumpModule(step.module);
  else if (style_ == ChangeStyle::Diff && !subject.isRemoved)
    text = formatDiff(diffLines(*earlier, subject.text), colour_);
  fmt::print(stderr, "{}\n{}", colour_ ? "\033[1m" + heading + "\033[0m" : heading, text);
}

void ChangePrinter::learnt(const Step& step, const Subject& subject) {
  const std::string heading = fmt::format("; *** {} learnt about {} ***", step.pass.name, subject.name);
  fmt::print(stderr, "{}\n{}", colour_ ? "\033[1m" + heading + "\033[0m" : heading, subject.facts);
}

} // namespace miniopt
