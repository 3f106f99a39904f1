// slp-vectorizer: replaces stores to adjacent places, and what computes their values alike, by vector code.
//
//   a[0] = b[0] + x;   a[1] = b[1] + x;   =>   a[0..1] = b[0..1] + <x, x>
//
// In each block:
// 1. Collect the stores of values that vectors can hold.
// 2. Find the runs among them: stores of one type, each just behind the one before.
// 3. Cut each run into bundles, trying the widest first.
// 4. For a bundle, grow the tree of operations that its lanes do alike, and write it as vector code if that
//    takes fewer instructions (slp_tree.cpp).
// 5. Do the same for the terms of each long sum (slp_reductions.cpp).
//
// A wide access stands where the last of its lanes stood, so the others must be able to move there. A tree
// starts from nothing but stores and sums.
//
// As it sees every function that may have vectors, this pass also aligns the large locals for them.
#include "transforms/utils/dead_code.h"
#include "transforms/vector/align_locals.h"
#include "transforms/vector/lanes.h"
#include "transforms/vector/slp_tree.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

// Stores are compared in pairs, so runs are looked for among this many at a time.
constexpr size_t Window = 32;

/// The stores of one window, with their addresses.
class StoreWindow {
public:
  explicit StoreWindow(std::span<Instruction* const> stores) : stores_(stores) {
    for (const Instruction* store : stores) addresses_.emplace_back(store->address());
  }

  /// Empty unless a run starts with this store.
  std::vector<Instruction*> findRun(size_t anchor) const {
    if (stores_[anchor]->isErased() || storeAt(anchor, -1)) return {};
    std::vector<Instruction*> run{stores_[anchor]};
    while (Instruction* next = storeAt(anchor, std::ssize(run))) run.push_back(next);
    return run;
  }

private:
  /// The store of the anchor's type that lies so many elements behind it, or null.
  Instruction* storeAt(size_t anchor, int64_t elements) const {
    const Type* type = stores_[anchor]->accessType();
    const int64_t distance = elements * static_cast<int64_t>(type->storeSize());
    for (size_t index = 0; index < stores_.size(); ++index) {
      Instruction* store = stores_[index];
      if (store->isErased()) continue;
      if (addresses_[index].distanceFrom(addresses_[anchor]) == distance && store->accessType() == type)
        return store;
    }
    return nullptr;
  }

  std::span<Instruction* const> stores_;
  std::vector<Address> addresses_;
};

class StoreVectorizer {
public:
  explicit StoreVectorizer(SlpSetting& setting)
      : setting_(setting), target_(setting.target), context_(setting.context) {}

  void vectorizeBlock(const Block* block) {
    collectStores(block);
    if (stores_.size() > Window)
      context_.missed(stores_[Window],
                      "this store is not compared with the {} before it: the block has too many", Window);
    for (size_t first = 0; first + 1 < stores_.size(); first += Window) {
      const size_t size = std::min(Window, stores_.size() - first);
      const std::span<Instruction* const> stores(&stores_[first], size);
      const StoreWindow window(stores);
      for (size_t anchor = 0; anchor < size; ++anchor) cutIntoBundles(window.findRun(anchor));
    }
  }

  size_t bundleCount() const { return bundleCount_; }

private:
  void collectStores(const Block* block) {
    stores_.clear();
    for (Instruction* instruction : block->instructions()) {
      const bool isPlainStore = instruction->is(Opcode::Store) && instruction->isPlainAccess();
      if (isPlainStore && target_.holdsInMemory(instruction->accessType())) stores_.push_back(instruction);
    }
  }

  void cutIntoBundles(std::span<Instruction* const> run) {
    while (run.size() > 1) run = run.subspan(vectorizeFront(run));
  }

  /// Returns how many stores are done with: those of a bundle, or just the first if it starts none.
  size_t vectorizeFront(std::span<Instruction* const> run) {
    const size_t widest = target_.registerBits() / run[0]->accessType()->primitiveBits();
    for (size_t lanes = std::bit_floor(std::min(widest, run.size())); lanes > 1; lanes /= 2)
      if (tryBundle(run.first(lanes))) return lanes;
    return 1;
  }

  bool tryBundle(std::span<Instruction* const> stores) {
    // A mark further up than the base that the lanes share binds them all alike.
    if (hasLimitedReach(stores[0]->address())) return false;
    Instruction* last = *std::ranges::max_element(stores, &Instruction::comesBefore);
    Bundle values;
    for (const Instruction* store : stores) values.push_back(store->storedValue());
    BundleTree tree(values, stores, last, setting_);
    const bool canWait =
        std::ranges::all_of(stores, [&](const Instruction* store) { return tree.canMoveDown(store, last); });
    const int gain = canWait ? tree.plan() + static_cast<int>(stores.size()) - 1 : 0;
    if (gain <= 0) {
      if (!tree.limitReached().empty())
        context_.missed(stores[0], "{} adjacent stores stay apart: {}", stores.size(), tree.limitReached());
      return false;
    }
    context_.done(stores[0], "{} adjacent stores become one, which saves about {}", stores.size(),
                  countOf(gain, "instruction"));
    Value* vector = tree.emit();
    IRBuilder(last).createStore(vector, stores[0]->address(), promisedAlignment(stores[0]));
    SmallVector<Instruction*> addresses;
    for (Instruction* store : stores) {
      if (auto* address = store->address()->as<Instruction>()) addresses.push_back(address);
      store->erase();
    }
    tree.removeScalars();
    for (Instruction* address : addresses) eraseIfDead(address);
    ++bundleCount_;
    return true;
  }

  SlpSetting& setting_;
  const VectorTarget& target_;
  FunctionContext& context_;
  std::vector<Instruction*> stores_;
  size_t bundleCount_ = 0;
};

} // namespace

void runSlpVectorizer(Function& function, FunctionContext& context) {
  const VectorTarget target(function, context);
  if (target.registerBits() == 0) return;
  alignLargeLocals(function, context);
  SlpSetting setting{target, context, AliasAnalysis()};
  StoreVectorizer vectorizer(setting);
  size_t reductions = 0;
  for (const Block* block : context.dominators().preorder()) {
    vectorizer.vectorizeBlock(block);
    reductions += vectorizeReductions(block, setting);
  }
  context.count("bundles vectorized", vectorizer.bundleCount() + reductions);
}

} // namespace miniopt
