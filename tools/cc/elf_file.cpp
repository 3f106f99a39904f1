#include "elf_file.h"

#include <climits>
#include <cstddef>
#include <elf.h>

// Reads a field of one of <elf.h>'s structures, in the file's width and byte order.
#define FIELD_OF(bytes, Structure, field) number(bytes, offsetof(Structure, field), sizeof(Structure::field))
#define FIELD(bytes, Kind, field)                                                                            \
  (isWide_ ? FIELD_OF(bytes, Elf64_##Kind, field) : FIELD_OF(bytes, Elf32_##Kind, field))

namespace miniopt::cc {
namespace {

std::string_view slice(std::string_view bytes, uint64_t offset, uint64_t size = std::string_view::npos) {
  return offset <= bytes.size() ? bytes.substr(offset, size) : std::string_view();
}

std::string_view stringAt(std::string_view table, uint64_t offset) {
  const std::string_view rest = slice(table, offset);
  return rest.substr(0, rest.find('\0'));
}

} // namespace

ElfFile::ElfFile(std::string_view bytes) {
  if (!bytes.starts_with(ELFMAG) || bytes.size() < EI_NIDENT) return;
  isWide_ = bytes[EI_CLASS] == ELFCLASS64;
  isBigEndian_ = bytes[EI_DATA] == ELFDATA2MSB;
  const uint64_t tableOffset = FIELD(bytes, Ehdr, e_shoff);
  if (tableOffset == 0) return;
  std::string_view table = slice(bytes, tableOffset);
  // Numbers that are too large for the file's header stand in the first section's.
  uint64_t count = FIELD(bytes, Ehdr, e_shnum);
  if (count == 0) count = FIELD(table, Shdr, sh_size);
  sectionWithNames_ = FIELD(bytes, Ehdr, e_shstrndx);
  if (sectionWithNames_ == SHN_XINDEX) sectionWithNames_ = FIELD(table, Shdr, sh_link);

  const size_t headerSize = isWide_ ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr);
  for (; sections_.size() < count && table.size() >= headerSize; table.remove_prefix(headerSize))
    sections_.push_back({
        .nameOffset = FIELD(table, Shdr, sh_name),
        .type = FIELD(table, Shdr, sh_type),
        .link = FIELD(table, Shdr, sh_link),
        .entrySize = FIELD(table, Shdr, sh_entsize),
        .contents = slice(bytes, FIELD(table, Shdr, sh_offset), FIELD(table, Shdr, sh_size)),
    });
}

uint64_t ElfFile::number(std::string_view bytes, uint64_t offset, size_t size) const {
  const std::string_view field = slice(bytes, offset, size);
  uint64_t value = 0;
  for (size_t index = 0; index < field.size(); ++index)
    value = value << CHAR_BIT | static_cast<uint8_t>(field[isBigEndian_ ? index : field.size() - 1 - index]);
  return value;
}

std::string_view ElfFile::Section::entry(uint64_t index) const {
  return slice(contents, index * entrySize, entrySize);
}

std::string_view ElfFile::nameOf(const Section& named) const {
  return stringAt(section(sectionWithNames_).contents, named.nameOffset);
}

ElfSymbol ElfFile::symbolAt(const Section& table, uint64_t index) const {
  const std::string_view entry = table.entry(index);
  const uint64_t home = FIELD(entry, Sym, st_shndx);
  return {
      .name = stringAt(section(table.link).contents, FIELD(entry, Sym, st_name)),
      .section = home < SHN_LORESERVE ? nameOf(section(home)) : "",
      .address = FIELD(entry, Sym, st_value),
      .size = FIELD(entry, Sym, st_size),
      .isDynamic = table.type == SHT_DYNSYM,
  };
}

std::vector<std::string_view> ElfFile::sections(std::string_view name) const {
  std::vector<std::string_view> found;
  for (const Section& each : sections_)
    if (nameOf(each) == name) found.push_back(each.contents);
  return found;
}

std::vector<ElfSymbol> ElfFile::symbols() const {
  std::vector<ElfSymbol> found;
  for (const Section& table : sections_) {
    if (table.type != SHT_SYMTAB && table.type != SHT_DYNSYM) continue;
    for (size_t index = 0; index < table.entries(); ++index) found.push_back(symbolAt(table, index));
  }
  return found;
}

std::vector<Relocation> ElfFile::relocations() const {
  std::vector<Relocation> found;
  for (const Section& table : sections_) {
    // An entry with an addend starts as one without does.
    if (table.type != SHT_REL && table.type != SHT_RELA) continue;
    for (size_t index = 0; index < table.entries(); ++index) {
      const uint64_t info = FIELD(table.entry(index), Rel, r_info);
      const uint64_t symbol = isWide_ ? ELF64_R_SYM(info) : ELF32_R_SYM(info);
      found.push_back({FIELD(table.entry(index), Rel, r_offset), symbolAt(section(table.link), symbol).name});
    }
  }
  return found;
}

} // namespace miniopt::cc
