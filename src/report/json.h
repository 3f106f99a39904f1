#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace miniopt {

/// Keeps fields in the order in which they were added.
using Json = nlohmann::ordered_json;

/// One line with its newline, and a space after each ':' and ','. Bytes that are not UTF-8 become U+FFFD.
std::string toLine(const Json& value);
/// With no spaces and no '<', so that it can stand inside an HTML script element.
std::string toScriptData(const Json& value);

} // namespace miniopt
