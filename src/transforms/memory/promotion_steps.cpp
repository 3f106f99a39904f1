// mem2reg<steps>: shows the work of mem2reg for each variable.
//
//   Promotion of @f:
//     %x
//       defined in: %entry, %then
//       round 1 adds: %merge
//       round 2 adds: none
//       %v becomes phi(%x, %merge)
//       phi(%x, %merge) takes 1 from %entry, 2 from %then, and stays
//
// A round adds the dominance frontiers of the blocks that the round before has added.
#include "transforms/memory/promotion_steps.h"

#include "support/hash_map.h"
#include "transforms/inspect/listing.h"

namespace miniopt {

struct PhiNote {
  const Instruction* phi; ///< Until it is known whether it stays.
  std::string block;
  std::vector<std::pair<std::string, std::string>> entries; ///< A block and its value.
  bool stays = false;
};

struct SlotNote {
  std::string name;
  std::vector<std::string> definingBlocks;
  std::vector<std::vector<std::string>> rounds;
  std::vector<std::pair<std::string, std::string>> loads; ///< A load and what it becomes.
  std::vector<PhiNote> phis;
};

namespace {

std::string nameOfPhi(std::string_view slot, std::string_view block) {
  return fmt::format("phi({}, {})", slot, block);
}

ListingData listPhi(Listing& listing, const SlotNote& slot, const PhiNote& note) {
  std::vector<std::string> parts;
  ListingData entries = ListingData::array();
  for (const auto& [block, value] : note.entries) {
    parts.push_back(fmt::format("{} from {}", value, block));
    entries.push_back({{"block", block}, {"value", value}});
  }
  const std::string name = nameOfPhi(slot.name, note.block);
  listing.line(
      1, fmt::format("{} takes {}, and {}", name, joinNames(parts), note.stays ? "stays" : "is pruned"));
  return {{"name", name}, {"block", note.block}, {"entries", entries}, {"stays", note.stays}};
}

ListingData listSlot(Listing& listing, const SlotNote& slot) {
  listing.line(0, slot.name);
  listing.line(1, "defined in: " + joinNames(slot.definingBlocks));
  for (size_t round = 0; round < slot.rounds.size(); ++round)
    listing.line(1, fmt::format("round {} adds: {}", round + 1, joinNames(slot.rounds[round])));
  ListingData loads = ListingData::array();
  for (const auto& [load, value] : slot.loads) {
    listing.line(1, fmt::format("{} becomes {}", load, value));
    loads.push_back({{"load", load}, {"value", value}});
  }
  ListingData phis = ListingData::array();
  for (const PhiNote& phi : slot.phis) phis.push_back(listPhi(listing, slot, phi));

  ListingData row{{"variable", slot.name}};
  row["defined_in"] = slot.definingBlocks;
  row["rounds"] = slot.rounds;
  row["loads"] = std::move(loads);
  row["phis"] = std::move(phis);
  return row;
}

} // namespace

struct PromotionSteps::Notes {
  Notes(const Function& function, const DominatorTree& dominators)
      : listing("Promotion", "mem2reg", function), tree(dominators),
        frontiers(dominanceFrontiers(function, dominators)), firstNewId(function.valueIdLimit()) {}

  /// A new phi is first met while its own slot is promoted.
  std::string name(const Value* value) {
    if (!value->is(Opcode::Phi) || value->id() < firstNewId) return listing.name(value);
    const std::string block = listing.name(value->as<Instruction>()->block());
    return phiNames.emplace(value, nameOfPhi(slots.back().name, block)).first->second;
  }

  /// In the order of the text.
  std::vector<std::string> names(std::vector<const Block*> blocks) const {
    std::ranges::sort(blocks, {}, &Block::id);
    return listing.names(blocks);
  }

  Listing listing;
  const DominatorTree& tree;
  Grouped<Block*> frontiers;
  uint32_t firstNewId;
  HashMap<const Value*, std::string> phiNames;
  std::vector<SlotNote> slots;
  size_t prunedSlots = 0;
};

PromotionSteps::PromotionSteps(const Function& function, const DominatorTree& tree)
    : notes_(std::make_unique<Notes>(function, tree)) {}

PromotionSteps::~PromotionSteps() = default;

void PromotionSteps::startSlot(const Instruction* slot, std::span<Instruction* const> accesses) {
  SlotNote& note = notes_->slots.emplace_back();
  note.name = notes_->listing.name(slot);
  // A block's accesses come together.
  std::vector<const Block*> newest;
  for (const Instruction* access : accesses) {
    const Block* block = access->block();
    const bool defines = !access->is(Opcode::Load) && notes_->tree.isReachable(block);
    if (defines && (newest.empty() || newest.back() != block)) newest.push_back(block);
  }
  note.definingBlocks = notes_->names(newest);

  HashSet<const Block*> joins;
  while (!newest.empty()) {
    std::vector<const Block*> added;
    for (const Block* block : newest) {
      for (const Block* join : notes_->frontiers[block->id()])
        if (joins.insert(join).second) added.push_back(join);
    }
    note.rounds.push_back(notes_->names(added));
    newest = std::move(added);
  }
}

void PromotionSteps::noteLoad(const Instruction* load, const Value* value) {
  notes_->slots.back().loads.emplace_back(notes_->name(load), notes_->name(value));
}

void PromotionSteps::finishSlot(std::span<Instruction* const> phis) {
  std::vector<const Instruction*> inOrder(phis.begin(), phis.end());
  std::ranges::sort(inOrder, {}, [](const Instruction* phi) { return phi->block()->id(); });
  for (const Instruction* phi : inOrder) {
    PhiNote note{phi, notes_->name(phi->block()), {}};
    for (unsigned index = 0; index < phi->operandCount(); ++index)
      note.entries.emplace_back(notes_->name(phi->incomingBlock(index)), notes_->name(phi->operand(index)));
    notes_->slots.back().phis.push_back(std::move(note));
  }
}

void PromotionSteps::notePruning() {
  for (SlotNote& slot : std::span(notes_->slots).subspan(notes_->prunedSlots))
    for (PhiNote& note : slot.phis) note.stays = !note.phi->isErased();
  notes_->prunedSlots = notes_->slots.size();
}

void PromotionSteps::show(const PassContext& context) {
  Listing& listing = notes_->listing;
  if (notes_->slots.empty()) listing.line(0, "no variables");
  ListingData rows = ListingData::array();
  for (const SlotNote& slot : notes_->slots) rows.push_back(listSlot(listing, slot));
  listing.data["variables"] = std::move(rows);
  listing.show(context);
}

} // namespace miniopt
