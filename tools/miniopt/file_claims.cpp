#include "file_claims.h"

#include "support/output_file.h"

#include <filesystem>
#include <sys/stat.h>

namespace miniopt {
namespace {

/// Where a file that may not exist yet would be made.
std::string resolve(const std::string& path) {
  std::error_code error;
  std::filesystem::path resolved = std::filesystem::absolute(path, error);
  if (!error) resolved = std::filesystem::weakly_canonical(resolved, error);
  if (!error) resolved = std::filesystem::weakly_canonical(followLinks(resolved), error);
  return error ? path : resolved.string();
}

/// The same for all names of one file. Nothing for a pipe or a device, which holds nothing to lose.
std::optional<std::string> identify(const std::string& path, FILE* meantByDash) {
  struct stat status{};
  if (path == "-") {
    if (fstat(fileno(meantByDash), &status) != 0) return std::nullopt;
  } else if (stat(path.c_str(), &status) != 0) {
    // "new/../x.ll" will name x.ll once the folder has been made.
    std::string resolved = resolve(path);
    if (stat(resolved.c_str(), &status) != 0) return resolved;
  }
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  return fmt::format("{}:{}", status.st_dev, status.st_ino);
}

std::string describe(std::string_view purpose, const std::string& path, std::string_view meantByDash) {
  return path == "-" ? fmt::format("{} on {}", purpose, meantByDash) : fmt::format("{} '{}'", purpose, path);
}

bool asksForListings(const Options& options) {
  return options.run.measures || options.execution.profile != TableFormat::None || options.execution.traces ||
         options.dumps.any() || options.changes != ChangeStyle::None || options.bisectLimit ||
         !options.remarks.done.empty() || !options.remarks.missed.empty();
}

} // namespace

FileClaims::FileClaims(const Options& options) {
  const Execution& execution = options.execution;
  const bool writesIr = !options.disableOutput && !execution.theirs;
  for (const std::string& path : options.listFiles) claimInput("the file of options", path);
  if (execution.theirs) claimInput("the compared file", *execution.theirs);
  for (const std::string& path : execution.inputs)
    if (execution.isWanted()) claimInput("the program's input", path);
  for (const std::string& path : options.plugins) claimInput("the plugin", path);
  // Before the inputs are claimed, which it may replace. Such a file may be on standard input as well.
  for (const std::string& path : options.inputs)
    if (const auto input = identify(path, stdin)) inputs_.erase(*input);
  if (writesIr) claimOutput("the output", options.output);
  for (const std::string& path : options.inputs) claimInput("the input", path);

  if (execution.runs) claimOutput("the program's output", "-");
  if (execution.theirs || (execution.proves && !execution.checks)) claimOutput("the verdict", "-");
  if (options.report) claimOutput("the report", *options.report);
  if (options.remarksFile) claimOutput("the remarks", *options.remarksFile);
  if (execution.result) claimOutput("the result", *execution.result);
  if (asksForListings(options)) claimOutput("the listing on", "/dev/stderr");
}

void FileClaims::claimInput(std::string_view purpose, const std::string& path) {
  if (const auto file = identify(path, stdin)) inputs_[*file] = {describe(purpose, path, "standard input")};
}

void FileClaims::claimOutput(std::string_view purpose, const std::string& path) {
  const std::optional<std::string> file = identify(path, stdout);
  if (!file) return;
  const Claim claim{describe(purpose, path, "standard output"), namesOpenStream(path)};
  if (const auto input = inputs_.find(*file); input != inputs_.end())
    throw UsageError(fmt::format("{} would overwrite {}", claim.description, input->second.description));
  const auto [earlier, isFirst] = outputs_.emplace(*file, claim);
  if (!isFirst && !(claim.isStream && earlier->second.isStream))
    throw UsageError(
        fmt::format("{} and {} are the same file", earlier->second.description, claim.description));
}

} // namespace miniopt
