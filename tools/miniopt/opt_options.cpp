#include "opt_options.h"

#include "help.h"
#include "pipeline/opt_passes.h"
#include "response_files.h"

#include <CLI/App.hpp>

namespace miniopt {
namespace {

/// A list may be given in several options, each with commas.
CLI::Option* addNames(CLI::App& app, const std::string& name, std::vector<std::string>& values,
                      const std::string& help) {
  const auto add = [&values](const std::string& list) {
    for (const std::string_view value : split(list, ','))
      if (!value.empty()) values.emplace_back(value);
  };
  return app.add_option_function<std::string>(name, add, help)->trigger_on_parse();
}

/// The back end takes no "native" from an attribute, so this names a class that the processor belongs to.
std::string nativeProcessor() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
    return "x86-64-v3";
  return __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt") ? "x86-64-v2" : "x86-64";
#else
  return "generic";
#endif
}

/// The stages as flags, as opt once listed its own.
std::string listArguments(const Pipeline& pipeline) {
  std::string text = "Pass Arguments: ";
  for (const Stage& stage : pipeline)
    text += fmt::format(" -{}{}", stage.pass ? "" : "passes=", printPipeline({&stage, 1}));
  return text + '\n';
}

} // namespace

void OptOptions::addTargetOptions() {
  FunctionMarks& marks = options_.marks;
  app_.add_option("--mcpu", marks.processor, "Set the processor of each function that names none")
      ->type_name("NAME");
  addNames(app_, "--mattr", marks.features, "Add or remove processor features, as in +avx2,-fma")
      ->type_name("LIST");
  app_.add_option("--frame-pointer", marks.framePointer, "Set this attribute where a function lacks it")
      ->check(CLI::IsMember({"all", "non-leaf", "none"}))
      ->type_name("");
  app_.add_flag("--disable-simplify-libcalls", marks.hasNoBuiltins, "Assume nothing of the C library");
  addNames(app_, "--disable-builtin", marks.forbiddenBuiltins, "Assume nothing of these C functions")
      ->type_name("NAMES");
}

void OptOptions::addTuningOptions() {
  app_.option_defaults()->group("Tuning the passes");
  app_.add_option("--inline-threshold", tuning_.inlineThreshold,
                  "What a call may cost to inline, at 5 an instruction (default: 225)")
      ->type_name("N");
  app_.add_flag("--disable-inlining", tuning_.disablesInlining, "Inline only what is alwaysinline");
  app_.add_option("--unroll-count", tuning_.unrollCount, "Unroll loops this many times")->type_name("N");
  app_.add_option("--unroll-threshold", tuning_.unrollThreshold,
                  "The instructions of a fully unrolled loop (default: 200)")
      ->type_name("N");
  app_.add_flag("--unroll-allow-partial", tuning_.unrollsInPart, "With =false, unroll only fully");
  app_.add_flag("--unroll-runtime", tuning_.unrollsAtRuntime, "With =false, only loops of a known length");
  app_.add_flag("--disable-loop-unrolling", tuning_.disablesUnrolling, "Unroll only where a pragma asks");
  app_.add_flag("--vectorize-loops,!--disable-loop-vectorization", tuning_.vectorizesLoops,
                "With =false, leave out loop-vectorize");
  app_.add_flag("--vectorize-slp,!--disable-slp-vectorization", tuning_.vectorizesStores,
                "With =false, leave out slp-vectorizer");
  app_.add_option("--force-vector-interleave", tuning_.interleaveCount, "Vectors in a round of a small loop")
      ->type_name("N");
  addNames(app_, "--internalize-public-api-list", publicNames_,
           "internalize keeps these visible; * and ? are wildcards")
      ->type_name("NAMES");
  app_.add_option("--internalize-public-api-file", publicNamesFile_, "The same, with a name on each line")
      ->type_name("FILE");
  app_.add_flag("--print-pipeline-passes", printsPipeline_, "Print what would run, as -passes= takes it");
  app_.add_flag("--print-opt-passes", printsOptPasses_,
                "List what is done with opt's other passes and options");
}

void OptOptions::addWatchingOptions() {
  app_.add_flag("--print-module-scope", options_.dumps.wholeModule,
                "Print the whole module where one function would be");
  app_.add_option("--debug-pass", debugLevel_, "List the passes as flags before they run")
      ->check(CLI::IsMember({"Disabled", "Arguments", "Structure", "Executions", "Details"}).description(""))
      ->type_name("Arguments");
}

void OptOptions::addRemarkOptions() {
  app_.add_option("--pass-remarks-output", options_.remarksFile, "Write all remarks here, as LLVM's YAML")
      ->type_name("FILE");
  app_.add_option("--pass-remarks-filter", remarkFilter_, "Write only those of these passes")
      ->type_name("REGEX");
  app_.add_option("--pass-remarks-format", "The only format")->check(CLI::IsMember({"yaml"}))->type_name("");
  app_.add_flag("--analyze", analyzes_, "Print the analyses named, as in -loops, instead of the IR");
}

void OptOptions::finishTarget() {
  std::string& processor = options_.marks.processor;
  if (processor == "help" || std::ranges::count(options_.marks.features, "help") != 0)
    throw UsageError("miniopt has no list of processors; 'llc -mcpu=help' prints one");
  if (processor == "native") processor = nativeProcessor();
}

void OptOptions::finishTuning() {
  if (publicNamesFile_) {
    options_.listFiles.push_back(*publicNamesFile_);
    const std::string text = readListFile(*publicNamesFile_);
    for (const std::string_view line : split(text, '\n'))
      if (!trim(line).empty()) publicNames_.emplace_back(trim(line));
  }
  if (publicNamesFile_ || !publicNames_.empty()) tuning_.publicNames = publicNames_;
  tune(options_.pipeline, tuning_);
}

void OptOptions::finishExplaining() {
  if (options_.dumps.wholeModule && options_.changes == ChangeStyle::Whole)
    options_.changes = ChangeStyle::WholeModule;
  if (!options_.remarksFile) return;
  options_.remarks.written = passesMatching(remarkFilter_.value_or(""), options_.addedPasses);
  options_.run.explains = true;
}

void OptOptions::printAnalyses() {
  options_.disableOutput = true;
  options_.remarks.listsOnStandardOutput = true;
  for (Stage& stage : options_.pipeline) {
    // The alias analyses had nothing to print, and are named for the sake of the others.
    const bool isAliasAnalysis = stage.absentPass.ends_with("aa") || contains(stage.absentPass, "noalias");
    const OptPasses* row = findOptPass(stage.absentPass);
    if (row && row->detail == "an analysis" && !isAliasAnalysis)
      stage = parsePipeline(fmt::format("print<{}>", stage.absentPass))[0];
  }
}

void OptOptions::finish() {
  finishTarget();
  finishTuning();
  finishExplaining();
  if (analyzes_) printAnalyses();
  if (!debugLevel_.empty() && debugLevel_ != "Disabled")
    options_.preamble += listArguments(options_.pipeline);
  if (options_.answer) return;
  if (printsPipeline_) options_.answer = printPipeline(options_.pipeline) + '\n';
  if (printsOptPasses_) options_.answer = listOptPasses();
}

bool isCalledOpt(std::string_view programPath) {
  const std::string_view name = programPath.substr(programPath.rfind('/') + 1);
  constexpr std::string_view Versioned = "opt-";
  return name == "opt" ||
         (name.starts_with(Versioned) && std::ranges::all_of(name.substr(Versioned.size()), isDigit));
}

} // namespace miniopt
