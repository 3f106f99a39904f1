#include "compiler_job.h"

#include "plan.h"

#include <algorithm>

namespace miniopt::cc {
namespace {

// "-x", the language and the file.
constexpr size_t InputWords = 3;

Words withFlags(Words job, const Words& flags) {
  job.insert(job.end() - InputWords, flags.begin(), flags.end());
  return job;
}

/// A later stage must not repeat what the front end has said, nor overwrite its reports.
Words readingIr(Words job, const std::string& ir) {
  job.resize(job.size() - InputWords);
  for (const char* option : {"-serialize-diagnostic-file", "-diagnostic-log-file", "-dependency-file"})
    removeWithValue(job, option);
  std::erase_if(job, [](const std::string& word) {
    return isOneOf(word, {"-v", "-discard-value-names"}) || word.starts_with("-ftime-trace");
  });
  return job + Words{"-Wno-unknown-warning-option", "-x", "ir", ir};
}

struct LlcFlag {
  std::string_view ofClang;
  const char* ofLlc;
};

constexpr LlcFlag LlcFlags[] = {
    {"-ffunction-sections", "-function-sections"},
    {"-fdata-sections", "-data-sections"},
    {"-fno-zero-initialized-in-bss", "-nozero-initialized-in-bss"},
    {"-femulated-tls", "-emulated-tls"},
};

} // namespace

std::optional<CompilerJob> CompilerJob::of(const Words& job) {
  if (!isCompilerJob(job) || job.size() <= InputWords || job[job.size() - InputWords] != "-x")
    return std::nullopt;
  const bool isOurLanguage = isOneOf(valueOf(job, "-x"), {"c", "c++", "cpp-output", "c++-cpp-output", "ir"});
  const bool isForDevice = has(job, {"-fcuda-is-device", "-fopenmp-is-target-device", "-fopenmp-is-device"});
  const bool wantsNoPasses = has(job, {"-disable-llvm-passes", "-disable-llvm-optzns"});
  const auto action = std::ranges::find_if(job, [](const std::string& word) {
    return isOneOf(word, {"-emit-obj", "-S", "-emit-llvm", "-emit-llvm-bc"});
  });
  if (!isOurLanguage || isForDevice || wantsNoPasses || action == job.end()) return std::nullopt;
  return CompilerJob(job, action - job.begin());
}

std::string CompilerJob::level() const {
  std::string level = "O0";
  for (const std::string& word : words_) {
    if (isOneOf(word, {"-O0", "-O1", "-O2", "-Os", "-Oz"}))
      level = word.substr(1);
    else if (isOneOf(word, {"-O", "-Og"}))
      level = "O1";
    else if (word.starts_with("-O"))
      level = "O3";
  }
  return level;
}

CompilerJob CompilerJob::with(const Words& flags) const { return {withFlags(words_, flags), action_}; }

CompilerJob CompilerJob::forObject(const std::string& path) const {
  CompilerJob job = *this;
  job.words_[action_] = "-emit-obj";
  setValue(job.words_, "-o", path);
  return job;
}

Words CompilerJob::writingText(const std::string& path) const {
  Words job = words_;
  job[action_] = "-emit-llvm";
  setValue(job, "-o", path);
  std::erase(job, "-emit-llvm-uselists");
  return job;
}

Words CompilerJob::frontEnd(const std::string& ir) const {
  return withFlags(writingText(ir), {"-disable-llvm-passes"});
}

Words CompilerJob::lowering(const std::string& ir, const std::string& lowered) const {
  return withFlags(readingIr(writingText(lowered), ir), {"-O0"});
}

Words CompilerJob::backEnd(const std::string& ir) const {
  return withFlags(readingIr(words_, ir), {"-disable-llvm-passes"});
}

Words CompilerJob::backEndByLlc(const std::string& llc, const std::string& ir) const {
  const bool isForSize = isOneOf(level(), {"Os", "Oz"});
  Words job{llc, isForSize ? "-O2" : '-' + level(), makesObject() ? "-filetype=obj" : "-filetype=asm",
            "-relocation-model=" + valueOf(words_, "-mrelocation-model")};
  for (const LlcFlag& flag : LlcFlags)
    if (has(words_, {flag.ofClang})) job.emplace_back(flag.ofLlc);
  return job + Words{ir, "-o", output()};
}

} // namespace miniopt::cc
