#include "ir/attributes.h"

#include "ir/context.h"
#include "ir/context_tables.h"
#include "ir/opcode.h"
#include "support/hash.h"
#include "support/keyword_table.h"
#include "support/small_vector.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

using enum AttributeInfo::Usage;
constexpr AttributeInfo Rows[] = {
#define MINIOPT_ROW(name, spelling, usage, argument, since)                                                  \
  {spelling, Attr::name, usage, AttributeInfo::Argument::argument, since},
    MINIOPT_ATTRIBUTES(MINIOPT_ROW)
#undef MINIOPT_ROW
};
static_assert(std::size(Rows) <= 8 * sizeof(AttributeStorage::kinds));
constexpr KeywordTable RowsByName(Rows);

constexpr uint8_t ReadWrite = effect::Reads | effect::Writes;
constexpr std::string_view Accesses[] = {"none", "read", "write", "readwrite"};

MemoryEffects memoryLimit(const Attribute& attribute) {
  switch (attribute.kind) {
  case Attr::ReadNone: return {};
  case Attr::ReadOnly: return {effect::Reads, effect::Reads, effect::Reads};
  case Attr::WriteOnly: return {effect::Writes, effect::Writes, effect::Writes};
  case Attr::ArgMemOnly: return {.arguments = ReadWrite};
  case Attr::InaccessibleMemOnly: return {.inaccessible = ReadWrite};
  case Attr::InaccessibleOrArgMem: return {.arguments = ReadWrite, .inaccessible = ReadWrite};
  case Attr::Memory:
    if (MemoryEffects parsed; parsed.parse(attribute.text)) return parsed;
    [[fallthrough]];
  default: return MemoryEffects::unknown();
  }
}

/// What stands in the brackets of `memory(...)`.
std::string spellMemory(MemoryEffects effects) {
  std::string text(effects.other != 0 || effects.any() == 0 ? Accesses[effects.other] : "");
  for (const auto& [location, access] :
       {std::pair("argmem: ", effects.arguments), {"inaccessiblemem: ", effects.inaccessible}})
    if (access != effects.other)
      text.append(text.empty() ? "" : ", ").append(location).append(Accesses[access]);
  return text;
}

/// The older attribute for anything less than reading and writing.
Attr accessAttribute(Effects access) {
  if (access == 0) return Attr::ReadNone;
  return access == effect::Reads ? Attr::ReadOnly : Attr::WriteOnly;
}

/// The older attribute for touching nothing but arguments and inaccessible memory.
Attr locationAttribute(MemoryEffects effects) {
  if (effects.inaccessible == 0) return Attr::ArgMemOnly;
  return effects.arguments == 0 ? Attr::InaccessibleMemOnly : Attr::InaccessibleOrArgMem;
}

AttributeStorage* store(std::span<const Attribute> attributes, Arena& arena) {
  auto* storage = arena.make<AttributeStorage>();
  const std::span<Attribute> items = arena.copyArray(attributes);
  for (Attribute& item : items) {
    item.text = arena.copyText(item.text);
    item.key = arena.copyText(item.key);
    const auto index = static_cast<unsigned>(item.kind);
    storage->kinds[index / 64] |= uint64_t{1} << (index % 64);
    storage->keyBits |= bitOfKey(item.key);
    storage->memory.intersect(memoryLimit(item));
    storage->limitsBuiltins |= item.key.starts_with("no-builtin");
  }
  storage->items = items;
  return storage;
}

} // namespace

std::span<const AttributeInfo> attributeTable() { return Rows; }
const AttributeInfo* findAttribute(std::string_view name) { return RowsByName.find(name); }

void MemoryEffects::intersect(MemoryEffects limit) {
  arguments &= limit.arguments;
  inaccessible &= limit.inaccessible;
  other &= limit.other;
}

bool MemoryEffects::parse(std::string_view text) {
  *this = {};
  for (const std::string_view entry : split(text, ',')) {
    const size_t colon = entry.find(':');
    const std::string_view location = colon == std::string_view::npos ? "" : trim(entry.substr(0, colon));
    const auto access =
        static_cast<uint8_t>(std::ranges::find(Accesses, trim(entry.substr(colon + 1))) - Accesses);
    if (access > ReadWrite) return false;
    // Locations that have no field of their own can only add to the field that covers them.
    if (location.empty())
      *this = {access, access, access};
    else if (location == "argmem")
      arguments = access;
    else if (location == "inaccessiblemem")
      inaccessible = access;
    else if (location == "errnomem" || location.starts_with("target_mem"))
      other |= access;
    else
      return false;
  }
  return !text.empty();
}

