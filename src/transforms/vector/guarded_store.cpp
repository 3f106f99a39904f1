// A store of some lanes, for any processor. Neighbouring rounds mostly go the same way, so that comes first:
//
//   if (all lanes)       store the vector;
//   else if (any lane)   test and store lane by lane;
#include "transforms/vector/guarded_store.h"

#include "analysis/address.h"
#include "ir/context.h"
#include "ir/edges.h"
#include "transforms/vector/lanes.h"

namespace miniopt {
namespace {

/// Its name and its place in the source are those of the store.
Block* addBlockBefore(Block* next, const Instruction* store, std::string_view suffix) {
  Block* block = next->function()->createBlock();
  next->function()->deriveName(block, store->block(), suffix);
  block->setOffset(store->offset());
  block->moveAfter(next->previous());
  return block;
}

void storeLane(IRBuilder& builder, const Instruction* store, unsigned lane) {
  Value* scalar = extractLane(builder, store->storedValue(), lane);
  Value* index = makeInt(indexTypeOf(store->address()), lane);
  Value* address = builder.createGep(scalar->type(), {store->address(), index});
  builder.createStore(scalar, address, store->alignment())->setAttachment("tbaa", store->attachment("tbaa"));
}

} // namespace

void guardStore(Instruction* store, Value* mask) {
  IRBuilder builder(store);
  Block* head = store->block();
  Block* whole = splitBlockBefore(store, ".store");
  Block* done = splitBlockBefore(store->next(), ".done");
  builder.setInsertPoint(whole);
  builder.createBr(done);

  const auto leaveIf = [&](Value* condition, Block* destination) {
    Block* otherwise = addBlockBefore(done, store, ".else");
    builder.createCondBr(condition, destination, otherwise);
    builder.setInsertPoint(otherwise);
    return otherwise;
  };
  builder.setInsertPoint(head);
  const auto lanes = static_cast<unsigned>(mask->type()->memberCount());
  Value* bits = builder.createCast(Opcode::BitCast, mask, builder.context().intType(lanes));
  leaveIf(builder.createCompare(Predicate::Eq, bits, makeInt(bits->type(), -1)), whole);
  leaveIf(builder.createCompare(Predicate::Eq, bits, makeZero(bits->type())), done);
  for (unsigned lane = 0; lane < lanes; ++lane) {
    Block* taken = addBlockBefore(done, store, ".lane");
    Block* next = leaveIf(extractLane(builder, mask, lane), taken);
    builder.setInsertPoint(taken);
    storeLane(builder, store, lane);
    builder.createBr(next);
    builder.setInsertPoint(next);
  }
  builder.createBr(done);
}

} // namespace miniopt
