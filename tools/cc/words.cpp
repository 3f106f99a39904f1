#include "words.h"

#include "files.h"

#include <algorithm>
#include <filesystem>

namespace miniopt::cc {
namespace {

// Deeper than this, a file names itself, which is for the program that gets it to report.
constexpr unsigned DeepestResponseFile = 8;

char takeCharacter(std::string_view& text) {
  const char first = text.front();
  text.remove_prefix(1);
  return first;
}

std::string takeWord(std::string_view& text) {
  std::string word;
  char quote = 0;
  while (!text.empty() && (quote != 0 || !isOneOf(text.substr(0, 1), {" ", "\t", "\r", "\n"}))) {
    const char next = takeCharacter(text);
    if (next == '\\' && quote != '\'' && !text.empty())
      word += takeCharacter(text);
    else if (next == quote)
      quote = 0;
    else if (quote == 0 && (next == '"' || next == '\''))
      quote = next;
    else
      word += next;
  }
  return word;
}

void expandInto(Words& expanded, const Words& words, unsigned depth) {
  for (const std::string& word : words) {
    std::error_code ignored;
    const bool namesFile = word.starts_with('@') && std::filesystem::is_regular_file(word.substr(1), ignored);
    if (namesFile && depth < DeepestResponseFile)
      expandInto(expanded, splitWords(MappedFile(word.substr(1)).bytes()), depth + 1);
    else
      expanded.push_back(word);
  }
}

/// 0 if no word follows the option.
size_t indexOfValue(const Words& words, std::string_view option) {
  for (size_t index = words.size(); index-- > 1;)
    if (words[index - 1] == option) return index;
  return 0;
}

} // namespace

bool isOneOf(std::string_view word, Names names) { return std::ranges::find(names, word) != names.end(); }

bool startsWithAny(std::string_view word, Names prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return word.starts_with(prefix); });
}

bool containsAny(std::string_view text, Names parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != text.npos; });
}

bool has(const Words& words, Names names) {
  return std::ranges::any_of(words, [&](const std::string& word) { return isOneOf(word, names); });
}

bool hasPrefix(const Words& words, Names prefixes) {
  return std::ranges::any_of(words, [&](const std::string& word) { return startsWithAny(word, prefixes); });
}

std::string valueOf(const Words& words, std::string_view option) {
  const size_t index = indexOfValue(words, option);
  return index != 0 ? words[index] : "";
}

void setValue(Words& words, std::string_view option, const std::string& value) {
  if (const size_t index = indexOfValue(words, option)) words[index] = value;
}

void removeWithValue(Words& words, std::string_view option) {
  while (const size_t index = indexOfValue(words, option))
    words.erase(words.begin() + index - 1, words.begin() + index + 1);
}

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

Words takeLineOfWords(std::string_view& text) {
  Words words;
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
    if (text.empty() || text.front() == '\n') break;
    words.push_back(takeWord(text));
  }
  takeLine(text);
  return words;
}

Words splitWords(std::string_view text) {
  Words words;
  while (!text.empty()) words = std::move(words) + takeLineOfWords(text);
  return words;
}

Words expandResponseFiles(const Words& words) {
  Words expanded;
  expandInto(expanded, words, 0);
  return expanded;
}

std::string inQuotes(std::string_view word) {
  std::string text = "\"";
  for (const char character : word) {
    if (character == '"' || character == '\\') text += '\\';
    text += character;
  }
  return text + '"';
}

std::string asResponseFile(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += inQuotes(word) + '\n';
  return text;
}

} // namespace miniopt::cc
