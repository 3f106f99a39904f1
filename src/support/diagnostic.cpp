#include "support/diagnostic.h"

#include <algorithm>

namespace miniopt {
namespace {

// Generated lines reach hundreds of kilobytes; show only this many bytes on each side of the caret.
constexpr size_t ContextBytes = 100;
// A message may quote a type or a name, which can be of any length.
constexpr size_t LongestMessage = 1000;
// In UTF-8, U+3000 starts with this byte.
constexpr unsigned char FirstWideLeadByte = 0xE3;

constexpr std::string_view Bold = "1", Red = "1;31", Green = "1;32", Yellow = "1;33", Magenta = "1;35",
                           Cyan = "1;36";

bool continuesCharacter(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

/// Control characters from the input must not reach the terminal.
std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(result, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; }, '?');
  return result;
}

/// Blank space as wide as `text`. Characters from U+3000 up, which include Chinese, take two cells.
std::string blanksUnder(std::string_view text) {
  std::string blanks;
  for (const char c : text) {
    if (continuesCharacter(c)) continue;
    const bool isWide = static_cast<unsigned char>(c) >= FirstWideLeadByte;
    if (c == '\t')
      blanks += '\t';
    else
      blanks += isWide ? "  " : " ";
  }
  return blanks;
}

class Renderer {
public:
  Renderer(const Source& source, bool colour) : source_(source), colour_(colour) {}

  void render(const Diagnostic& diagnostic) {
    constexpr std::pair<std::string_view, std::string_view> Labels[] = {
        {Red, "error:"}, {Magenta, "warning:"}, {Green, "remark:"}, {Yellow, "missed:"}};
    const auto [style, label] = Labels[static_cast<size_t>(diagnostic.severity)];
    message(diagnostic.offset, paint(style, label), diagnostic.message);
    for (const auto& note : diagnostic.notes) message(note.offset, paint(Cyan, "note:"), note.message);
    if (!diagnostic.hintText.empty())
      text += fmt::format("{} {}\n", paint(Green, "hint:"), shorten(diagnostic.hintText));
  }

  std::string text;

private:
  std::string paint(std::string_view style, std::string_view words) const {
    return colour_ ? fmt::format("\033[{}m{}\033[0m", style, words) : std::string(words);
  }

  static std::string shorten(std::string_view words) {
    return printable(words.substr(0, LongestMessage)) + (words.size() > LongestMessage ? "..." : "");
  }

  void message(SourceOffset offset, std::string_view label, std::string_view words) {
    const Source::File& file = source_.fileAt(offset);
    const std::string name = printable(offset == NoOffset ? source_.name() : file.name);
    if (offset == NoOffset || offset == file.whole()) {
      text += fmt::format("{} {} {}\n", paint(Bold, name + ":"), label, paint(Bold, shorten(words)));
      return;
    }
    const auto [line, before, after] = source_.position(offset);
    const size_t column = 1 + before.size() - std::ranges::count_if(before, continuesCharacter);
    const std::string place = fmt::format("{}:{}:{}:", name, line, column);
    text += fmt::format("{} {} {}\n", paint(Bold, place), label, paint(Bold, shorten(words)));
    excerpt(before, after);
  }

  void excerpt(std::string_view before, std::string_view after) {
    size_t from = before.size() - std::min(before.size(), ContextBytes);
    while (from > 0 && from < before.size() && continuesCharacter(before[from])) ++from;
    size_t to = std::min(after.size(), ContextBytes);
    while (to > 0 && to < after.size() && continuesCharacter(after[to])) --to;
    const std::string left = (from > 0 ? "..." : "") + printable(before.substr(from));
    text += fmt::format("{}{}{}\n{}{}\n", left, printable(after.substr(0, to)),
                        to < after.size() ? "..." : "", blanksUnder(left), paint(Green, "^"));
  }

  const Source& source_;
  bool colour_;
};

} // namespace

Diagnostic& Diagnostic::suggest(std::string_view sigil, std::string_view name) {
  return name.empty() ? *this : hint("did you mean '{}{}'?", sigil, name);
}

std::string Diagnostic::render(const Source& source, bool colour) const {
  Renderer renderer(source, colour);
  renderer.render(*this);
  return std::move(renderer.text);
}

Diagnostic makeError(SourceOffset offset, fmt::string_view text, fmt::format_args arguments) {
  Diagnostic diagnostic;
  diagnostic.offset = offset;
  diagnostic.message = fmt::vformat(text, arguments);
  return diagnostic;
}

void Diagnostics::add(const Diagnostic& diagnostic) {
  list_.push_back(diagnostic);
  if (diagnostic.severity == Severity::Error) ++errorCount_;
}

void Diagnostics::warn(Diagnostic diagnostic) {
  diagnostic.severity = Severity::Warning;
  add(diagnostic);
}

void Diagnostics::append(const Diagnostics& other) {
  for (const Diagnostic& diagnostic : other.list_) add(diagnostic);
}

std::string Diagnostics::render(const Source& source, bool colour) const {
  std::vector<const Diagnostic*> ordered;
  ordered.reserve(list_.size());
  for (const Diagnostic& diagnostic : list_) ordered.push_back(&diagnostic);
  std::ranges::stable_sort(ordered, {}, &Diagnostic::offset);

  Renderer renderer(source, colour);
  size_t errors = 0;
  size_t warnings = 0;
  const Diagnostic* previous = nullptr;
  for (const Diagnostic* diagnostic : ordered) {
    if (previous && previous->offset == diagnostic->offset && previous->message == diagnostic->message)
      continue;
    previous = diagnostic;
    if (errors > MaxShown) break;
    if (++(diagnostic->severity == Severity::Error ? errors : warnings) <= MaxShown)
      renderer.render(*diagnostic);
  }
  if (warnings > MaxShown)
    renderer.text += fmt::format("miniopt: showing only the first {} warnings\n", MaxShown);
  if (errors > MaxShown) renderer.text += fmt::format("miniopt: stopping after {} errors\n", MaxShown);
  return renderer.text;
}

} // namespace miniopt
