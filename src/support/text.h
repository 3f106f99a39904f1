#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace miniopt {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool isHexDigit(char c) { return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F'); }
constexpr unsigned hexDigitValue(char c) { return isDigit(c) ? c - '0' : (c | 0x20) - 'a' + 10; }
constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Whether `word` is in a list of words.
bool isOneOf(std::string_view word, std::string_view words, char separator = ' ');

/// A separator at the end, such as the last newline of a text, starts no further part.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trim(std::string_view text);
std::string replaceAll(std::string_view text, std::string_view part, std::string_view replacement);

struct DigitsRead {
  bool isNumber; ///< There are digits, and not too many.
  bool reachesEnd;
};

/// Reads the number that the text starts with. Without one, `number` stays as it is.
template <class Number>
DigitsRead readDigits(std::string_view text, Number& number, int base = 10) {
  const char* end = text.data() + text.size();
  const std::from_chars_result result = std::from_chars(text.data(), end, number, base);
  return {.isNumber = result.ec == std::errc(), .reachesEnd = result.ptr == end};
}

/// Decimal digits, perhaps after a plus sign and between spaces. Nothing if they are too many.
std::optional<uint64_t> parseNumber(std::string_view text);

/// "1 field", "2 fields".
std::string countOf(uint64_t count, std::string_view noun);

/// Picks the candidate that a misspelt word most likely meant.
class NearestName {
public:
  explicit NearestName(std::string_view word);
  void consider(std::string_view candidate);
  /// Empty when nothing is close. Ties go to the first in the alphabet, so the order of calls does not
  /// matter.
  const std::string& best() const { return best_; }

private:
  std::string_view word_;
  std::string best_;
  size_t bestDistance_;
};

} // namespace miniopt