AttributeSet::AttributeSet(Context& context, std::span<const Attribute> attributes) {
  if (attributes.empty()) return;
  SmallVector<Attribute> items;
  for (const Attribute& attribute : attributes) {
    auto* earlier = std::ranges::find_if(items, [&](const Attribute& item) {
      return item.kind == attribute.kind && item.key == attribute.key;
    });
    if (earlier == items.end())
      items.push_back(attribute);
    else
      *earlier = attribute;
  }
  Hasher hasher;
  for (const Attribute& item : items)
    hasher.add(Hasher(item.kind, item.number, item.type, item.text, item.key).result());

  InternTable<AttributeStorage>& table = context.tables().attributeSets;
  const auto matches = [&](const AttributeStorage& storage) {
    return std::ranges::equal(storage.items, items);
  };
  storage_ = table.find(hasher.result(), matches);
  if (storage_) return;

  SmallVector<Attribute> strings;
  for (const Attribute& item : items)
    if (item.kind == Attr::String) strings.push_back(item);
  const bool hasOnlyStrings = strings.size() == items.size();
  const AttributeSet subset = hasOnlyStrings ? AttributeSet() : AttributeSet(context, strings);
  storage_ = table.intern(hasher.result(), matches, [&](Arena& arena) {
    AttributeStorage* storage = store(items, arena);
    storage->strings = hasOnlyStrings ? storage : subset.storage_;
    return storage;
  });
}

const Attribute* AttributeSet::find(Attr kind) const {
  return has(kind) ? &*std::ranges::find(items(), kind, &Attribute::kind) : nullptr;
}

const Attribute* AttributeSet::search(std::string_view key) const {
  for (const Attribute& item : items())
    if (item.key == key) return &item;
  return nullptr;
}

AttributeSet AttributeSet::with(Context& context, const Attribute& attribute) const {
  SmallVector<Attribute> all(items().begin(), items().end());
  // LLVM writes keywords before strings.
  all.insert(attribute.kind == Attr::String || has(attribute.kind)
                 ? all.end()
                 : std::ranges::find(all, Attr::String, &Attribute::kind),
             attribute);
  return {context, all};
}

AttributeSet AttributeSet::without(Context& context, std::initializer_list<Attr> kinds) const {
  if (std::ranges::none_of(kinds, [&](Attr kind) { return has(kind); })) return *this;
  SmallVector<Attribute> kept;
  for (const Attribute& item : items())
    if (std::ranges::find(kinds, item.kind) == kinds.end()) kept.push_back(item);
  return {context, kept};
}

AttributeSet AttributeSet::withMemory(Context& context, MemoryEffects effects) const {
  using enum Attr;
  AttributeSet set = without(context, {Memory, ReadNone, ReadOnly, WriteOnly, ArgMemOnly, InaccessibleMemOnly,
                                       InaccessibleOrArgMem});
  if (effects == MemoryEffects::unknown()) return set;
  if (context.dialect.has(Feature::MemoryAttribute)) {
    const std::string text = spellMemory(effects);
    return set.with(context, {.kind = Memory, .text = text});
  }
  if (effects.any() != ReadWrite) set = set.with(context, {.kind = accessAttribute(effects.any())});
  if (effects.other != 0 || effects.any() == 0) return set;
  return set.with(context, {.kind = locationAttribute(effects)});
}

const Signature* Signature::intern() const {
  Hasher hasher(type, callingConvention, function.identity(), result.identity(), bundles.size());
  for (const AttributeSet& parameter : parameters) hasher.add(parameter.identity());
  const auto matches = [&](const Signature& other) {
    return type == other.type && callingConvention == other.callingConvention && function == other.function &&
           result == other.result && std::ranges::equal(parameters, other.parameters) &&
           std::ranges::equal(bundles, other.bundles);
  };
  return type->context().tables().signatures.intern(hasher.result(), matches, [&](Arena& arena) {
    const std::span<OperandBundle> savedBundles = arena.copyArray(bundles);
    for (OperandBundle& bundle : savedBundles) bundle.tag = arena.copyText(bundle.tag);
    return arena.make<Signature>(Signature{type, arena.copyText(callingConvention), function, result,
                                           arena.copyArray(parameters), savedBundles});
  });
}

const Signature* Signature::plain(Type* type, size_t argumentCount) {
  const SmallVector<AttributeSet> none(argumentCount);
  return Signature{.type = type, .parameters = none}.intern();
}

} // namespace miniopt
