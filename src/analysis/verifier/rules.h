// LLVM's finer rules. miniopt can work on IR that breaks them, so they are apart from the checks of checks.h,
// which they take for granted. Each throws the Diagnostic for the first fault it finds.
#pragma once

#include "analysis/verifier/verifier.h"

namespace miniopt {

inline bool mustKeepRules(const Module& module, Scrutiny scrutiny) {
  return scrutiny == Scrutiny::Changed && !module.inputBreaksLlvmRules;
}

/// The attributes of a function, or of a call if one is given.
void checkAttributeRules(const Signature& signature, const Instruction* call, SourceOffset offset);
void checkCallRules(const Instruction* call);
void checkSwiftErrorUses(const LocalValue* slot);
/// For the pads and returns of Windows exception handling.
void checkFuncletRules(const Instruction* instruction);
/// For an instruction that may unwind to a block of its function.
void checkUnwindEdge(const Instruction* from);
void checkMetadataRules(const Instruction* instruction);
void checkGlobalRules(const Global* global);

/// Adds an error for each instruction that breaks a rule.
void checkBodyRules(const Function& function, Diagnostics& diagnostics);

/// The first operand of the call's bundle with that tag, or null.
const Value* bundleOperand(const Instruction* call, std::string_view tag);

} // namespace miniopt
