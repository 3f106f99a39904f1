#include "ir/data_layout.h"

#include "ir/integer.h"
#include "support/text.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

constexpr std::string_view Common64Bit = "e-i64:64-i128:128-f80:128";

/// The numbers of "64:32:64". An empty field reads as 0.
std::optional<std::vector<unsigned>> parseFields(std::string_view text) {
  std::vector<unsigned> numbers;
  for (const std::string_view field : split(text, ':')) {
    unsigned number = 0;
    const auto [isNumber, reachesEnd] = readDigits(field, number);
    if (!field.empty() && (!isNumber || !reachesEnd || number >= 1U << 24)) return std::nullopt;
    numbers.push_back(number);
  }
  return numbers;
}

bool isAlignment(unsigned bits) { return bits >= 8 && bits < 1U << 16 && std::has_single_bit(bits); }

bool isMangling(std::string_view text) { return text.size() == 3 && text[1] == ':' && isLetter(text[2]); }

bool isFunctionAlignment(std::string_view text) { return text.size() > 2 && parseFields(text.substr(2)); }

bool isTypeRule(const std::vector<unsigned>& fields) {
  return fields.size() >= 2 && fields[0] != 0 && isAlignment(fields[1]);
}

bool isAggregateRule(const std::vector<unsigned>& fields) {
  return fields.size() >= 2 && (fields[1] == 0 || isAlignment(fields[1]));
}

/// After "p", a 'u' says that the pointers' bits are unstable, and an 'e' that they have state besides their
/// bits.
size_t countPointerFlags(std::string_view text) {
  if (text[0] != 'p') return 0;
  return std::min(text.find_first_not_of("ue", 1), text.size()) - 1;
}

/// For LLVM 14, what follows a type's three fields is ignored, as in "f80:128:128:n8:16:32".
std::string_view withoutExcess(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ':');
  const bool hasExcess = contains("ifv", text.substr(0, 1)) && parts.size() > 3;
  return hasExcess ? std::string_view(text.begin(), parts[2].end()) : text;
}

std::string_view layoutOfTriple(std::string_view triple) {
  const std::string_view architecture = triple.substr(0, triple.find('-'));
  const bool windows = contains(triple, "windows") || contains(triple, "mingw");
  const bool apple = contains(triple, "apple");
  if (triple.ends_with("x32") || triple.ends_with("ilp32")) return "";
  if (isOneOf(architecture, "x86_64 amd64 aarch64 arm64 riscv64 loongarch64 powerpc64le")) return Common64Bit;
  if (isOneOf(architecture, "aarch64_be powerpc64")) return "E-i64:64-i128:128";
  if (isOneOf(architecture, "riscv32 mipsel wasm32")) return "e-p:32:32-i64:64";
  if (architecture == "mips") return "E-p:32:32-i64:64";
  if (isOneOf(architecture, "i386 i486 i586 i686") && !apple && !windows) return "e-p:32:32-f64:32:64-f80:32";
  const bool arm =
      architecture == "arm" || architecture.starts_with("armv") || architecture.starts_with("thumbv");
  if (arm && !architecture.ends_with("eb") && contains(triple, "eabi")) return "e-p:32:32-i64:64-v128:64:128";
  return "";
}

} // namespace

DataLayout DataLayout::unknown() {
  DataLayout layout = parse(Common64Bit).value_or(DataLayout());
  layout.known_ = false;
  return layout;
}

DataLayout DataLayout::forTriple(std::string_view triple) {
  const std::string_view text = layoutOfTriple(triple);
  if (text.empty()) {
    DataLayout layout = unknown();
    if (triple.starts_with("amdgcn") || triple.starts_with("r600")) layout.allocaAddressSpace_ = 5;
    return layout;
  }
  DataLayout layout = parse(text).value_or(unknown());
  layout.fromTriple_ = true;
  return layout;
}

