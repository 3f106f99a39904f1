#include "analysis/promised_range.h"

#include "ir/function.h"
#include "support/text.h"

namespace miniopt {
namespace {

/// From `first` up to, but without, `end`. That may wrap round, as unsigned or as signed or both.
Range rangeUpTo(const Integer& first, const Integer& end) {
  const unsigned width = first.width();
  const Integer last = end - Integer(width, 1);
  Range range = Range::full(width);
  if (!last.ult(first)) range = Range::ofUnsigned(width, first.low64(), last.low64());
  if (!last.slt(first)) range = range.intersect(Range::ofSigned(width, first.signed64(), last.signed64()));
  return range;
}

std::optional<Integer> readBound(std::string_view text, unsigned width) {
  const bool isNegative = text.starts_with('-');
  uint64_t magnitude = 0;
  const auto [isNumber, reachesEnd] = readDigits(text.substr(isNegative ? 1 : 0), magnitude);
  if (!isNumber || !reachesEnd) return std::nullopt;
  const Integer bound(width, magnitude);
  return isNegative ? -bound : bound;
}

/// The attribute's text is like "i8 0, 3".
Range rangeInAttributes(AttributeSet attributes, unsigned width) {
  if (!attributes.has(Attr::Range)) return Range::full(width);
  const std::string_view text = trim(attributes.find(Attr::Range)->text);
  const std::string_view bounds = text.substr(text.find(' ') + 1);
  // Without a comma both bounds are the same number, which gives the full range.
  const size_t comma = bounds.find(',');
  const std::optional<Integer> first = readBound(trim(bounds.substr(0, comma)), width);
  const std::optional<Integer> end = readBound(trim(bounds.substr(comma + 1)), width);
  return first && end ? rangeUpTo(first.value(), end.value()) : Range::full(width);
}

/// The node lists pairs of bounds.
Range rangeInMetadata(const MetadataNode* node, unsigned width) {
  if (!node) return Range::full(width);
  Range range;
  for (size_t index = 0; index + 1 < node->fields.size(); index += 2) {
    const Integer* first = intValue(node->fields[index].constant());
    const Integer* end = intValue(node->fields[index + 1].constant());
    if (!first || !end) return Range::full(width);
    range = range.unite(rangeUpTo(*first, *end));
  }
  return range;
}

AttributeSet resultAttributesOfCallee(const Instruction* call) {
  const Signature* callee = call->calleeSignature();
  return callee ? callee->result : AttributeSet();
}

bool excludesNull(AttributeSet attributes, bool nullIsValid) {
  if (attributes.has(Attr::NonNull)) return true;
  if (nullIsValid || !attributes.has(Attr::Dereferenceable)) return false;
  return attributes.find(Attr::Dereferenceable)->number != 0;
}

} // namespace

Range promisedRange(const Value* value) {
  const unsigned width = value->type()->width();
  if (const auto* argument = value->as<Argument>()) return rangeInAttributes(argument->attributes(), width);
  const auto* instruction = value->as<Instruction>();
  Range range = rangeInMetadata(instruction->attachment("range"), width);
  if (instruction->isCall()) {
    range = range.intersect(rangeInAttributes(instruction->signature().result, width));
    range = range.intersect(rangeInAttributes(resultAttributesOfCallee(instruction), width));
  }
  // Promises that contradict each other make the value poison, but the place can still be reached.
  return range.isEmpty() ? Range::full(width) : range;
}

bool isPromisedNotNull(const Value* pointer, bool nullIsValid) {
  if (const auto* argument = pointer->as<Argument>())
    return excludesNull(argument->attributes(), nullIsValid);
  const auto* instruction = pointer->as<Instruction>();
  if (!instruction->isCall()) return instruction->attachment("nonnull") != nullptr;
  return excludesNull(instruction->signature().result, nullIsValid) ||
         excludesNull(resultAttributesOfCallee(instruction), nullIsValid);
}

} // namespace miniopt
