#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace miniopt::cc {

struct ElfSymbol {
  std::string_view name;
  /// The name of the section that defines it, if any.
  std::string_view section;
  uint64_t address;
  uint64_t size;
  /// It is exported or imported when the file is loaded.
  bool isDynamic;
};

struct Relocation {
  uint64_t address;
  std::string_view symbol;
};

/// An object, library or program, of any width and byte order. Other files have no sections, and what lies
/// outside a damaged one is empty.
class ElfFile {
public:
  explicit ElfFile(std::string_view bytes);

  /// The contents of each section of this name.
  std::vector<std::string_view> sections(std::string_view name) const;
  std::vector<ElfSymbol> symbols() const;
  std::vector<Relocation> relocations() const;

private:
  struct Section {
    uint64_t nameOffset;
    uint64_t type;
    /// The index of the section with its strings, or with its symbols.
    uint64_t link;
    uint64_t entrySize;
    std::string_view contents;

    size_t entries() const { return entrySize != 0 ? contents.size() / entrySize : 0; }
    std::string_view entry(uint64_t index) const;
  };

  uint64_t number(std::string_view bytes, uint64_t offset, size_t size) const;
  Section section(uint64_t index) const { return index < sections_.size() ? sections_[index] : Section(); }
  std::string_view nameOf(const Section& named) const;
  ElfSymbol symbolAt(const Section& table, uint64_t index) const;

  bool isWide_ = false;
  bool isBigEndian_ = false;
  std::vector<Section> sections_;
  uint64_t sectionWithNames_ = 0;
};

} // namespace miniopt::cc