std::optional<DataLayout> DataLayout::parse(std::string_view text) {
  DataLayout layout;
  if (text.ends_with('-')) return std::nullopt;
  for (const std::string_view specification : split(text, '-'))
    if (specification.empty() || !layout.addSpecification(specification)) return std::nullopt;
  return layout;
}

bool DataLayout::addSpecification(std::string_view text) {
  const char letter = text[0];
  if (letter == 'e' || letter == 'E') {
    bigEndian_ = letter == 'E';
    return text.size() == 1;
  }
  if (letter == 'm') return isMangling(text);
  if (letter == 'F') return isFunctionAlignment(text);
  if (text.starts_with("ni:")) {
    const auto spaces = parseFields(text.substr(3));
    if (spaces) nonIntegralSpaces_.insert(nonIntegralSpaces_.end(), spaces->begin(), spaces->end());
    return spaces.has_value();
  }

  const size_t flagCount = countPointerFlags(text);
  const auto parsed = parseFields(withoutExcess(text).substr(1 + flagCount));
  if (!parsed || parsed->empty()) return false;
  const std::vector<unsigned>& fields = *parsed;
  const auto addTypeRule = [&](std::vector<Rule>& rules) {
    if (!isTypeRule(fields)) return false;
    rules.push_back({fields[0], fields[1] / 8});
    return true;
  };
  switch (letter) {
  case 'p':
    if (flagCount == 0) return addPointerRule(fields);
    nonIntegralSpaces_.push_back(fields[0]);
    return fields[0] != 0 && addPointerRule(fields); // Address space 0 is always integral.
  case 'i': return addTypeRule(integers_);
  case 'f': return addTypeRule(floats_);
  case 'v': return addTypeRule(vectors_);
  case 'a':
    if (!isAggregateRule(fields)) return false;
    aggregateAlignment_ = std::max(1U, fields[1] / 8);
    return true;
  case 'A': allocaAddressSpace_ = fields[0]; return true;
  case 'G': globalAddressSpace_ = fields[0]; return true;
  case 'P': programAddressSpace_ = fields[0]; return true;
  default: return contains("nsS", {&letter, 1}); // These do not affect the layout of types.
  }
}

bool DataLayout::addPointerRule(const std::vector<unsigned>& fields) {
  if (fields.size() < 3 || !isAlignment(fields[2])) return false;
  const unsigned bits = fields[1];
  const unsigned indexBits = fields.size() > 4 ? fields[4] : bits;
  if (indexBits == 0 || indexBits > bits || indexBits > Integer::MaxWidth) return false;
  const PointerRule rule{fields[0], bits, fields[2] / 8, indexBits};
  if (rule.addressSpace == 0)
    usualPointer_ = rule;
  else
    otherPointers_.push_back(rule);
  return true;
}

bool DataLayout::isNonIntegral(unsigned addressSpace) const {
  return std::ranges::count(nonIntegralSpaces_, addressSpace) != 0;
}

const DataLayout::PointerRule& DataLayout::otherPointer(unsigned addressSpace) const {
  const auto found = std::ranges::find(otherPointers_.rbegin(), otherPointers_.rend(), addressSpace,
                                       &PointerRule::addressSpace);
  return found == otherPointers_.rend() ? usualPointer_ : *found;
}

uint64_t DataLayout::integerAlignment(uint64_t bits) const {
  // The next wider rule applies, or else the widest.
  const Rule* wider = nullptr;
  const Rule* widest = integers_.data();
  for (const Rule& rule : integers_) {
    if (rule.bits >= bits && (!wider || rule.bits <= wider->bits)) wider = &rule;
    if (rule.bits >= widest->bits) widest = &rule;
  }
  return (wider ? wider : widest)->alignment;
}

uint64_t DataLayout::exactOrNatural(const std::vector<Rule>& rules, uint64_t bits) {
  for (size_t index = rules.size(); index-- > 0;)
    if (rules[index].bits == bits) return rules[index].alignment;
  return std::bit_ceil((bits + 7) / 8);
}

} // namespace miniopt
