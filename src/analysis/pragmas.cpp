// Reads and rewrites what the source asks for a loop. That is a node on its back edges, whose first field is
// the node itself, and whose others are pragmas such as `!{!"llvm.loop.unroll.count", i32 4}`.
#include "analysis/pragmas.h"

#include "ir/debug_info.h"
#include "ir/module.h"
#include "support/text.h"

namespace miniopt {
namespace {

std::string_view nameIn(const MetadataField& field) {
  constexpr std::string_view Prefix = "llvm.loop.";
  const std::string_view tag = field.node() ? field.node()->tag() : "";
  return tag.starts_with(Prefix) ? tag.substr(Prefix.size()) : tag;
}

} // namespace

Pragmas::Pragmas(const Loop& loop) : module_(loop.header()->function()->module()) {
  bool isFirst = true;
  for (const Instruction* edge : loop.header()->users()) {
    if (!loop.contains(edge->block())) continue;
    // What stands on a branch of an inner loop speaks of that loop.
    const MetadataNode* node = loop.containsDirectly(edge->block()) ? edge->attachment("llvm.loop") : nullptr;
    if (!isFirst && node != node_) isOnEveryBackEdge_ = false;
    isFirst = false;
    if (!node_) node_ = node;
  }
}

const MetadataNode* Pragmas::forMergedBackEdges() const {
  if (isOnEveryBackEdge_) return node_;
  SmallVector<MetadataField> wishes;
  for (size_t index = 1; index < node_->fields.size(); ++index)
    if (!isOneOf(nameIn(node_->fields[index]), "mustprogress parallel_accesses"))
      wishes.push_back(node_->fields[index]);
  return createLoopNode(module_, wishes);
}

const MetadataNode* Pragmas::find(std::string_view name) const {
  for (size_t index = 1; node_ && index < node_->fields.size(); ++index)
    if (nameIn(node_->fields[index]) == name) return node_->fields[index].node();
  return nullptr;
}

bool Pragmas::hasWishes() const {
  for (size_t index = 1; node_ && index < node_->fields.size(); ++index) {
    // Debug locations stand among the pragmas.
    const MetadataNode* entry = node_->fields[index].node();
    if (entry && entry->tag().starts_with("llvm.") && entry->tag() != "llvm.loop.mustprogress") return true;
  }
  return false;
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

bool mayGatherFloats(const Instruction* instruction) {
  return instruction->isAnyOf(Opcode::FAdd, Opcode::FSub, Opcode::FMul) ||
         builtinOf(instruction) == Builtin::FMulAdd;
}

HashSet<const Block*> findBlocksForcedToVectors(const Function& function) {
  const DominatorTree tree(function);
  const LoopForest forest(function, tree);
  HashSet<const Block*> blocks;
  for (const Loop* loop : forest.outerFirst())
    if (Pragmas(*loop).forceVectors()) blocks.insert(loop->blocks().begin(), loop->blocks().end());
  return blocks;
}

void forgetParallelAccesses(const Block* block) {
  for (Instruction* instruction : block->instructions()) {
    instruction->setAttachment("llvm.access.group", nullptr);
    instruction->setAttachment("llvm.mem.parallel_loop_access", nullptr);
  }
}

} // namespace miniopt
