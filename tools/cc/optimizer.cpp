#include "optimizer.h"

#include "files.h"

#include <iostream>

namespace miniopt::cc {
namespace {

struct Option {
  std::string name;
  std::string value;
};

/// By the names that both the library and the command line have for them.
std::vector<Option> optionsFor(const CompilerJob& job) {
  std::vector<Option> options{{"respect-optnone", "true"}};
  if (overridesLevelZero(job)) options.push_back({"ignore-noinline", "true"});
  if (std::getenv("MINIOPT_FLAGS")) return options;
  if (!has(job.words(), {"-vectorize-loops"})) options.push_back({"vectorize-loops", "false"});
  if (!has(job.words(), {"-vectorize-slp"})) options.push_back({"vectorize-slp", "false"});
  if (has(job.words(), {"-fno-unroll-loops"})) options.push_back({"disable-loop-unrolling", "true"});
  return options;
}

void printWarnings(const Module& module) {
  for (const Message& message : module.messages())
    if (message.kind == "warning") std::cerr << message.rendered;
}

void runProgram(Clang& clang, const CompilerJob& job, const std::string& ir, const std::string& output) {
  const std::string chosen = environmentVariable("MINIOPT");
  // One thread: make or ninja spreads the work.
  Words command{chosen.empty() ? besideThisProgram("miniopt") : chosen, "-j1", "-S"};
  for (const auto& [name, value] : optionsFor(job))
    command.push_back(value == "true" ? "--" + name : "--" + name + '=' + value);
  const char* flags = std::getenv("MINIOPT_FLAGS");
  const Words passes = flags ? splitWords(flags) : Words{'-' + job.level()};
  clang.runJob(command + passes + Words{ir, "-o", output});
}

} // namespace

bool usesMinioptProgram() { return !environmentVariable("MINIOPT").empty() || std::getenv("MINIOPT_FLAGS"); }

bool overridesLevelZero(const CompilerJob& job) {
  const char* flags = std::getenv("MINIOPT_FLAGS");
  return job.level() == "O0" && flags && splitWords(flags) != Words{"-O0"};
}

Module moduleFor(const CompilerJob& job) {
  Module module;
  for (const auto& [name, value] : optionsFor(job)) module.setOption(name, value);
  return module;
}

void load(Module& module) {
  module.load();
  printWarnings(module);
}

void runPasses(Module& module, const std::string& pipeline) {
  module.runPasses(pipeline);
  printWarnings(module);
}

void optimize(Clang& clang, const CompilerJob& job, const std::string& ir, const std::string& output) {
  if (usesMinioptProgram()) return runProgram(clang, job, ir, output);
  Module module = moduleFor(job);
  module.addText(MappedFile(ir).bytes(), job.input() + " (as IR)");
  load(module);
  optimize(clang, job, module, output);
}

void optimize(Clang& clang, const CompilerJob& job, Module& module, const std::string& output) {
  if (!usesMinioptProgram()) {
    runPasses(module, job.level());
    return module.write(output);
  }
  const std::string ir = clang.workspace().newPath(".ll");
  module.write(ir);
  runProgram(clang, job, ir, output);
}

} // namespace miniopt::cc
