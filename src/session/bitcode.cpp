// LLVM reads the bitcode of its own and of older versions. So the best tool, in both directions, is the
// oldest that is not older than the module: it changes the least, and most readers can follow it.
#include "session/bitcode.h"

#include "session/bitcode_producer.h"
#include "support/subprocess.h"
#include "support/text.h"

#include <algorithm>
#include <fmt/core.h>
#include <unistd.h>

namespace miniopt {
namespace {

// A tool that is newer than miniopt still serves, as long as the module has nothing new in it.
constexpr unsigned NewestSuffix = Dialect::NewestVersion + 10;

struct Tool {
  std::string program;
  unsigned version = 0; ///< 0 if it is not known.
};

bool isOnPath(const std::string& program) {
  const char* path = std::getenv("PATH");
  return std::ranges::any_of(split(path ? path : "", ':'), [&](std::string_view folder) {
    return access(fmt::format("{}/{}", folder.empty() ? "." : folder, program).c_str(), X_OK) == 0;
  });
}

unsigned askVersion(const std::string& program) {
  constexpr std::string_view Marker = "LLVM version ";
  const std::string answer = runProgram({program, "--version"}, "").value_or(ProgramResult()).output;
  unsigned version = 0;
  if (const size_t at = answer.find(Marker); at != std::string::npos)
    readDigits(std::string_view(answer).substr(at + Marker.size()), version);
  return version;
}

/// Those to try, in order: from the wanted version up, and then down.
std::vector<Tool> findTools(const std::string& name, unsigned wanted) {
  std::vector<Tool> tools;
  for (unsigned version = Dialect::OldestVersion; version <= NewestSuffix; ++version)
    if (std::string program = fmt::format("{}-{}", name, version); isOnPath(program))
      tools.push_back({std::move(program), version});
  if (isOnPath(name)) {
    // Asking costs as much as converting a small file.
    const bool hasBest = std::ranges::count(tools, wanted, &Tool::version) != 0;
    tools.push_back({name, hasBest ? 0 : askVersion(name)});
  }
  std::ranges::stable_sort(tools, {}, [&](const Tool& tool) {
    return tool.version >= wanted ? tool.version : 2 * NewestSuffix + wanted - tool.version;
  });
  return tools;
}

/// Empty if the user has named none.
std::string namedProgram(const std::string& option, const char* variable) {
  const char* value = std::getenv(variable);
  return option.empty() && value ? value : option;
}

struct Conversion {
  Tool tool;
  std::string output;
};

/// By the first of the tools that accepts the input. Throws FileError, which starts with `failure`.
Conversion convert(const std::vector<Tool>& tools, std::string_view input, bool hasOpaquePointers,
                   std::string_view failure) {
  std::string firstComplaint;
  for (const Tool& tool : tools) {
    std::vector<std::string> command{tool.program, "-o", "-"};
    if (hasOpaquePointers && tool.version == Dialect::LastTypedVersion)
      command.emplace_back("-opaque-pointers");
    std::optional<ProgramResult> result = runProgram(command, input);
    if (result && result->succeeded) return {tool, std::move(result->output)};
    if (!firstComplaint.empty()) continue;
    if (result)
      firstComplaint =
          fmt::format("'{}' failed: {}", tool.program,
                      trim(std::string_view(result->errors).substr(0, result->errors.find('\n'))));
    else
      firstComplaint = fmt::format("'{}' cannot be run", tool.program);
  }
  throw FileError(fmt::format("{}: {}", failure, firstComplaint));
}

/// The index that `clang -flto` adds at the end only repeats what the module says.
std::string_view withoutSummary(std::string_view text) {
  const size_t at = text.find("\n^0 = ");
  return at == std::string_view::npos ? text : text.substr(0, at + 1);
}

} // namespace

Source asText(Source file, const BitcodeTools& tools) {
  if (!isBitcode(file.text())) return file;
  const std::string named = namedProgram(tools.disassembler, "MINIOPT_LLVM_DIS");
  const unsigned producer = producerVersion(file.text());
  const std::vector<Tool> candidates =
      named.empty() ? findTools("llvm-dis", producer != 0 ? producer : Dialect::NewestVersion)
                    : std::vector<Tool>{{named}};
  if (candidates.empty()) return file;

  const std::string origin = producer != 0 ? fmt::format(" of LLVM {}", producer) : "";
  const std::string failure = fmt::format("cannot read the bitcode{} in '{}'", origin, file.name());
  const std::string text = convert(candidates, file.text(), false, failure).output;
  if (text.size() > Source::MaxBytes)
    throw FileError(failure + ": its text is larger than the limit of 1 GiB");
  return {file.name(), withoutSummary(text)};
}

Bitcode assemble(std::string_view text, const Dialect& dialect, const BitcodeTools& tools) {
  const std::string named = namedProgram(tools.assembler, "MINIOPT_LLVM_AS");
  const std::vector<Tool> candidates =
      named.empty() ? findTools("llvm-as", dialect.version) : std::vector<Tool>{{named, askVersion(named)}};
  if (candidates.empty())
    throw FileError("cannot write bitcode: llvm-as is not on PATH; install LLVM, or write text with -S");

  auto [tool, bytes] = convert(candidates, text, !dialect.typedPointers, "cannot write bitcode");
  Bitcode bitcode{std::move(bytes), ""};
  if (named.empty() && dialect.versionIsStated && tool.version > dialect.version)
    bitcode.warning = fmt::format("the module is for LLVM {}, which cannot read the bitcode that {} wrote",
                                  dialect.version, tool.program);
  return bitcode;
}

} // namespace miniopt
