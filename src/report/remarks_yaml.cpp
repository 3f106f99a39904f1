#include "report/remarks_yaml.h"

#include "ir/names.h"
#include "report/json.h"
#include "report/remarks.h"
#include "support/hash_map.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

/// A JSON string is a YAML one too, but for a few characters that YAML wants escaped.
std::string inDoubleQuotes(std::string_view text) {
  std::vector<std::pair<std::string, std::string>> escapes = {
      {"\x7F", "\\x7F"}, {"\u2028", "\\L"}, {"\u2029", "\\P"}, {"\uFFFE", "\\uFFFE"}, {"\uFFFF", "\\uFFFF"}};
  constexpr unsigned FirstControl = 0x80;
  constexpr unsigned LastControl = 0x9F;
  for (unsigned code = FirstControl; code <= LastControl; ++code)
    escapes.emplace_back(std::string{'\xC2', static_cast<char>(code)}, fmt::format("\\x{:X}", code));
  std::string quoted = Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
  for (const auto& [character, escape] : escapes) quoted = replaceAll(quoted, character, escape);
  return quoted;
}

/// LLVM's own reader takes off only single quotes, so those are used wherever they can hold the text.
std::string quote(std::string_view text) {
  const bool isPlain = std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
  if (!isPlain) return inDoubleQuotes(text);
  return fmt::format("'{}'", replaceAll(text, "'", "''"));
}

/// `main` for `@main`, and `a b` for `@"a b"`.
std::string symbolOf(std::string_view spelled) {
  // LLVM's reader demands a function, which a remark on a variable lacks.
  if (spelled.empty()) return "(module)";
  if (spelled.starts_with("@\"")) return withoutEscapes(spelled.substr(2, spelled.size() - 3));
  return std::string(spelled.substr(1));
}

std::string formatRemark(const Remark& remark) {
  const bool isDone = remark.kind == Remark::Kind::Done;
  std::string text = fmt::format("--- !{}\nPass: {}\nName: {}\n", isDone ? "Passed" : "Missed",
                                 quote(remark.pass), isDone ? "Done" : "NotDone");
  if (const std::optional<OriginalPlace> place = findOriginalPlace(remark))
    text += fmt::format("DebugLoc: {{ File: {}, Line: {}, Column: {} }}\n", quote(place->file), place->line,
                        place->column.empty() ? "0" : place->column);
  return text + fmt::format("Function: {}\nArgs:\n  - String: {}\n...\n", quote(symbolOf(remark.function)),
                            quote(remark.text.message));
}

} // namespace

std::string formatRemarksAsYaml(std::span<const Remark> remarks, std::span<const std::string_view> passes,
                                const FunctionFilter& filter) {
  std::string text;
  // A pass that runs twice would give its reasons twice.
  HashSet<std::pair<SourceOffset, std::string>> written;
  for (const Remark& remark : remarks) {
    if (!isAnyOf(remark.kind, Remark::Kind::Done, Remark::Kind::Missed)) continue;
    if (!filter.admitsSpelled(remark.function) || std::ranges::count(passes, remark.pass) == 0) continue;
    const std::string document = formatRemark(remark);
    if (written.emplace(remark.text.offset, document).second) text += document;
  }
  return text;
}

} // namespace miniopt
