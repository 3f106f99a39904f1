#include "interp/weights.h"

#include "ir/module.h"
#include "pipeline/pipeline.h"
#include "support/text.h"

namespace miniopt {
namespace {

// With this, the cost of a run that takes hours still fits 64 bits.
constexpr uint64_t HeaviestWeight = 1'000'000;
constexpr std::string_view ContestWeights = "division=50,multiplication=4,memory=2";
constexpr std::pair<std::string_view, std::string_view> OpcodeGroups[] = {
    {"division", "sdiv udiv srem urem fdiv frem"}, {"multiplication", "mul fmul"}, {"memory", "load store"}};

uint64_t weightIn(std::string_view entry) {
  const size_t equals = entry.find('=');
  const std::string_view digits = equals == std::string_view::npos ? "" : trim(entry.substr(equals + 1));
  uint64_t weight = UINT64_MAX;
  if (!readDigits(digits, weight).reachesEnd || weight > HeaviestWeight)
    throw UsageError(
        fmt::format("--weights: '{}' is neither 'contest' nor like 'sdiv=50', with a whole number "
                    "from 0 to {}",
                    entry, HeaviestWeight));
  return weight;
}

} // namespace

void Weights::read(std::string_view list) {
  isGiven_ = true;
  for (const std::string_view entry : split(list, ',')) {
    if (trim(entry) == "contest")
      read(ContestWeights);
    else
      set(trim(entry.substr(0, entry.find('='))), weightIn(entry));
  }
}

void Weights::set(std::string_view key, uint64_t weight) {
  const auto* group = std::ranges::find(OpcodeGroups, key, [](const auto& row) { return row.first; });
  if (key == "default") {
    otherwise_ = weight;
  } else if (group != std::end(OpcodeGroups)) {
    for (const std::string_view opcode : split(group->second, ' ')) byOpcode_[opcode] = weight;
  } else if (const OpcodeInfo* row = key.empty() ? nullptr : findOpcode(key)) {
    byOpcode_[row->name] = weight;
  } else {
    throw UsageError(fmt::format(
        "--weights: '{}' is not an opcode, 'division', 'multiplication', 'memory' or 'default'", key));
  }
}

uint64_t Weights::of(std::string_view opcode) const {
  const auto found = byOpcode_.find(opcode);
  return found == byOpcode_.end() ? otherwise_ : found->second;
}

uint64_t Weights::costOf(const OpcodeCounts& counts) const {
  uint64_t cost = 0;
  for (const auto& [opcode, count] : counts) cost += count * of(opcode);
  return cost;
}

OpcodeCounts countInstructions(const Module& module) {
  OpcodeCounts counts;
  for (const Function* function : module.functions())
    forEachInstruction(*function,
                       [&](const Instruction* instruction) { ++counts[info(instruction->opcode()).name]; });
  return counts;
}

} // namespace miniopt
