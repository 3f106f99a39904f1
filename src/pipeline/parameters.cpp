#include "pipeline/parameters.h"

#include "pipeline/opt_passes.h"
#include "support/text.h"

namespace miniopt {
namespace {

struct OptParameters {
  std::string_view pass;
  std::string_view words; ///< Each may also have "no-" before it. One that ends in '=' takes a value.
};

// Of LLVM 14 to 22.
constexpr OptParameters KnownToOpt[] = {
    {"early-cse", "memssa"},
    {"function-attrs", "skip-non-recursive skip-non-recursive-function-attrs"},
    {"globaldce", "vfe-linkage-unit-visibility"},
    {"gvn", "pre load-pre split-backedge-load-pre memdep memoryssa"},
    {"inline", "only-mandatory"},
    {"instcombine", "verify-fixpoint use-loop-info max-iterations="},
    {"ipsccp", "func-spec"},
    {"licm", "allowspeculation"},
    {"loop-rotate", "header-duplication prepare-for-lto"},
    {"loop-unroll", "O0 O1 O2 O3 full-unroll-max= partial peeling profile-peeling runtime upperbound"},
    {"loop-vectorize", "interleave-forced-only vectorize-forced-only"},
    {"simple-loop-unswitch", "nontrivial trivial"},
    {"simplifycfg",
     "bonus-inst-threshold= forward-switch-cond hoist-common-insts hoist-loads-stores-with-cond-faulting "
     "keep-loops simplify-cond-branch sink-common-insts speculate-blocks speculate-unpredictables "
     "switch-range-to-icmp switch-to-arithmetic switch-to-lookup"},
    {"sroa", "preserve-cfg modify-cfg"},
    {"verify", "cycles domtree loops machine-trace-metrics memoryssa regions safepoint-ir scalar-evolution"},
};

// Scripts may give these a bad value, from the time when they were unknown and ignored. That stays a warning.
constexpr std::string_view LateKeys = "loop-unroll:count= loop-unroll-full:count=";

/// "threshold=" of "threshold=5", or all of a word without a value.
std::string_view keyOf(std::string_view word) {
  const size_t equals = word.find('=');
  return equals == std::string_view::npos ? word : word.substr(0, equals + 1);
}

std::vector<std::string> ownKeysOf(const PassInfo& pass) {
  std::vector<std::string> keys;
  for (const std::string_view word : split(pass.parameters, ' ')) keys.emplace_back(keyOf(word));
  return keys;
}

std::vector<std::string> optKeysOf(const PassInfo& pass) {
  std::vector<std::string> keys;
  const auto* row = std::ranges::find(KnownToOpt, pass.name, &OptParameters::pass);
  if (row == std::end(KnownToOpt)) return keys;
  for (const std::string_view word : split(row->words, ' ')) {
    keys.emplace_back(word);
    keys.push_back(fmt::format("no-{}", word));
  }
  return keys;
}

bool actsOn(const PassInfo& pass, std::string_view word) {
  if (isOneOf(word, pass.parameters)) return true;
  const std::string_view key = keyOf(word);
  const std::string_view value = word.substr(key.size());
  const bool isNumber = !value.empty() && std::ranges::all_of(value, isDigit);
  if (isNumber && isOneOf(fmt::format("{}N", key), pass.parameters)) return true;
  return isOneOf(fmt::format("{}TEXT", key), pass.parameters);
}

std::optional<Diagnostic> findUnknown(const PassInfo& pass, std::string_view word) {
  const std::vector<std::string> optKeys = optKeysOf(pass);
  if (word.empty() || actsOn(pass, word) || std::ranges::count(optKeys, keyOf(word)) != 0)
    return std::nullopt;
  const std::vector<std::string> ownKeys = ownKeysOf(pass);
  if (std::ranges::count(ownKeys, keyOf(word)) != 0)
    return errorAt(NoOffset, "'{}' ignores '{}', which needs a number", pass.name, word);
  NearestName nearest(keyOf(word));
  for (const std::string& key : ownKeys) nearest.consider(key);
  for (const std::string& key : optKeys) nearest.consider(key);

  Diagnostic warning = errorAt(NoOffset, "'{}' has no parameter '{}', which is ignored", pass.name, word);
  if (!nearest.best().empty()) return warning.hint("did you mean '{}'?", nearest.best());
  if (!pass.parameters.empty()) return warning.hint("it takes: {}", pass.parameters);
  return warning;
}

std::optional<Diagnostic> findSkipped(const Stage& stage) {
  const OptPasses* row = findOptPass(stage.absentPass);
  if (!row || row->treatment != Treatment::Skipped) return std::nullopt;
  return errorAt(NoOffset, "'{}' is skipped: it is {}, which miniopt lacks", stage.absentPass, row->detail);
}

} // namespace

void checkParameters(const PassInfo& pass, std::string_view parameters) {
  for (const std::string_view word : split(parameters, ';')) {
    if (actsOn(pass, word)) continue;
    const std::string_view key = keyOf(word);
    const bool setsOwnKey = std::ranges::count(ownKeysOf(pass), key) != 0;
    const bool isLateKey = isOneOf(fmt::format("{}:{}", pass.name, key), LateKeys);
    if ((setsOwnKey && !isLateKey) || pass.has(trait::StrictParameters))
      throw UsageError(
          fmt::format("'{}' has no parameter '{}'; it takes: {}", pass.name, word, pass.parameters));
  }
}

void setParameter(Stage& stage, std::string_view word) {
  std::string text;
  for (const std::string_view old : split(stage.parameters, ';'))
    if (keyOf(old) != keyOf(word)) text.append(old).append(";");
  stage.parameters = text.append(word);
}

std::vector<Remark> warnOfIgnoredWords(std::span<const Stage> stages) {
  std::vector<Remark> warnings;
  for (const Stage& stage : stages) {
    std::ranges::move(warnOfIgnoredWords(stage.members), std::back_inserter(warnings));
    if (std::optional<Diagnostic> warning = findSkipped(stage))
      warnings.push_back({Remark::Kind::Warning, "", "", nullptr, std::move(*warning)});
    for (const std::string_view word : split(stage.parameters, ';'))
      if (std::optional<Diagnostic> warning = findUnknown(*stage.pass, word))
        warnings.push_back({Remark::Kind::Warning, stage.pass->name, "", nullptr, std::move(*warning)});
  }
  return warnings;
}

} // namespace miniopt
