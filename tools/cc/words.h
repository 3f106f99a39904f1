// Command lines, as lists of words.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace miniopt::cc {

using Words = std::vector<std::string>;
using Names = std::initializer_list<std::string_view>;

bool isOneOf(std::string_view word, Names names);
bool startsWithAny(std::string_view word, Names prefixes);
bool containsAny(std::string_view text, Names parts);

bool has(const Words& words, Names names);
bool hasPrefix(const Words& words, Names prefixes);
/// The word after the last `option`, or an empty one.
std::string valueOf(const Words& words, std::string_view option);
/// Changes that word.
void setValue(Words& words, std::string_view option, const std::string& value);
void removeWithValue(Words& words, std::string_view option);
Words operator+(Words first, const Words& second);

/// Both remove a line from `text`. For the second, quotes and backslashes act as in a shell.
std::string_view takeLine(std::string_view& text);
Words takeLineOfWords(std::string_view& text);
Words splitWords(std::string_view text);
/// Replaces each `@file` by the words in it.
Words expandResponseFiles(const Words& words);

/// As clang, linkers and assemblers read it.
std::string inQuotes(std::string_view word);
std::string asResponseFile(const Words& words);

} // namespace miniopt::cc
