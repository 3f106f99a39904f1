#include "command_line.h"

#include "absent_options.h"
#include "api/plugins.h"
#include "help.h"
#include "opt_options.h"
#include "pipeline/parse_subset.h"
#include "program_inputs.h"
#include "response_files.h"
#include "support/text.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <unistd.h>

namespace miniopt {
namespace {

// In seconds. A deadline must fit the clock.
constexpr double LongestTimeout = 1'000'000;

/// Without parsing the command line. `option` has one dash.
std::vector<std::string> valuesOf(std::string_view option, std::span<const std::string> arguments) {
  std::vector<std::string> values;
  bool valueFollows = false;
  for (std::string_view word : arguments) {
    if (word == "--") break;
    if (std::exchange(valueFollows, false)) values.emplace_back(word);
    if (word.starts_with("--")) word.remove_prefix(1);
    valueFollows = word == option;
    if (word.starts_with(fmt::format("{}=", option))) values.emplace_back(word.substr(option.size() + 1));
  }
  return values;
}

class CommandLine {
public:
  explicit CommandLine(AddedPasses added) {
    options_.addedPasses.assign(added.begin(), added.end());
    app_.set_version_flag("--version", [this] { return version(); });
    app_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app_.get_formatter()->column_width(34);
    addFileOptions();
    addPassOptions();
  }

  Options parse(std::span<char* const> arguments) {
    isOpt_ = isCalledOpt(arguments[0]);
    options_.run.passes.respectOptNone = isOpt_;
    ExpandedArguments expanded = expandResponseFiles(
        arguments.subspan(1), [this](std::string_view word) { return awaitsValue(word); });
    options_.listFiles = std::move(expanded.files);
    addPluginPasses(expanded.words);
    try {
      std::vector<std::string> words = respell(expanded.words);
      std::ranges::reverse(words);
      app_.parse(words);
    } catch (const CLI::CallForHelp&) {
      addRarerOptions();
      options_.answer = app_.help() +
                        "When main is run, it gets the words after -- as its arguments.\n"
                        "Options take one dash or two. Each name below is a flag too, and they run in the "
                        "order given.\nMore options are read from each @FILE.\n\n" +
                        listPasses(options_.addedPasses);
    } catch (const CLI::CallForVersion& version) {
      options_.answer = fmt::format("{}\n", version.what());
    } catch (const CLI::ParseError& error) {
      throw UsageError(error.what());
    }
    finish();
    return std::move(options_);
  }

private:
  /// CLI11 compares each new option with all before it. For these, that takes a tenth of a small file's time,
  /// so they are added only once a word needs them.
  void addRarerOptions() {
    if (std::exchange(hasRarerOptions_, true)) return;
    optOptions_.addTuningOptions();
    addDialectOptions();
    optOptions_.addTargetOptions();
    addWatchingOptions();
    optOptions_.addWatchingOptions();
    addExplainingOptions();
    optOptions_.addRemarkOptions();
    addRunningOptions();
    addProvingOptions();
  }

  bool isGiven(const char* name) const {
    const CLI::Option* option = app_.get_option_no_throw(name);
    return option && option->count() != 0;
  }

  std::string version() const {
    // Scripts look for these words.
    const std::string asOpt =
        fmt::format("\n  LLVM version {}.0.0 is the newest that it reads", Dialect::NewestVersion);
    return "miniopt " MINIOPT_VERSION + (isOpt_ ? asOpt : "");
  }

