// The types of the source, as `-g` describes them. Each function takes null for a type that is not known.
#pragma once

#include "ir/function.h"

namespace miniopt::interp {

/// No object has more bytes.
constexpr uint64_t LargestObject = INT32_MAX;
/// No program nests its types deeper. The limit also ends a circle.
constexpr unsigned DeepestType = 32;

struct SourceField {
  std::string name; ///< Empty for a base class or an anonymous struct.
  const MetadataNode* type;
  uint64_t offset; ///< In bits.
  uint64_t width;  ///< 0 unless it is a bit-field.
};

/// A type of the IR with the same layout, or null. A struct or union becomes a struct around its bytes.
const Type* storageOf(const MetadataNode* type, Context& context);
/// What is left without typedefs, qualifiers and the dimensions of arrays. The others take such a core.
const MetadataNode* coreOf(const MetadataNode* type);

const MetadataNode* pointeeOf(const MetadataNode* core);
bool isRecord(const MetadataNode* core);
bool isUnsignedNumber(const MetadataNode* core);
bool isCharacter(const MetadataNode* core);
std::vector<SourceField> fieldsOf(const MetadataNode* record);

} // namespace miniopt::interp
