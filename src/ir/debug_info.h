// The few things that miniopt understands about debug information.
#pragma once

#include "ir/module.h"

namespace miniopt {

/// A new node like `node`, with one field set or added.
MetadataNode* withField(Module& module, const MetadataNode* node, std::string_view key,
                        const MetadataField& value);

/// A new `!llvm.loop` node, which starts with itself.
const MetadataNode* createLoopNode(Module& module, std::span<const MetadataField> properties);

/// Turns a declaration or an assignment into a record of a value only.
void makePlainValueRecord(DebugRecord& record);
/// Makes the record say that the variable's value is not known.
void forgetRecordedValue(Module& module, DebugRecord& record);
/// Whether the expression says nothing, or only which part of the variable is meant.
bool isPlainLocation(const MetadataNode* expression);

/// The expression for some bits of what a declaration describes; null if they lie outside it, or it is too
/// complex.
const MetadataNode* expressionForPart(Module& module, const DebugRecord& declaration, uint64_t offset,
                                      uint64_t size);

/// Records that are printed as calls need their `declare`.
void declareDebugIntrinsics(Module& module);

} // namespace miniopt
