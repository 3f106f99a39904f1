#include "report/remarks.h"

#include "ir/names.h"
#include "pipeline/opt_passes.h"
#include "pipeline/pipeline.h"
#include "support/hash_map.h"
#include "support/text.h"

#include <regex.h>

namespace miniopt {

std::vector<std::string_view> passesMatching(const std::string& pattern, AddedPasses added) {
  regex_t compiled;
  if (regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
    throw UsageError(fmt::format("'{}' is not a regular expression; '.*' matches every pass", pattern));
  std::vector<std::string_view> names;
  for (const PassInfo* pass : allPasses(added))
    if (regexec(&compiled, std::string(pass->name).c_str(), 0, nullptr, 0) == 0) names.push_back(pass->name);
  regfree(&compiled);
  // A pass that only opt has makes no remarks here, but naming it is no mistake.
  if (names.empty() && !findOptPass(pattern))
    throw UsageError(fmt::format("'{}' matches no pass; -print-passes lists them", pattern));
  return names;
}

std::optional<OriginalPlace> findOriginalPlace(const Remark& remark) {
  const MetadataNode* scope = remark.location ? remark.location->field("scope").node() : nullptr;
  const MetadataNode* file = scope ? scope->field("file").node() : nullptr;
  if (!file) return std::nullopt;
  const std::string_view quoted = file->field("filename").text();
  const std::string_view line = remark.location->field("line").text();
  const std::string_view column = remark.location->field("column").text();
  if (quoted.size() < 2 || line.empty() || line == "0") return std::nullopt;
  return OriginalPlace{withoutEscapes(quoted.substr(1, quoted.size() - 2)), line, column};
}

std::string placeInOriginal(const Remark& remark) {
  const std::optional<OriginalPlace> place = findOriginalPlace(remark);
  if (!place) return "";
  return fmt::format("{}:{}{}{}", place->file, place->line, place->column.empty() ? "" : ":", place->column);
}

/// As in " [licm in @main at a.c:3]".
static std::string tagOf(const Remark& remark) {
  std::string tag = fmt::format(" [{}", remark.pass);
  if (!remark.function.empty()) tag += fmt::format(" in {}", remark.function);
  const std::string place = placeInOriginal(remark);
  if (!place.empty()) tag += fmt::format(" at {}", place);
  return tag + ']';
}

Diagnostic messageOf(const Remark& remark) {
  Diagnostic message = remark.text;
  if (remark.kind == Remark::Kind::Warning) {
    message.severity = Severity::Warning;
  } else {
    message.severity = remark.kind == Remark::Kind::Done ? Severity::Remark : Severity::Missed;
    message.message += tagOf(remark);
  }
  return message;
}

void showRemarks(std::span<const Remark> remarks, const RemarkChoice& choice, const FunctionFilter& filter,
                 const Source& source, bool colour) {
  // A pass that runs twice would give its reasons twice.
  HashSet<std::string> shown;
  for (const Remark& remark : remarks) {
    if (remark.kind == Remark::Kind::Graph || !filter.admitsSpelled(remark.function)) continue;
    if (remark.kind == Remark::Kind::Listing) {
      fmt::print(choice.listsOnStandardOutput ? stdout : stderr, "{}", remark.text.message);
      continue;
    }
    const std::vector<std::string_view>& chosen =
        remark.kind == Remark::Kind::Done ? choice.done : choice.missed;
    if (remark.kind != Remark::Kind::Warning && std::ranges::count(chosen, remark.pass) == 0) continue;
    const Diagnostic message = messageOf(remark);
    if (shown.insert(fmt::format("{} {}", message.offset, message.message)).second)
      fmt::print(stderr, "{}", message.render(source, colour));
  }
}

} // namespace miniopt
