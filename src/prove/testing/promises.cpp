#include "prove/testing/promises.h"

#include "support/text.h"

namespace miniopt::prove::testing {
namespace {

constexpr std::pair<std::string_view, unsigned> FloatClasses[] = {
    {"snan", 1},   {"qnan", 2},   {"nan", 3},   {"ninf", 4},   {"nnorm", 8}, {"nsub", 16},
    {"nzero", 32}, {"pzero", 64}, {"zero", 96}, {"psub", 128}, {"sub", 144}, {"pnorm", 256},
    {"norm", 264}, {"pinf", 512}, {"inf", 516}, {"all", 1023}};

UInt128 readInteger(std::string_view text) {
  if (text == "true") return 1;
  UInt128 number = 0;
  for (const char digit : text)
    if (isDigit(digit)) number = 10 * number + (digit - '0');
  return text.starts_with('-') ? -number : number;
}

/// From text like "i32 0, 10".
Promises::Ranges readRange(std::string_view text) {
  const size_t space = text.find(' ');
  const size_t comma = text.find(',');
  return {{readInteger(trim(text.substr(space, comma - space))), readInteger(trim(text.substr(comma + 1)))}};
}

unsigned readClasses(std::string_view text) {
  unsigned classes = 0;
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty() && isDigit(word[0])) classes |= readInteger(word);
    for (const auto& [name, bits] : FloatClasses)
      if (word == name) classes |= bits;
  }
  return classes;
}

UInt128 numberIn(const MetadataNode* node, size_t index) {
  const Constant* constant = index < node->fields.size() ? node->fields[index].constant() : nullptr;
  if (!constant || !intValue(constant)) unsupported("this metadata");
  return intValue(constant)->asUnsigned();
}

bool isInRanges(UInt128 bits, const Promises::Ranges& ranges, UInt128 mask) {
  return std::ranges::any_of(ranges, [&](const auto& range) {
    return ((bits - range.first) & mask) < ((range.second - range.first) & mask);
  });
}

} // namespace

void Promises::add(AttributeSet attributes) {
  for (const Attribute& attribute : attributes.items()) {
    switch (attribute.kind) {
    case Attr::NoUndef: isNoUndef = true; break;
    case Attr::NonNull: isNonNull = true; break;
    case Attr::NoFpClass: forbiddenClasses |= readClasses(attribute.text); break;
    case Attr::Range: ranges.push_back(readRange(attribute.text)); break;
    case Attr::Dereferenceable: dereferenceable = std::max(dereferenceable, attribute.number); break;
    case Attr::DereferenceableOrNull:
      dereferenceableOrNull = std::max(dereferenceableOrNull, attribute.number);
      break;
    case Attr::Align:
      // With `byval` it speaks of the copy.
      if (!attributes.has(Attr::ByVal)) alignment = std::max(alignment, attribute.number);
      break;
    default: break;
    }
  }
}

void Promises::addMetadataOf(const Instruction* instruction) {
  for (const auto& [name, node] : instruction->attachments()) {
    isNoUndef |= name == "noundef";
    isNonNull |= name == "nonnull";
    if (name == "align") alignment = numberIn(node, 0);
    if (name == "nofpclass") forbiddenClasses |= numberIn(node, 0);
    if (name == "dereferenceable") dereferenceable = numberIn(node, 0);
    if (name == "dereferenceable_or_null") dereferenceableOrNull = numberIn(node, 0);
    if (name != "range") continue;
    ranges.emplace_back();
    for (size_t index = 0; index < node->fields.size(); index += 2)
      ranges.back().emplace_back(numberIn(node, index), numberIn(node, index + 1));
  }
}

bool Promises::isEmpty() const {
  return !isNoUndef && !isNonNull && forbiddenClasses == 0 && alignment == 1 && dereferenceable == 0 &&
         dereferenceableOrNull == 0 && ranges.empty();
}

const char* Promises::findBroken(const Word& word, const Type* type, Side side) const {
  const auto mayBreak = [&](const auto& breaks) {
    if (side == Side::Original && word.open != 0) return true;
    return breaks(word.bits) || breaks(word.bits ^ word.open);
  };
  if (isNonNull && mayBreak([](UInt128 bits) { return bits == 0; })) return "nonnull meets null";
  const auto isForbidden = [&](UInt128 bits) { return (classOf(bits, type) & forbiddenClasses) != 0; };
  if (forbiddenClasses != 0 && type->isFloat() && mayBreak(isForbidden)) return "nofpclass forbids the value";
  for (const Ranges& allowed : ranges)
    if (mayBreak([&](UInt128 bits) { return !isInRanges(bits, allowed, maskOf(widthOf(type))); }))
      return "the value is outside its range";
  return nullptr;
}

} // namespace miniopt::prove::testing
