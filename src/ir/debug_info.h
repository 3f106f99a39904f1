// The few things that miniopt understands about debug information.
#pragma once

#include "ir/module.h"

namespace miniopt {

/// A new node like `node`, with one field set or added.
MetadataNode* withField(Module& module, const MetadataNode* node, std::string_view key,
                        const MetadataField& value);

/// Turns a declaration or an assignment into a record of a value only.
void makePlainValueRecord(DebugRecord& record);
/// Makes the record say that the variable's value is not known.
void forgetRecordedValue(Module& module, DebugRecord& record);
/// Whether the expression says nothing, or only which part of the variable is meant.
bool isPlainLocation(const MetadataNode* expression);

/// Records that are printed as calls need their `declare`.
void declareDebugIntrinsics(Module& module);

} // namespace miniopt
