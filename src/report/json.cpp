#include "report/json.h"

#include <absl/strings/str_replace.h>

namespace miniopt {

std::string toLine(const Json& value) {
  // The library writes spaces only along with line breaks. No string holds a bare one of those.
  const std::string lines = value.dump(0, ' ', false, Json::error_handler_t::replace);
  return absl::StrReplaceAll(lines, {{",\n", ", "}, {"\n", ""}}) + '\n';
}

std::string toScriptData(const Json& value) {
  const std::string text = value.dump(-1, ' ', false, Json::error_handler_t::replace);
  return absl::StrReplaceAll(text, {{"<", "\\u003c"}});
}

} // namespace miniopt
