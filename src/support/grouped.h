#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace miniopt {

/// Many short lists in one array, such as each block's children. Built once, then read.
template <class Item>
class Grouped {
public:
  using Entries = std::vector<std::pair<uint32_t, Item>>;

  Grouped() = default;

  /// Each entry is (group, item). Items keep their order within a group.
  Grouped(size_t groupCount, const Entries& entries) : starts_(groupCount + 2), items_(entries.size()) {
    for (const auto& [group, item] : entries) ++starts_[group + 2];
    for (size_t group = 2; group < starts_.size(); ++group) starts_[group] += starts_[group - 1];
    for (const auto& [group, item] : entries) items_[starts_[group + 1]++] = item;
  }

  std::span<const Item> operator[](size_t group) const {
    return {items_.data() + starts_[group], items_.data() + starts_[group + 1]};
  }

private:
  std::vector<uint32_t> starts_;
  std::vector<Item> items_;
};

} // namespace miniopt