  CLI::Option* addList(const std::string& name, std::vector<std::string>& values, const std::string& help) {
    return app_.add_option(name, values, help)
        ->allow_extra_args(false)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  /// A flag that may also be given one of the values in `choices`; alone it takes the first.
  void addChoiceFlag(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                     const std::string& help) {
    app_.add_flag(fmt::format("{}{{{}}}", name, choices[0]), value, help)->check(CLI::IsMember(choices));
  }

  void addFileOptions() {
    app_.option_defaults()->group("Input and output");
    app_.add_option("file", options_.inputs,
                    "The .ll or .bc file to read, or - for standard input (the default); several are linked")
        ->type_name("FILE")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    app_.add_option("-o,--output", options_.output, "Write here instead of to standard output")
        ->type_name("FILE");
    app_.add_flag("-S")->description("Write text, which is the default unless miniopt is called opt");
    app_.add_flag("--emit-bitcode", options_.emitsBitcode, "Write bitcode, through llvm-as")->excludes("-S");
    app_.add_option("--llvm-as", options_.bitcodeTools.assembler, "Write bitcode with this program")
        ->type_name("PROGRAM");
    app_.add_option("--llvm-dis", options_.bitcodeTools.disassembler, "Read bitcode with this program")
        ->type_name("PROGRAM");
    app_.add_flag("--disable-output", options_.disableOutput, "Write no IR");
    app_.add_flag("--strict", options_.parse.strict, "Reject what the input's LLVM version would reject");
    app_.add_flag("-w", options_.hidesWarnings, "Show no warnings");
    addChoiceFlag("--color", colour_, {"always", "never", "auto"},
                  "Colour messages: always, never, or auto (on a terminal)");
  }

  void addPassOptions() {
    app_.option_defaults()->group("Passes");
    addList("-p,--passes", pipelines_, "Run these passes, as in mem2reg,fixpoint(constprop,simplifycfg)")
        ->type_name("LIST");
    addList("--load-pass-plugin", options_.plugins, "Add the passes of this shared library or Python file")
        ->type_name("FILE");
    app_.add_flag("--print-passes", printsPasses_, "List the passes and pipelines");
    app_.add_flag("--respect-optnone", options_.run.passes.respectOptNone,
                  "Skip functions marked optnone, as opt does");
    app_.add_flag("--ignore-noinline", options_.run.passes.ignoreNoInline,
                  "Inline functions even if they are marked noinline");
    app_.add_option(
            "--subset", subset_,
            "Add only the lab's instructions, those named, as in lab+shl+i64, and what the input uses")
        ->type_name("lab[+WORD...]");
    app_.add_flag("--whole-program", isWholeProgram_,
                  "Only main is seen from outside: run internalize first");
    app_.add_option("--vector-bits", options_.run.passes.vectorBits,
                    "The width of the target's vectors; 0 keeps all code scalar")
        ->check(CLI::IsMember({0, 64, 128, 256, 512}).description(""))
        ->type_name("N");
    app_.add_option("-j,--jobs", options_.threads,
                    "Use this many threads; the output is the same for any number")
        ->check(CLI::Range(1, 256).description(""))
        ->type_name("N");
    app_.add_flag("--enable-new-pm")->description("Accepted for opt's sake; no effect");
  }

  void addDialectOptions() {
    app_.option_defaults()->group("Target and dialect");
    app_.add_option("--mtriple", options_.parse.triple, "Set the target triple")->type_name("TRIPLE");
    app_.add_option("--data-layout", options_.parse.dataLayout, "Set the data layout")->type_name("LAYOUT");
    app_.add_option("--pointers", pointers_, "Write typed pointers (i32*) or opaque ones (ptr)")
        ->check(CLI::IsMember({"typed", "opaque"}))
        ->type_name("");
    app_.add_option("--llvm-version", options_.target.version, "Write IR that this LLVM version reads")
        ->check(CLI::Range(Dialect::OldestVersion, Dialect::NewestVersion).description(""))
        ->type_name("N");
  }

  void addWatchingOptions() {
    app_.option_defaults()->group("Watching the passes (on standard error)");
    app_.add_flag("--verify-each", options_.run.verifyEach, "Verify the IR after every pass");
    addChoiceFlag("--stats", statistics_, {"table", "json"}, "Count what each pass did; =json for scripts");
    addChoiceFlag("--time-passes", times_, {"table", "json"}, "Time each pass; =json for scripts");
    app_.add_flag("--print-before-all", options_.dumps.beforeAll, "Print the IR before every pass");
    app_.add_flag("--print-after-all", options_.dumps.afterAll, "Print the IR after every pass");
    addList("--print-before", printBefore_, "Print the IR before these passes")->type_name("PASSES");
    addList("--print-after", printAfter_, "Print the IR after these passes")->type_name("PASSES");
    app_.add_option("--opt-bisect-limit", options_.bisectLimit,
                    "Run only the first N steps, and list them all")
        ->type_name("N");
  }

  void addExplainingOptions() {
    app_.option_defaults()->group("Explaining the passes");
    addChoiceFlag("--print-changed", printChanged_,
                  {"whole", "diff", "quiet", "diff-quiet", "cdiff", "cdiff-quiet"},
                  "Print each function that a pass changed; =diff for only the changes");
    addList("--filter-print-funcs", functionLists_,
            "Show only these functions, in every kind of output but the IR")
        ->type_name("NAMES");
    app_.add_flag("--explain", explainsAll_, "Say what was done, and what was not and why");
    app_.add_option("--pass-remarks", donePattern_, "Say what these passes did")->type_name("REGEX");
    app_.add_option("--pass-remarks-missed", missedPattern_, "Say what these passes did not do, and why")
        ->type_name("REGEX");
    app_.add_option("--pass-remarks-analysis", analysisPattern_, "The same")->type_name("REGEX");
    app_.add_option("--dot-dir", options_.graphs.folder, "Where -dot-cfg and its kin write (default: here)")
        ->type_name("DIR");
    app_.add_option("--report", options_.report, "Write a web page that shows every step")->type_name("FILE");
  }

  void addRunningOptions() {
    Execution& execution = options_.execution;
    app_.option_defaults()->group("Running the program");
    CLI::Option* run =
        app_.add_flag("--run", execution.runs, "Run main after the passes; IR is written only with -o");
    CLI::Option* check = app_.add_flag("--check", execution.checks,
                                       "Run main after each pass, and stop at one that changes its result");
    app_.add_option("--compare", execution.theirs,
                    "Check that this optimized version does what the input does")
        ->type_name("FILE")
        ->excludes(run, check, "--passes", "--output", "--report");
    addList("--runtime", execution.runtime, "Link this file into the input, and into the compared file")
        ->type_name("FILE");
    const auto addLimit = [&](const char* name, uint64_t& limit, std::string_view help) {
      return app_.add_option(name, limit, fmt::format("{} (default: {})", help, limit))
          ->type_name("N")
          ->check(CLI::Range(int64_t{1}, INT64_MAX).description(""));
    };
    runSettings_ = {
        addList(
            "--input", execution.inputs,
            "The program's standard input (default: miniopt's); repeat it, or name a folder, for more runs")
            ->type_name("FILE"),
        app_.add_flag("--no-poison", allowsPoison_, "Let arithmetic wrap, instead of stopping at poison"),
        addLimit("--max-steps", execution.settings.maxSteps, "Stop after N instructions"),
        addLimit("--max-memory", execution.settings.maxMegabytes, "Stop at N MiB of memory"),
        addLimit("--max-depth", execution.settings.maxDepth, "Stop at calls nested N deep"),
        addLimit("--max-slowdown", execution.settings.maxSlowdown,
                 "Stop a version after N times the original's instructions, and 10,000,000 more")};
    app_.add_option("--result", execution.result, "Write how the run ended, or the verdicts, here as JSON")
        ->type_name("FILE");
    addChoiceFlag("--profile", profile_, {"table", "json"},
                  "Run main, and count its instructions; =json for scripts");
    addList("--weights", weights_, "What opcodes cost, as in sdiv=50,memory=2,phi=0; or contest")
        ->type_name("LIST");
    app_.add_flag("--trace", execution.traces, "Run main, and print each instruction with its values")
        ->excludes("--compare");
    app_.add_flag("--debug", execution.debugs, "Run main at a prompt like gdb's, which also steps backwards")
        ->excludes("--compare", "--check", "--trace", "--profile", "--result");
  }

  void addProvingOptions() {
    Execution& execution = options_.execution;
    app_.option_defaults()->group("Proving a change right");
    app_.add_flag("--prove", execution.proves,
                  "Decide for every input: --compare, --check, the passes, or else @src against @tgt")
        ->excludes("--run", "--profile", "--trace", "--debug");
    app_.add_option("--timeout", execution.proofSeconds,
                    fmt::format("The time for each function (default: {})", execution.proofSeconds))
        ->type_name("SECONDS");
    app_.add_option("--prove-memory", execution.proofMegabytes,
                    fmt::format("The solver's MiB for each function (default: {})", execution.proofMegabytes))
        ->check(CLI::Range(1, 1 << 20).description(""))
        ->type_name("N")
        ->needs("--prove");
  }

  /// Before the rest is read, since each of their passes is a flag.
  void addPluginPasses(std::span<const std::string> arguments) {
    for (const PassInfo* pass : api::loadPlugins(valuesOf("-load-pass-plugin", arguments))) {
      if (findOption(pass->name))
        throw FileError(fmt::format("a plugin's pass cannot be named '{}', as an option is", pass->name));
      options_.addedPasses.push_back(pass);
    }
  }

  [[noreturn]] void rejectUnknown(std::string_view word, std::string_view name) const {
    NearestName nearest(name);
    for (const std::string_view known : passAndPipelineNames(options_.addedPasses)) nearest.consider(known);
    for (const CLI::Option* option : app_.get_options())
      for (const std::string& known : option->get_lnames()) nearest.consider(known);
    throw UsageError(fmt::format(
        "unknown pass or option '{}'; {}", word,
        nearest.best().empty() ? "--help lists them" : fmt::format("did you mean '-{}'?", nearest.best())));
  }

  static std::string_view withoutDashes(std::string_view word) { return word.substr(word[1] == '-' ? 2 : 1); }
  static bool isOption(std::string_view word) { return word.size() >= 2 && word[0] == '-'; }

  const CLI::Option* findOption(std::string_view name) {
    const std::string spelled = fmt::format("{}{}", name.size() == 1 ? "-" : "--", name);
    if (!app_.get_option_no_throw(spelled)) addRarerOptions();
    return app_.get_option_no_throw(spelled);
  }

  bool standsForPasses(std::string_view text) {
    if (namesPassOrPipeline(text, options_.addedPasses)) return true;
    return namesOptPass(text) && !findOption(text) && !findAbsentOption(text);
  }

  /// Whether the next argument belongs to this one.
  bool awaitsValue(std::string_view word) {
    if (!isOption(word)) return false;
    const std::string_view name = withoutDashes(word);
    if (contains(name, "=") || namesPassOrPipeline(name)) return false;
    if (const CLI::Option* option = findOption(name)) return option->get_items_expected_min() != 0;
    const AbsentOptions* ignored = findAbsentOption(name);
    return ignored && ignored->needsValue(name);
  }

  /// False unless it is one of opt's options that miniopt does not act on. Throws UsageError.
  bool ignore(std::string_view text) {
    const std::string_view name = text.substr(0, text.find('='));
    const AbsentOptions* row = findAbsentOption(name);
    if (!row) return false;
    if (row->treatment == Treatment::Refused)
      throw UsageError(fmt::format("'-{}' needs LLVM's own opt: it {}", name, row->purpose));
    const bool switchesOff =
        name.starts_with("enable-") && (text.ends_with("=false") || text.ends_with("=0"));
    if (row->treatment == Treatment::Skipped || switchesOff)
      warnings_ += fmt::format("miniopt: warning: '-{}' is ignored: it {}\n", text, row->purpose);
    return true;
  }

  /// `text` is `word` without its dashes. Returns whether the next argument is this option's value.
  bool respellOption(std::string_view word, std::string_view text, std::vector<std::string>& words) {
    const size_t end =
        text.size() > 1 && text[0] == 'j' && isDigit(text[1]) ? 1 : std::min(text.find('='), text.size());
    const std::string name = fmt::format("{}{}", end == 1 ? "-" : "--", text.substr(0, end));
    const CLI::Option* option = findOption(text.substr(0, end));
    if (!option) rejectUnknown(word, text.substr(0, end));
    const bool takesValue = option->get_items_expected_min() != 0;
    const bool valueFollows = takesValue && end == text.size();
    words.push_back(takesValue ? name : name + std::string(text.substr(end)));
    if (takesValue && !valueFollows) words.emplace_back(text.substr(text[end] == '=' ? end + 1 : end));
    return valueFollows;
  }

  /// opt's options have one dash, which CLI11 would take for a run of letters.
  std::vector<std::string> respell(std::span<const std::string> arguments) {
    std::vector<std::string> words;
    bool isValue = false;
    bool isIgnoredValue = false;
    for (size_t index = 0; index < arguments.size(); ++index) {
      const std::string_view word = arguments[index];
      if (std::exchange(isIgnoredValue, false)) continue;
      if (word == "--" && !isValue) {
        lastWords_.assign(arguments.begin() + index + 1, arguments.end());
        break;
      }
      if (std::exchange(isValue, false) || !isOption(word)) {
        words.emplace_back(word);
        continue;
      }
      const std::string_view text = withoutDashes(word);
      // With one dash it is opt's -debug, which scripts pass.
      const bool asksForDebugger = word == "--debug" && !isOpt_;
      if (standsForPasses(text))
        words.push_back(fmt::format("--passes={}", text));
      else if (!asksForDebugger && ignore(text))
        isIgnoredValue = awaitsValue(word);
      else
        isValue = respellOption(word, text, words);
    }
    if (isIgnoredValue) throw UsageError(fmt::format("{} needs a value", arguments.back()));
    return words;
  }

  std::vector<const PassInfo*> passesNamed(const std::vector<std::string>& lists) const {
    std::vector<const PassInfo*> passes;
    for (const std::string& list : lists)
      for (const Stage& stage : parsePipeline(list, options_.addedPasses)) passes.push_back(stage.pass);
    return passes;
  }

  static TableFormat formatNamed(std::string_view name) {
    if (name.empty()) return TableFormat::None;
    return name == "json" ? TableFormat::Json : TableFormat::Text;
  }

  static ChangeStyle changeStyleNamed(std::string_view name) {
    if (name.empty()) return ChangeStyle::None;
    return contains(name, "diff") ? ChangeStyle::Diff : ChangeStyle::Whole;
  }

  void finishExplaining() {
    for (const std::string& list : functionLists_)
      for (const std::string_view name : split(list, ',')) options_.functions.names.emplace_back(name);
    options_.changes = changeStyleNamed(printChanged_);
    if (analysisPattern_)
      missedPattern_ = missedPattern_ ? *missedPattern_ + '|' + *analysisPattern_ : analysisPattern_;
    if (explainsAll_ && !donePattern_ && !missedPattern_) donePattern_ = missedPattern_ = "";
    if (donePattern_) options_.remarks.done = passesMatching(*donePattern_, options_.addedPasses);
    if (missedPattern_) options_.remarks.missed = passesMatching(*missedPattern_, options_.addedPasses);
    options_.run.explains = donePattern_ || missedPattern_ || options_.report;
  }

  /// The words after `--` are files, unless `main` is to run. Then only the first is, if no other was named.
  void finishFiles() {
    Execution& execution = options_.execution;
    const bool lacksFile = !isGiven("file") && !lastWords_.empty();
    const size_t files = execution.isWanted() ? size_t{lacksFile} : lastWords_.size();
    if (lacksFile) options_.inputs.clear();
    options_.inputs.insert(options_.inputs.end(), lastWords_.begin(), lastWords_.begin() + files);
    execution.settings.arguments.assign(lastWords_.begin() + files, lastWords_.end());
    options_.inputs.insert(options_.inputs.end(), execution.runtime.begin(), execution.runtime.end());
    execution.inputs = listProgramInputs(execution.inputs);
  }

  /// Standard input has the commands. Only a terminal can serve the program as well.
  void finishDebugging() {
    std::vector<std::string>& inputs = options_.execution.inputs;
    if (std::ranges::count(options_.inputs, "-") != 0)
      throw UsageError("--debug reads its commands from standard input, so the IR must be in a file");
    if (inputs.size() > 1) throw UsageError("--debug takes one --input");
    if (inputs[0] != "-" || isatty(STDIN_FILENO) != 0) return;
    if (isGiven("--input")) throw UsageError("standard input can be read only once");
    inputs[0] = "/dev/null";
  }

  void finishRunning() {
    Execution& execution = options_.execution;
    execution.settings.checksPoison = !allowsPoison_;
    execution.profile = formatNamed(profile_);
    execution.runs |= execution.traces || execution.debugs || (!profile_.empty() && !execution.theirs);
    for (const std::string& list : weights_) execution.weights.read(list);
    options_.disableOutput |= execution.runs && !isGiven("--output");
    for (const CLI::Option* setting : runSettings_)
      if (setting->count() != 0 && !execution.isWanted())
        throw UsageError(fmt::format("{} {}", setting->get_name(),
                                     execution.proves ? "is for running main, which --prove does not do"
                                                      : "needs --run, --check or --compare"));
  }

  void finishProving() {
    const Execution& execution = options_.execution;
    options_.disableOutput |= execution.proves && !execution.checks && !isGiven("--output");
    options_.showsProgress = isatty(STDERR_FILENO) != 0;
    for (const char* name : {"--result", "--runtime", "--weights"})
      if (isGiven(name) && !execution.isWanted() && !execution.proves)
        throw UsageError(fmt::format("{} needs --run, --check, --compare or --prove", name));
    if (isGiven("--timeout") && !execution.proves && !execution.theirs)
      throw UsageError("--timeout needs --prove or --compare");
    const bool isSensible = execution.proofSeconds > 0 && execution.proofSeconds <= LongestTimeout;
    if (!isSensible)
      throw UsageError(fmt::format("--timeout must be above 0, and at most {}", LongestTimeout));
  }

  void takeOptDefaults() {
    if (!isGiven("-S") && !isGiven("--emit-bitcode")) options_.emitsBitcode = true;
    options_.graphs.optInputName = options_.inputs[0] == "-" ? "<stdin>" : options_.inputs[0];
  }

  void finish() {
    finishExplaining();
    finishRunning();
    finishFiles();
    if (options_.execution.debugs) finishDebugging();
    if (isOpt_) takeOptDefaults();
    finishProving();
    if (printsPasses_) options_.answer = listPasses(options_.addedPasses);
    if (isWholeProgram_) pipelines_.insert(pipelines_.begin(), "internalize");
    for (const std::string& text : pipelines_)
      std::ranges::move(parsePipeline(text, options_.addedPasses), std::back_inserter(options_.pipeline));
    if (!options_.hidesWarnings) options_.preamble = warnings_;
    optOptions_.finish();
    options_.dumps.before = passesNamed(printBefore_);
    options_.dumps.after = passesNamed(printAfter_);
    if (subset_) options_.run.passes.subset = parseSubset(*subset_);
    options_.statistics = formatNamed(statistics_);
    options_.times = formatNamed(times_);
    options_.run.measures = !statistics_.empty() || !times_.empty();
    options_.colour = colour_ == "always" ||
                      (colour_ == "auto" && isatty(STDERR_FILENO) != 0 && !std::getenv("NO_COLOR")) ||
                      printChanged_.starts_with("cdiff");

    if (!pointers_.empty()) options_.target.typedPointers = pointers_ == "typed";
    options_.parse.strictVersion = options_.target.version.value_or(0);
    if (pointers_ == "opaque" &&
        options_.target.version.value_or(Dialect::NewestVersion) < Dialect::LastTypedVersion)
      throw UsageError(fmt::format("LLVM {} cannot read opaque pointers", options_.parse.strictVersion));
    if (options_.parse.dataLayout && !DataLayout::parse(*options_.parse.dataLayout))
      throw UsageError(fmt::format("the data layout '{}' is malformed", *options_.parse.dataLayout));
  }

  CLI::App app_{"miniopt reads LLVM IR as text, runs the passes named, and prints the result.", "miniopt"};
  Options options_;
  OptOptions optOptions_{app_, options_};
  std::string warnings_;
  std::vector<std::string> pipelines_;
  std::vector<std::string> printBefore_;
  std::vector<std::string> printAfter_;
  std::string colour_ = "auto";
  std::optional<std::string> subset_;
  std::string pointers_;
  std::string statistics_;
  std::string times_;
  std::string printChanged_;
  std::string profile_;
  std::vector<std::string> weights_;
  std::vector<std::string> lastWords_; ///< Those after `--`.
  std::vector<std::string> functionLists_;
  std::optional<std::string> donePattern_;
  std::optional<std::string> missedPattern_;
  std::optional<std::string> analysisPattern_;
  std::vector<const CLI::Option*> runSettings_;
  bool hasRarerOptions_ = false;
  bool isOpt_ = false;
  bool explainsAll_ = false;
  bool allowsPoison_ = false;
  bool isWholeProgram_ = false;
  bool printsPasses_ = false;
};

} // namespace

Options parseCommandLine(std::span<char* const> arguments, AddedPasses added) {
  return CommandLine(added).parse(arguments);
}

std::optional<std::string> findResultPath(std::span<char* const> arguments) {
  const std::vector<std::string> paths =
      valuesOf("-result", std::vector<std::string>(arguments.begin(), arguments.end()));
  return paths.empty() ? std::nullopt : std::optional(paths.back());
}

} // namespace miniopt
