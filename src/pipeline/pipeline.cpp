#include "pipeline/pipeline.h"

#include "pipeline/named_pipelines.h"
#include "pipeline/parameters.h"
#include "support/text.h"

namespace miniopt {
namespace {

constexpr std::string_view Nestings = "function module cgscc loop loop-mssa devirt";
// Pipelines are read and run by recursion, which must not exhaust the stack.
constexpr unsigned DeepestNesting = 64;

class PipelineParser {
public:
  explicit PipelineParser(std::string_view text) : whole_(text), rest_(text) {}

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
    if (!accept('(')) return addNamed(pipeline, name, parameters);
    if (isOneOf(name, "fixpoint if-changed")) {
      Stage& stage = pipeline.emplace_back();
      stage.group = name == "fixpoint" ? Stage::Group::Fixpoint : Stage::Group::IfChanged;
      readList(stage.members, depth + 1);
    } else if (isOneOf(name, Nestings)) {
      readList(pipeline, depth + 1);
    } else {
      fail(fmt::format(
          "'{}' cannot hold other passes; use 'function(...)', 'fixpoint(...)' or 'if-changed(...)'", name));
    }
    if (!accept(')')) fail("a '(' is never closed");
  }

  static void addNamed(Pipeline& pipeline, std::string_view name, std::string_view parameters) {
    if (const NamedPipeline* named = findNamedPipeline(name == "default" ? parameters : name)) {
      std::ranges::move(parsePipeline(named->passes()), std::back_inserter(pipeline));
      return;
    }
    const std::string spelled =
        parameters.empty() ? std::string(name) : fmt::format("{}<{}>", name, parameters);
    if (const PassInfo* pass = findPass(spelled)) return pipeline.push_back({pass});
    const PassInfo* pass = findPass(name);
    if (!pass) {
      NearestName nearest(name == "print" || name == "default" ? std::string_view(spelled) : name);
      for (const std::string_view known : passAndPipelineNames()) nearest.consider(known);
      throw UsageError(fmt::format("unknown pass '{}'; {}", spelled,
                                   nearest.best().empty()
                                       ? "-print-passes lists them"
                                       : fmt::format("did you mean '{}'?", nearest.best())));
    }
    checkParameters(*pass, parameters);
    pipeline.push_back({pass, std::string(parameters)});
  }

  std::string_view whole_;
  std::string_view rest_;
};

} // namespace

Pipeline parsePipeline(std::string_view text) { return PipelineParser(text).parse(); }

bool namesPassOrPipeline(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find('<'));
  return findPass(name) || findPass(stem) || findNamedPipeline(name);
}

std::vector<std::string_view> passAndPipelineNames() {
  std::vector<std::string_view> names;
  for (const PassInfo& pass : passTable()) {
    names.push_back(pass.name);
    std::ranges::copy(split(pass.aliases, ' '), std::back_inserter(names));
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
