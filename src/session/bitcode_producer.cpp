// Bitcode starts with a block whose first record is a text such as "LLVM14.0.6". Only that much is read here.
#include "session/bitcode_producer.h"

#include "support/text.h"

#include <algorithm>
#include <cstdint>
#include <string>

namespace miniopt {
namespace {

constexpr std::string_view PlainMagic = "BC\xC0\xDE";
constexpr std::string_view WrapperMagic = "\xDE\xC0\x17\x0B";

// The numbers of the format.
constexpr unsigned WordBits = 32;
constexpr unsigned IdentificationBlock = 13;
enum Entry : uint8_t { EnterBlock = 1, DefineAbbreviation = 2, PlainRecord = 3 };
enum Encoding : uint8_t { Fixed = 1, Chunked = 2 };
constexpr std::string_view SixBitCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// Enough for "LLVM" and a version.
constexpr uint32_t CharactersNeeded = 8;

/// Gives zeros past the end.
class BitReader {
public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  uint32_t fixed(uint32_t width) {
    uint32_t value = 0;
    for (uint32_t bit = 0; bit < std::min(width, WordBits); ++bit, ++position_)
      if (!isAtEnd()) value |= ((static_cast<uint8_t>(bytes_[position_ / 8]) >> (position_ % 8)) & 1U) << bit;
    return value;
  }

  /// In chunks, the top bit of which says that another follows.
  uint32_t chunked(uint32_t width) {
    uint32_t value = 0;
    for (uint32_t shift = 0; shift < WordBits; shift += width - 1) {
      value |= fixed(width - 1) << shift;
      if (fixed(1) == 0) break;
    }
    return value;
  }

  void skipWords(size_t count) { position_ = ((position_ + WordBits - 1) / WordBits + count) * WordBits; }
  bool isAtEnd() const { return position_ / 8 >= bytes_.size(); }

private:
  std::string_view bytes_;
  size_t position_ = 0;
};

/// Reads the abbreviation for the text. Returns the bits of a character, or 0 if they come from the table.
uint32_t readCharacterWidth(BitReader& bits) {
  uint32_t width = 0;
  for (uint32_t operands = bits.chunked(5); operands != 0 && !bits.isAtEnd(); --operands) {
    if (const bool isLiteral = bits.fixed(1) != 0; isLiteral) {
      bits.chunked(8);
      continue;
    }
    const uint32_t encoding = bits.fixed(3);
    width = encoding == Fixed || encoding == Chunked ? bits.chunked(5) : 0;
  }
  return width;
}

/// The start of it. Empty if there is none.
std::string readProducer(std::string_view bitcode) {
  BitReader bits(bitcode);
  if (bitcode.starts_with(WrapperMagic)) {
    bits.skipWords(2);
    const size_t offset = bits.fixed(WordBits);
    bits = BitReader(bitcode.substr(std::min(offset, bitcode.size())));
  }
  bits.skipWords(1);
  if (bits.fixed(2) != EnterBlock || bits.chunked(8) != IdentificationBlock) return "";
  const uint32_t entryWidth = bits.chunked(4);
  bits.skipWords(1);

  uint32_t characterWidth = 0;
  uint32_t entry = bits.fixed(entryWidth);
  if (entry == DefineAbbreviation) {
    characterWidth = readCharacterWidth(bits);
    entry = bits.fixed(entryWidth);
  }
  if (entry == PlainRecord) bits.chunked(6); // Its code, which an abbreviation has in itself.
  std::string text(std::min(bits.chunked(6), CharactersNeeded), ' ');
  for (char& character : text) {
    if (entry == PlainRecord)
      character = static_cast<char>(bits.chunked(6));
    else if (characterWidth != 0)
      character = static_cast<char>(bits.fixed(characterWidth));
    else
      character = SixBitCharacters[bits.fixed(6)];
  }
  return text;
}

} // namespace

bool isBitcode(std::string_view bytes) {
  return bytes.starts_with(PlainMagic) || bytes.starts_with(WrapperMagic);
}

unsigned producerVersion(std::string_view bitcode) {
  constexpr std::string_view Prefix = "LLVM";
  const std::string producer = readProducer(bitcode);
  unsigned version = 0;
  if (producer.starts_with(Prefix)) readDigits(std::string_view(producer).substr(Prefix.size()), version);
  return version;
}

} // namespace miniopt
