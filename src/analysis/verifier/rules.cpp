#include "analysis/verifier/rules.h"

#include "support/parallel.h"

#include <algorithm>

namespace miniopt {
namespace {

class BodyChecker {
public:
  BodyChecker(const Function& function, Diagnostics& diagnostics)
      : function_(function), diagnostics_(diagnostics) {}

  void run() {
    for (const Argument* argument : function_.arguments())
      if (argument->attributes().has(Attr::SwiftError)) attempt([&] { checkSwiftErrorUses(argument); });
    for (const Block* block : function_.blocks())
      for (const Instruction* instruction = block->first(); instruction; instruction = instruction->next())
        attempt([&] { check(instruction); });
  }

private:
  template <class Check>
  void attempt(const Check& check) {
    try {
      check();
    } catch (const Diagnostic& error) {
      diagnostics_.add(error);
    }
  }

  void check(const Instruction* instruction) {
    if (!instruction->attachments().empty()) checkMetadataRules(instruction);
    switch (instruction->opcode()) {
    case Opcode::Alloca: return checkAlloca(instruction);
    case Opcode::Invoke: checkCallRules(instruction); return checkUnwindEdge(instruction);
    case Opcode::Call:
    case Opcode::CallBr: return checkCallRules(instruction);
    case Opcode::LandingPad: checkClauses(instruction); return checkExceptionType(instruction, instruction);
    case Opcode::Resume: return checkExceptionType(instruction, instruction->operand(0));
    case Opcode::CatchRet:
    case Opcode::CleanupRet:
    case Opcode::CatchSwitch:
    case Opcode::CatchPad:
    case Opcode::CleanupPad: return checkFuncletRules(instruction);
    default: return;
    }
  }

  void checkAlloca(const Instruction* slot) const {
    const unsigned stackSpace = function_.context().layout().allocaAddressSpace();
    // Other targets, and LLVM 14, let an alloca lie anywhere.
    if (stackSpace != 0 && slot->type()->addressSpace() != stackSpace &&
        function_.module().triple.starts_with("amdgcn") && !function_.module().spellsPointees)
      throw errorAt(slot->offset(), "on this target an alloca must be in 'addrspace({})'", stackSpace);
    if (!slot->hasFlag(flag::SwiftError)) return;
    if (!slot->sourceType()->isPointer() || slot->operandCount() != 0)
      throw errorAt(slot->offset(), "a 'swifterror' alloca holds one pointer");
    checkSwiftErrorUses(slot);
  }

  static void checkClauses(const Instruction* pad) {
    const auto isClause = [](const Value* clause) {
      return clause->is<Constant>() && (clause->type()->isPointer() || clause->type()->isArray());
    };
    if (!std::ranges::all_of(pad->operands(), isClause))
      throw errorAt(pad->offset(), "the clauses of a landingpad must be constant addresses");
  }

  void checkExceptionType(const Instruction* instruction, const Value* exception) {
    if (!exceptionType_) exceptionType_ = exception->type();
    if (exception->type() != exceptionType_)
      throw errorAt(instruction->offset(), "every landingpad and resume of a function must have one type");
  }

  const Function& function_;
  Diagnostics& diagnostics_;
  const Type* exceptionType_ = nullptr;
};

} // namespace

void checkBodyRules(const Function& function, Diagnostics& diagnostics) {
  if (function.hasBody()) BodyChecker(function, diagnostics).run();
}

void findBrokenRules(const Module& module, unsigned threads, Diagnostics& diagnostics) {
  module.forEachGlobal([&](const Global* global) {
    try {
      checkGlobalRules(global);
    } catch (const Diagnostic& error) {
      diagnostics.add(error);
    }
  });
  const std::vector<Function*> functions = module.definitions();
  std::vector<Diagnostics> found(functions.size());
  parallelFor(functions.size(), threads,
              [&](size_t index, unsigned) { checkBodyRules(*functions[index], found[index]); });
  for (const Diagnostics& errors : found) diagnostics.append(errors);
}

} // namespace miniopt
