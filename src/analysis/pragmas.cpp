#include "analysis/pragmas.h"

#include "ir/debug_info.h"
#include "ir/module.h"

namespace miniopt {
namespace {

std::string_view nameIn(const MetadataField& field) {
  constexpr std::string_view Prefix = "llvm.loop.";
  const std::string_view tag = field.node() ? field.node()->tag() : "";
  return tag.starts_with(Prefix) ? tag.substr(Prefix.size()) : tag;
}

} // namespace

Pragmas::Pragmas(const Loop& loop) : module_(loop.header()->function()->module()) {
  for (const Instruction* edge : loop.header()->users())
    if (!node_ && loop.contains(edge->block())) node_ = edge->attachment("llvm.loop");
}

const MetadataNode* Pragmas::find(std::string_view name) const {
  for (size_t index = 1; node_ && index < node_->fields.size(); ++index)
    if (nameIn(node_->fields[index]) == name) return node_->fields[index].node();
  return nullptr;
}

std::optional<uint64_t> Pragmas::number(std::string_view name) const {
  const MetadataNode* pragma = find(name);
  const Constant* value = pragma && pragma->fields.size() == 2 ? pragma->fields[1].constant() : nullptr;
  return value && intValue(value) ? std::optional(intValue(value)->low64()) : std::nullopt;
}

const MetadataNode* Pragmas::with(std::string_view fullName, std::optional<unsigned> value,
                                  std::string_view dropped) const {
  SmallVector<MetadataField> kept;
  for (size_t index = 1; node_ && index < node_->fields.size(); ++index)
    if (!nameIn(node_->fields[index]).starts_with(dropped)) kept.push_back(node_->fields[index]);
  SmallVector<MetadataField> pragma{MetadataField(MetadataField::Kind::String, fullName)};
  if (value) pragma.emplace_back(makeInt(module_.context().intType(32), *value));
  kept.emplace_back(module_.createMetadata("", pragma));
  return createLoopNode(module_, kept);
}

} // namespace miniopt
