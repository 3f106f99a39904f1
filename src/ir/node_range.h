#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace miniopt {

/// Nodes mostly lie in memory in their order, so this fetches those soon to come. Without it, each link of a
/// body too large for the cache is a wait for memory.
inline void prefetchBeyond(const void* node, bool backwards = false) {
  constexpr intptr_t Distance = 2048;
  const intptr_t start = reinterpret_cast<intptr_t>(node) + (backwards ? -Distance : Distance);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie in no object, so no pointer leads there.
  for (intptr_t at = start; at <= start + 128; at += 64) __builtin_prefetch(reinterpret_cast<void*>(at));
}

/// Walks a block's instructions or a function's blocks. The loop body may erase any node and may move the
/// current one. Nodes that it inserts right after the current one are not visited.
template <class Node, bool (*continues)(const Node*) = nullptr, bool backwards = false>
class NodeRange {
public:
  class iterator {
  public:
    using value_type = Node*;
    using difference_type = std::ptrdiff_t;

    iterator() = default;
    [[gnu::always_inline]] explicit iterator(Node* node) : node_(node) {
      // An erased node keeps its links until the pass ends.
      while (node_ && node_->isErased()) node_ = step(node_);
      if constexpr (continues != nullptr)
        if (node_ && !continues(node_)) node_ = nullptr;
      if (!node_) return;
      next_ = step(node_);
      prefetchBeyond(node_, backwards);
    }
    Node* operator*() const { return node_; }
    [[gnu::always_inline]] iterator& operator++() { return *this = iterator(next_); }
    iterator operator++(int) { return std::exchange(*this, iterator(next_)); }
    bool operator==(const iterator& other) const { return node_ == other.node_; }

  private:
    static Node* step(Node* node) { return backwards ? node->previous() : node->next(); }

    Node* node_ = nullptr;
    Node* next_ = nullptr;
  };

  explicit NodeRange(Node* first) : first_(first) {}
  iterator begin() const { return iterator(first_); }
  iterator end() const { return iterator(); }

private:
  Node* first_;
};

} // namespace miniopt
