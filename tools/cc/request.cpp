#include "request.h"

#include "clang.h"

#include <unistd.h>

namespace miniopt::cc {
namespace {

void noteFlag(Request& request, const std::string& word) {
  if (word == "-flto" || word.starts_with("-flto=")) request.wantsLto = true;
  if (word == "-fno-lto") request.wantsLto = false;
  if (word == "-ffat-lto-objects") request.wantsFatObjects = true;
  if (word == "-fno-fat-lto-objects") request.wantsFatObjects = false;
  request.isDryRun |= isOneOf(word, {"-###", "-fdriver-only"});
  request.wantsCompilationDatabase |= startsWithAny(word, {"-MJ", "-gen-cdb-fragment-path"});
}

/// As in `-Xlinker -v`.
bool passesNextWordOn(std::string_view word) {
  return isOneOf(word, {"-Xlinker", "-Xclang", "-Xassembler", "-Xpreprocessor", "-mllvm"});
}

/// The driver would find that out itself, but it plans with its messages going to a file.
bool showsColours() {
  const bool isCapable = !isOneOf(environmentVariable("TERM"), {"", "dumb"});
  return isatty(STDERR_FILENO) != 0 && isCapable && environmentVariable("NO_COLOR").empty();
}

} // namespace

Request readRequest(std::string_view programName, const Words& given) {
  Request request;
  if (!given.empty() && given[0].starts_with("-cc1")) {
    request.arguments = given;
    request.isDryRun = true;
    return request;
  }
  // A later flag overrides each of these.
  Words defaults{"-O2", "-Wno-error=unused-command-line-argument"};
  if (programName.ends_with("++")) defaults.emplace_back("--driver-mode=g++");
  if (showsColours()) defaults.emplace_back("-fcolor-diagnostics");
  request.arguments = defaults + given;
  request.argumentsWithoutLto = defaults;

  bool isPassedOn = false;
  for (const std::string& argument : given) {
    const Words words = expandResponseFiles({argument});
    for (const std::string& word : words) {
      if (!isPassedOn) noteFlag(request, word);
      request.isVerbose |= !isPassedOn && isOneOf(word, {"-v", "--verbose"});
      isPassedOn = !isPassedOn && passesNextWordOn(word);
    }
    request.argumentsWithoutLto.push_back(argument);
    if (request.wantsLto && hasPrefix(words, {"-flto"})) request.argumentsWithoutLto.emplace_back("-fno-lto");
  }
  return request;
}

} // namespace miniopt::cc
