#include "transforms/ipo/inline_target.h"

#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

std::string_view valueOf(const Function& function, std::string_view key) {
  const Attribute* attribute = function.attributes().find(key);
  return attribute ? attribute->text : "";
}

bool hasSameValue(const Function& caller, const Function& callee, std::string_view key) {
  return valueOf(caller, key) == valueOf(callee, key);
}

bool isAdded(std::string_view feature) { return feature.starts_with('+'); }

/// Most added features only allow more. These replace the instruction set, or the way floats are passed.
bool takesAway(std::string_view feature) {
  return feature.starts_with('-') ||
         isOneOf(feature, "+thumb-mode +16bit-mode +32bit-mode +64bit-mode +mips16 +micromips "
                          "+soft-float +single-float +spe +efpu2");
}

/// Whether `first` lists a processor feature of this kind that `second` does not.
bool hasFeatureBeyond(const Function& first, const Function& second, bool (*isOfKind)(std::string_view)) {
  if (hasSameValue(first, second, "target-features")) return false;
  const std::vector<std::string_view> others = split(valueOf(second, "target-features"), ',');
  return std::ranges::any_of(split(valueOf(first, "target-features"), ','), [&](std::string_view feature) {
    return isOfKind(feature) && std::ranges::count(others, feature) == 0;
  });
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
  const bool isSameMachine =
      hasSameValue(caller, callee, "target-cpu") && hasSameValue(caller, callee, "target-features");
  if (!isSameMachine && passesVectors(callee))
    return "with the caller's processor features, its calls would pass vectors in other registers";
  return "";
}

bool isForOtherProcessor(const Function& caller, const Function& callee) {
  const bool namesProcessor = !valueOf(callee, "target-cpu").empty();
  if (namesProcessor && !hasSameValue(caller, callee, "target-cpu")) return true;
  return hasFeatureBeyond(callee, caller, takesAway) || hasFeatureBeyond(caller, callee, takesAway);
}

} // namespace miniopt
