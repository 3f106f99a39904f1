#include "transforms/pass.h"

#include "support/text.h"

#include <charconv>

namespace miniopt {

bool PassContext::hasParameter(std::string_view word) const { return isOneOf(word, parameters_, ';'); }

unsigned PassContext::parameter(std::string_view key, unsigned usual) const {
  if (!contains(parameters_, key)) return usual;
  for (const std::string_view word : split(parameters_, ';'))
    if (word.starts_with(key) && word.substr(key.size()).starts_with('='))
      std::from_chars(word.begin() + key.size() + 1, word.end(), usual);
  return usual;
}

} // namespace miniopt
