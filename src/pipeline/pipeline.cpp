#include "pipeline/pipeline.h"

#include "pipeline/named_pipelines.h"
#include "pipeline/opt_passes.h"
#include "pipeline/parameters.h"
#include "support/text.h"

namespace miniopt {
namespace {

constexpr std::string_view Nestings =
    "function module cgscc loop loop-mssa devirt extra-vector-passes extra-simple-loop-unswitch-passes";
// Pipelines are read and run by recursion, which must not exhaust the stack.
constexpr unsigned DeepestNesting = 64;
// Each round of a `repeat<N>(...)` is written out, and nested ones multiply.
constexpr unsigned MostRepetitions = 1000;

void append(Pipeline& pipeline, std::string_view text) {
  std::ranges::move(parsePipeline(text), std::back_inserter(pipeline));
}

std::string spell(std::string_view name, std::string_view parameters) {
  if (parameters.empty()) return std::string(name);
  // A printer's go inside the brackets of its name, as in `print<loops;json>`.
  if (name.ends_with('>')) return fmt::format("{};{}>", name.substr(0, name.size() - 1), parameters);
  return fmt::format("{}<{}>", name, parameters);
}

std::string suggestionFor(std::string_view name, AddedPasses added = {}) {
  NearestName nearest(name);
  for (const std::string_view known : passAndPipelineNames(added)) nearest.consider(known);
  if (nearest.best().empty()) return "-print-passes lists them";
  return fmt::format("did you mean '{}'?", nearest.best());
}

void refuseIfLacking(const OptPasses* row, std::string_view name) {
  if (!row || row->treatment != Treatment::Refused) return;
  // A pattern takes in every `print<...>`, and so a misspelt one of miniopt's too.
  if (name.starts_with("print<"))
    throw UsageError(fmt::format("'{}' is not among miniopt's printers; {}", name, suggestionFor(name)));
  throw UsageError(
      fmt::format("'{}' is {}, which miniopt lacks; run it with LLVM's own tools", name, row->detail));
}

void addOptPass(Pipeline& pipeline, const OptPasses& row, std::string_view name) {
  refuseIfLacking(&row, name);
  if (row.treatment == Treatment::Mapped) return append(pipeline, row.detail);
  pipeline.push_back({.absentPass = std::string(name)});
}

/// The "O2" of `default<O2>` or `fatlto-pre-link<thinlto;O2>`.
const NamedPipeline& levelIn(std::string_view name, std::string_view parameters) {
  for (const std::string_view word : split(parameters, ';'))
    if (const NamedPipeline* level = findNamedPipeline(word)) return *level;
  throw UsageError(fmt::format("'{}' needs a level, as in '{}<O2>'", spell(name, parameters), name));
}

void addNamed(Pipeline& pipeline, std::string_view name, std::string_view parameters, AddedPasses added) {
  if (const NamedPipeline* named = findNamedPipeline(name)) return append(pipeline, named->passes());
  if (takesLevel(name)) return append(pipeline, levelIn(name, parameters).passes());
  if (const size_t end = parameters.find(';'); name == "print" && end != std::string_view::npos) {
    const std::string printer = spell(name, parameters.substr(0, end));
    if (findPass(printer)) return addNamed(pipeline, printer, parameters.substr(end + 1), added);
  }
  const std::string spelled = spell(name, parameters);
  if (const PassInfo* pass = findPass(spelled, added)) return pipeline.push_back({pass});

  const bool mapsThisSpelling = !parameters.empty() && findMappedPass(spelled);
  if (const PassInfo* pass = findPass(name, added); pass && !mapsThisSpelling) {
    checkParameters(*pass, parameters);
    return pipeline.push_back({pass, std::string(parameters)});
  }
  if (const OptPasses* row = findOptPass(spelled)) return addOptPass(pipeline, *row, spelled);
  if (const OptPasses* bare = findOptPass(name)) return addOptPass(pipeline, *bare, name);
  throw UsageError(fmt::format("unknown pass '{}'; {}", spelled, suggestionFor(name, added)));
}

std::string printStage(const Stage& stage) {
  if (stage.pass) return spell(stage.pass->name, stage.parameters);
  if (!stage.absentPass.empty()) return stage.absentPass;
  const std::string_view group = stage.group == Stage::Group::Fixpoint ? "fixpoint" : "if-changed";
  return fmt::format("{}({})", group, printPipeline(stage.members));
}

class PipelineParser {
public:
  PipelineParser(std::string_view text, AddedPasses added) : whole_(text), rest_(text), added_(added) {}

