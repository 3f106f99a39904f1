#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace miniopt {

/// Finds a row of a constant table by its `name`. Built at compile time, so it costs nothing at startup.
template <class Row, size_t RowCount>
class KeywordTable {
public:
  constexpr explicit KeywordTable(const Row (&rows)[RowCount]) : rows_(rows) {
    for (size_t row = 0; row < RowCount; ++row) {
      if (rows[row].name.empty()) continue;
      size_t slot = firstSlot(rows[row].name);
      while (slots_[slot]) slot = (slot + 1) % SlotCount;
      slots_[slot] = static_cast<uint16_t>(row + 1);
    }
  }

  /// The first row of that name, or null.
  constexpr const Row* find(std::string_view name) const {
    if (name.empty()) return nullptr;
    for (size_t slot = firstSlot(name); slots_[slot]; slot = (slot + 1) % SlotCount)
      if (const Row& row = rows_[slots_[slot] - 1]; row.name == name) return &row;
    return nullptr;
  }

private:
  static constexpr size_t SlotCount = std::bit_ceil(RowCount * 4);

  static constexpr size_t firstSlot(std::string_view name) {
    const auto byte = [&](size_t index) { return size_t{static_cast<unsigned char>(name[index])}; };
    return (byte(0) * 131 + byte(name.size() / 2) * 31 + byte(name.size() - 1) * 7 + name.size() * 57) %
           SlotCount;
  }

  const Row* rows_;
  std::array<uint16_t, SlotCount> slots_{};
};

} // namespace miniopt
