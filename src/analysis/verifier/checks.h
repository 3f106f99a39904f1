// The verifier's parts. Each check throws the Diagnostic for the first fault it finds.
#pragma once

#include "analysis/verifier/verifier.h"

namespace miniopt {

/// Operand types and qualifiers, whatever the instruction's place.
void checkInstruction(const Instruction* instruction, Scrutiny scrutiny);
void checkValueAttributes(AttributeSet attributes, const Type* type, SourceOffset offset);

/// Where the input mentions `value` in that instruction, or else where the instruction starts.
SourceOffset offsetOfMention(const Instruction* instruction, const Value* value);

} // namespace miniopt
