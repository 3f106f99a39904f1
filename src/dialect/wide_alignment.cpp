#include "dialect/wide_alignment.h"

#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

/// The first version that aligns `i128` as today; 0 if all do.
unsigned versionWithWideAlignment(std::string_view triple) {
  constexpr std::pair<std::string_view, unsigned> Architectures[] = {
      {"x86_64 amd64 i386 i486 i586 i686", 18}, {"powerpc64 ppc64 sparc mips64 wasm", 20}};
  for (const auto& [prefixes, version] : Architectures)
    for (const std::string_view prefix : split(prefixes, ' '))
      if (triple.starts_with(prefix)) return version;
  return 0;
}

uint64_t roundUp(uint64_t size, uint64_t alignment) { return (size + alignment - 1) / alignment * alignment; }

} // namespace

WideAlignment::WideAlignment(const Module& module, const Dialect& old, unsigned readerVersion)
    : target_(module.context().layout()) {
  const unsigned since = versionWithWideAlignment(module.triple);
  // Without `!llvm.ident`, the layout may be all that tells of a newer LLVM.
  const bool followsLayout = old.version >= since || (!old.typedPointers && target_.knowsWideAlignment());
  isLost_ = followsLayout && readerVersion < since;
}

bool WideAlignment::changes(const Type* type) {
  return isLost_ && type->isAggregate() && (movesMembers(type) || layOut(type).size != type->allocSize());
}

WideAlignment::OlderLayout WideAlignment::layOut(const Type* type) {
  if (type->isInteger() && type->width() > 64) {
    const uint64_t alignment = target_.integerAlignment(64);
    return {roundUp(type->storeSize(), alignment), alignment};
  }
  if (type->isArray()) {
    const OlderLayout element = layOut(type->element());
    const bool changesStride = type->memberCount() > 1 && element.size != type->element()->allocSize();
    return {element.size * type->memberCount(), element.alignment, element.movesMembers || changesStride};
  }
  if (!type->isStruct()) return {type->allocSize(), type->alignment()};
  if (const auto known = structs_.find(type); known != structs_.end()) return known->second;
  const OlderLayout layout = layOutStruct(type);
  return structs_[type] = layout;
}

WideAlignment::OlderLayout WideAlignment::layOutStruct(const Type* type) {
  OlderLayout layout{.size = 0,
                     .alignment = type->isPacked() ? 1 : std::max<uint64_t>(target_.aggregateAlignment(), 1)};
  for (uint64_t index = 0; index < type->memberCount(); ++index) {
    const OlderLayout member = layOut(type->member(index));
    const uint64_t alignment = type->isPacked() ? 1 : member.alignment;
    const uint64_t offset = roundUp(layout.size, alignment);
    layout.movesMembers |= member.movesMembers || offset != type->memberOffset(index);
    layout.size = offset + member.size;
    layout.alignment = std::max(layout.alignment, alignment);
  }
  layout.size = roundUp(layout.size, layout.alignment);
  return layout;
}

} // namespace miniopt
