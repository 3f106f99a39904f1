#include "report/json.h"

#include "support/text.h"

namespace miniopt {

std::string toLine(const Json& value) {
  // The library writes spaces only along with line breaks. No string holds a bare one of those.
  const std::string lines = value.dump(0, ' ', false, Json::error_handler_t::replace);
  return replaceAll(replaceAll(lines, ",\n", ", "), "\n", "") + '\n';
}

std::string toScriptData(const Json& value) {
  const std::string text = value.dump(-1, ' ', false, Json::error_handler_t::replace);
  return replaceAll(text, "<", "\\u003c");
}

} // namespace miniopt
