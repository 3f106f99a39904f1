#include "transforms/ipo/inline_target.h"

#include "ir/module.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

std::string_view valueOf(const Function& function, std::string_view key) {
  const Attribute* attribute = function.attributes().find(key);
  return attribute ? attribute->text : "";
}

bool hasSameValue(const Function& caller, const Function& callee, std::string_view key) {
  if (caller.attributes().hasSameStrings(callee.attributes())) return true;
  return valueOf(caller, key) == valueOf(callee, key);
}

bool isAdded(std::string_view feature) { return feature.starts_with('+'); }

/// Most added features only allow more. These replace the instruction set, or the way floats are passed.
bool takesAway(std::string_view feature) {
  return feature.starts_with('-') ||
         isOneOf(feature, "+thumb-mode +16bit-mode +32bit-mode +64bit-mode +mips16 +micromips "
                          "+soft-float +single-float +spe +efpu2");
}

struct Processors {
  std::string_view names;
  std::string_view features; ///< Besides those of the rows below.
};

constexpr Processors X86Levels[] = {
    {"x86-64-v4 skylake-avx512 cascadelake icelake-client icelake-server tigerlake sapphirerapids znver4 "
     "znver5",
     "+avx512f +avx512bw +avx512cd +avx512dq +avx512vl"},
    {"x86-64-v3 haswell broadwell skylake alderlake raptorlake meteorlake znver1 znver2 znver3",
     "+avx +avx2 +bmi +bmi2 +f16c +fma +lzcnt +movbe +xsave"},
    {"x86-64-v2 nehalem westmere sandybridge ivybridge", "+crc32 +popcnt +sse4.2"},
    {"penryn", "+cx16 +sahf +sse3 +ssse3 +sse4.1"},
    {"x86-64", "+cmov +cx8 +fxsr +mmx +sse +sse2 +x87"},
};
// Each of these includes those after it.
constexpr std::string_view X86VectorUnits[] = {"+avx512f", "+avx2", "+avx",  "+sse4.2", "+sse4.1",
                                               "+ssse3",   "+sse3", "+sse2", "+sse"};

bool comesWithProcessor(std::string_view feature, const Function& function) {
  const std::string_view processor = valueOf(function, "target-cpu");
  const std::string_view triple = function.module().triple;
  if (triple.starts_with("aarch64") || triple.starts_with("arm64"))
    return isOneOf(processor, "generic apple-m1") && isOneOf(feature, "+neon +fp-armv8");
  bool hasLevel = false;
  for (const Processors& level : X86Levels) {
    hasLevel |= isOneOf(processor, level.names);
    if (isOneOf(feature, level.features)) return hasLevel;
  }
  return false;
}

/// Whether the function has a feature that it does not list.
bool isImplied(std::string_view feature, const Function& function, std::span<const std::string_view> listed) {
  // Taking one feature away also takes all that are built on it.
  if (std::ranges::any_of(listed, takesAway)) return false;
  const auto* unit = std::ranges::find(X86VectorUnits, feature);
  const bool hasWiderUnit = unit != std::end(X86VectorUnits) &&
                            std::find_first_of(X86VectorUnits, unit, listed.begin(), listed.end()) != unit;
  return hasWiderUnit || comesWithProcessor(feature, function);
}

/// Whether `first` lists a processor feature of this kind that `second` lacks.
bool hasFeatureBeyond(const Function& first, const Function& second, bool (*isOfKind)(std::string_view)) {
  if (hasSameValue(first, second, "target-features")) return false;
  const std::vector<std::string_view> others = split(valueOf(second, "target-features"), ',');
  return std::ranges::any_of(split(valueOf(first, "target-features"), ','), [&](std::string_view feature) {
    return isOfKind(feature) && std::ranges::count(others, feature) == 0 &&
           !isImplied(feature, second, others);
  });
}

bool isAny(std::string_view) { return true; }

bool isSameMachine(const Function& first, const Function& second) {
  return hasSameValue(first, second, "target-cpu") && !hasFeatureBeyond(first, second, isAny) &&
         !hasFeatureBeyond(second, first, isAny);
}

bool holdsVector(const Type* type) {
  return type->isVector() || (type->isAggregate() && std::ranges::any_of(type->spelledParts(), holdsVector));
}

bool passesVector(const Instruction* call) {
  if (!call->isCall() || call->callsIntrinsic() || call->callee()->kind() == ValueKind::InlineAsm)
    return false;
  const auto isVector = [](const Value* value) { return holdsVector(value->type()); };
  return isVector(call) || std::ranges::any_of(call->arguments(), isVector);
}

bool passesVectors(const Function& function) {
  return std::ranges::any_of(function.blocks(), [](const Block* block) {
    return std::ranges::any_of(block->instructions(), passesVector);
  });
}

/// Arm's streaming mode has other instructions, and vectors of another length.
enum class Streaming : uint8_t { Off, On, Either };

Streaming streamingModeOf(const Function& function) {
  const AttributeSet attributes = function.attributes();
  if (attributes.find("aarch64_pstate_sm_enabled") || attributes.find("aarch64_pstate_sm_body"))
    return Streaming::On;
  return attributes.find("aarch64_pstate_sm_compatible") ? Streaming::Either : Streaming::Off;
}

bool mayNeedOtherVectorLength(const Function& caller, const Function& callee) {
  const Streaming mode = streamingModeOf(callee);
  if (mode != Streaming::Either && mode != streamingModeOf(caller)) return true;
  const Attribute* needed = callee.attributes().find(Attr::VScaleRange);
  const Attribute* given = caller.attributes().find(Attr::VScaleRange);
  return needed && (!given || *given != *needed);
}

} // namespace

std::string_view impossibleOnTarget(const Function& caller, const Function& callee) {
  if (mayNeedOtherVectorLength(caller, callee)) return "its vectors may have another length";
  if (hasFeatureBeyond(callee, caller, isAdded)) return "it needs processor features that the caller lacks";
  if (!isSameMachine(caller, callee) && passesVectors(callee))
    return "with the caller's processor features, its calls would pass vectors in other registers";
  return "";
}

bool isForOtherProcessor(const Function& caller, const Function& callee) {
  const bool namesProcessor = !valueOf(callee, "target-cpu").empty();
  if (namesProcessor && !hasSameValue(caller, callee, "target-cpu")) return true;
  return hasFeatureBeyond(callee, caller, takesAway) || hasFeatureBeyond(caller, callee, takesAway);
}

} // namespace miniopt
