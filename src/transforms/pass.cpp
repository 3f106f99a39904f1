// Reads a pass's parameters, which are written as in `name<word;key=N>`.
#include "transforms/pass.h"

#include "support/text.h"

namespace miniopt {

bool PassContext::hasParameter(std::string_view word) const { return isOneOf(word, parameters_, ';'); }

unsigned PassContext::parameter(std::string_view key, unsigned usual) const {
  if (!contains(parameters_, key)) return usual; // Most often so, which spares the split.
  unsigned value = usual;
  for (const std::string_view word : split(parameters_, ';')) {
    if (!word.starts_with(key)) continue;
    const std::string_view rest = word.substr(key.size());
    const bool isNumber = rest.starts_with('=') && std::ranges::all_of(rest.substr(1), isDigit);
    if (isNumber) readDigits(rest.substr(1), value);
  }
  return value;
}

} // namespace miniopt
