#include "plan.h"

namespace miniopt::cc {
namespace {

bool describesInstallation(std::string_view line) {
  return containsAny(line, {"clang version "}) ||
         startsWithAny(line,
                       {"Target: ", "Thread model: ", "InstalledDir: ", "Build config: ",
                        "Configuration file: ", "System configuration file ", "User configuration file "});
}

} // namespace

Plan readPlan(std::string_view text) {
  Plan plan;
  while (!text.empty()) {
    if (text.starts_with(" \"")) {
      plan.jobs.push_back(takeLineOfWords(text));
      continue;
    }
    const std::string_view line = takeLine(text);
    if (line == " (in-process)") continue;
    plan.verboseMessages.append(line) += '\n';
    if (describesInstallation(line)) continue;
    plan.messages.append(line) += '\n';
    // Older drivers end with status 0 all the same.
    plan.hasErrors |= containsAny(line, {"error: "});
  }
  return plan;
}

bool isCompilerJob(const Words& job) { return job.size() > 1 && job[1] == "-cc1"; }

std::string describeJob(const Words& job) {
  std::string text;
  for (const std::string& word : job) {
    const bool isPlain = !text.empty() && !word.empty() && !containsAny(word, {" ", "\"", "\\", "$"});
    text.append(" ").append(isPlain ? word : inQuotes(word));
  }
  return text + '\n';
}

} // namespace miniopt::cc
