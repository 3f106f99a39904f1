#include "response_files.h"

#include "pipeline/pipeline.h"

#include <filesystem>

namespace miniopt {
namespace {

// Deeper than this, a file names itself.
constexpr unsigned DeepestNesting = 32;

/// As in a shell, with no expansions. A backslash works inside both kinds of quotes, as it does for opt.
std::vector<std::string> splitIntoWords(std::string_view text, const std::string& path) {
  std::vector<std::string> words(1);
  char openQuote = 0;
  while (!text.empty()) {
    const char next = text[0];
    text.remove_prefix(1);
    if (next == '\\' && (text.starts_with("\n") || text.starts_with("\r\n"))) {
      text.remove_prefix(text.find('\n') + 1);
    } else if (next == '\\' && !text.empty()) {
      words.back() += text[0];
      text.remove_prefix(1);
    } else if (next == openQuote) {
      openQuote = 0;
    } else if (openQuote == 0 && (next == '"' || next == '\'')) {
      openQuote = next;
    } else if (openQuote == 0 && contains(" \t\r\n", {&next, 1})) {
      words.emplace_back();
    } else {
      words.back() += next;
    }
  }
  if (openQuote != 0) throw UsageError(fmt::format("in '{}': a {} is never closed", path, openQuote));
  std::erase(words, "");
  return words;
}

class Expander {
public:
  explicit Expander(FunctionRef<bool(std::string_view)> awaitsValue) : awaitsValue_(awaitsValue) {}

  void add(const std::string& word, unsigned depth) {
    if (!namesResponseFile(word)) {
      haveOptionsEnded_ |= word == "--";
      isValueNext_ = !isValueNext_ && awaitsValue_(word);
      result.words.push_back(word);
      return;
    }
    const std::string path = word.substr(1);
    if (depth == DeepestNesting) throw UsageError(fmt::format("'{}' includes itself", word));
    result.files.push_back(path);
    for (const std::string& inner : splitIntoWords(readListFile(path), path)) add(inner, depth + 1);
  }

  ExpandedArguments result;

private:
  bool namesResponseFile(const std::string& word) const {
    if (word.size() < 2 || word[0] != '@' || isValueNext_ || haveOptionsEnded_) return false;
    std::error_code ignored;
    return !std::filesystem::exists(word, ignored);
  }

  FunctionRef<bool(std::string_view)> awaitsValue_;
  bool isValueNext_ = false;
  bool haveOptionsEnded_ = false;
};

} // namespace

ExpandedArguments expandResponseFiles(std::span<char* const> arguments,
                                      FunctionRef<bool(std::string_view)> awaitsValue) {
  Expander expander(awaitsValue);
  for (const char* word : arguments) expander.add(word, 0);
  return std::move(expander.result);
}

std::string readListFile(const std::string& path) {
  const Source source = Source::read(path);
  const std::string_view text = source.text().substr(source.start(source.files()[0]));
  if (text.find('\0') != std::string_view::npos)
    throw FileError(fmt::format("'{}' is UTF-16, or no text at all; save it as UTF-8", path));
  return std::string(text);
}

} // namespace miniopt