  Pipeline parse() {
    Pipeline pipeline;
    readList(pipeline, 0);
    if (!rest_.empty())
      fail(rest_[0] == ')' ? "a ')' closes nothing" : fmt::format("expected ',' before '{}'", rest_));
    return pipeline;
  }

private:
  [[noreturn]] void fail(std::string_view problem) const {
    throw UsageError(fmt::format("in the pipeline '{}': {}", whole_, problem));
  }

  bool accept(char mark) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view readUpTo(std::string_view stops) {
    const std::string_view text = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(text.size());
    return trim(text);
  }

  void readList(Pipeline& pipeline, unsigned depth) {
    if (depth > DeepestNesting) fail("it nests too deeply");
    rest_ = trim(rest_);
    if (rest_.empty() || rest_[0] == ')') return;
    do readStage(pipeline, depth);
    while (accept(','));
  }

  void readStage(Pipeline& pipeline, unsigned depth) {
    const std::string_view name = readUpTo(",()<");
    if (name.empty()) fail("a pass name is missing");
    std::string_view parameters;
    if (accept('<')) {
      parameters = readUpTo(">");
      if (!accept('>')) fail("a '<' is never closed");
    }
    if (!accept('(')) return addNamed(pipeline, name, parameters, added_);
    if (isOneOf(name, "fixpoint if-changed")) {
      Stage& stage = pipeline.emplace_back();
      stage.group = name == "fixpoint" ? Stage::Group::Fixpoint : Stage::Group::IfChanged;
      readList(stage.members, depth + 1);
    } else if (name == "repeat") {
      readRepeated(pipeline, parameters, depth + 1);
    } else if (isOneOf(name, Nestings)) {
      readList(pipeline, depth + 1);
    } else {
      refuseIfLacking(findOptPass(name), name);
      fail(fmt::format(
          "'{}' cannot hold other passes; use 'function(...)', 'fixpoint(...)' or 'if-changed(...)'", name));
    }
    if (!accept(')')) fail("a '(' is never closed");
  }

  /// Reads the list once for each round.
  void readRepeated(Pipeline& pipeline, std::string_view count, unsigned depth) {
    unsigned rounds = 0;
    const bool reachesEnd = readDigits(count, rounds).reachesEnd;
    if (rounds == 0 || !reachesEnd) fail("'repeat' needs a count, as in 'repeat<2>(...)'");
    const std::string_view list = rest_;
    for (unsigned round = 0; round < rounds; ++round) {
      if (++repetitions_ > MostRepetitions) fail("it repeats too often; 'fixpoint(...)' stops by itself");
      rest_ = list;
      readList(pipeline, depth);
    }
  }

  std::string_view whole_;
  std::string_view rest_;
  AddedPasses added_;
  unsigned repetitions_ = 0;
};

} // namespace

Pipeline parsePipeline(std::string_view text, AddedPasses added) {
  return PipelineParser(text, added).parse();
}

std::string printPipeline(std::span<const Stage> stages) {
  std::string text;
  for (const Stage& stage : stages) text.append(text.empty() ? "" : ",").append(printStage(stage));
  return text;
}

bool namesOptPass(std::string_view name) { return !contains(name, "=") && findOptPass(name); }

bool namesPassOrPipeline(std::string_view name, AddedPasses added) {
  const std::string_view stem = name.substr(0, name.find('<'));
  return findPass(name) || findPass(stem, added) || findNamedPipeline(name);
}

std::vector<std::string_view> passAndPipelineNames(AddedPasses added) {
  std::vector<std::string_view> names;
  for (const PassInfo* pass : allPasses(added)) {
    names.push_back(pass->name);
    std::ranges::copy(split(pass->aliases, ' '), std::back_inserter(names));
  }
  for (const NamedPipeline& named : namedPipelines()) names.push_back(named.name);
  return names;
}

bool anyPass(std::span<const Stage> stages, FunctionRef<bool(const PassInfo&)> test) {
  return std::ranges::any_of(stages, [&](const Stage& stage) {
    return stage.pass ? test(*stage.pass) : anyPass(stage.members, test);
  });
}

bool anyPassHas(std::span<const Stage> stages, Traits traits) {
  return anyPass(stages, [&](const PassInfo& pass) { return pass.has(traits); });
}

bool anyPassLacks(std::span<const Stage> stages, Traits traits) {
  return anyPass(stages, [&](const PassInfo& pass) { return !pass.has(traits); });
}

} // namespace miniopt
