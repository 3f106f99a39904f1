#include "dialect/retarget_steps.h"
#include "support/small_vector.h"
#include "support/text.h"

namespace miniopt {
namespace {

// `memory(...)` gained the locations `errnomem` and `target_mem` in these versions.
constexpr unsigned ErrnoVersion = 21;
constexpr unsigned TargetMemoryVersion = 22;

constexpr unsigned ReservedFrameVersion = 19;

class AttributeLowerer {
public:
  AttributeLowerer(Module& module, Diagnostics& diagnostics)
      : module_(module), dialect_(module.dialect()), diagnostics_(diagnostics) {}

  /// `call` is null for the signature of a function.
  const Signature* lower(const Signature& old, const Instruction* call, SourceOffset offset) {
    Signature signature = old;
    signature.function = lower(old.function, offset);
    signature.result = lowerForValue(old.result, old.type->result(), offset);
    SmallVector<AttributeSet> parameters;
    for (size_t index = 0; index < old.parameters.size(); ++index) {
      const Type* type = call ? call->argument(index)->type() : old.type->parameter(index);
      parameters.push_back(lowerForValue(old.parameters[index], type, offset));
    }
    signature.parameters = parameters;
    return signature.intern();
  }

private:
  bool isTooNew(const Attribute& memory) const {
    return !dialect_.has(Feature::MemoryAttribute) ||
           (dialect_.version < ErrnoVersion && contains(memory.text, "errnomem")) ||
           (dialect_.version < TargetMemoryVersion && contains(memory.text, "target_mem"));
  }

  AttributeSet lowerForValue(AttributeSet old, const Type* type, SourceOffset offset) {
    const AttributeSet lowered = lower(old, offset);
    return refusesFloatPromises(type, dialect_) ? lowered.without(module_.context(), {Attr::NoFpClass})
                                                : lowered;
  }

  AttributeSet lower(AttributeSet old, SourceOffset offset) {
    SmallVector<Attribute> kept;
    for (Attribute attribute : old.items()) {
      const AttributeInfo& row = info(attribute.kind);
      if (attribute.kind == Attr::UwTable && !dialect_.has(Feature::UnwindTableKinds)) attribute.text = {};
      if (attribute.text == "non-leaf-no-reserve" && dialect_.version < Dialect::NewestVersion)
        attribute.text = "non-leaf";
      if (attribute.key == "frame-pointer" && attribute.text == "reserved" &&
          dialect_.version < ReservedFrameVersion)
        attribute.text = "all";
      if (attribute.kind == Attr::Captures && attribute.text == "none" &&
          !dialect_.has(Feature::CapturesAttribute))
        kept.push_back({.kind = Attr::NoCapture});
      else if (row.sinceVersion <= dialect_.version)
        kept.push_back(attribute);
      else if (attribute.kind == Attr::NullPointerIsValid)
        kept.push_back({.kind = Attr::String, .text = "true", .key = "null-pointer-is-valid"});
      else if ((row.usage & AttributeInfo::ForAbi) != 0)
        diagnostics_.add(cannotExpress(module_, offset, fmt::format("the attribute '{}'", row.name)));
    }
    const AttributeSet lowered(module_.context(), kept);
    const Attribute* memory = old.find(Attr::Memory);
    return memory && isTooNew(*memory) ? lowered.withMemory(module_.context(), old.memory()) : lowered;
  }

  Module& module_;
  const Dialect& dialect_;
  Diagnostics& diagnostics_;
};

} // namespace

void lowerAttributes(Module& module, Diagnostics& diagnostics) {
  AttributeLowerer lowerer(module, diagnostics);
  for (Function* function : module.functions()) {
    function->setSignature(lowerer.lower(function->signature(), nullptr, function->offset));
    forEachInstruction(*function, [&](Instruction* instruction) {
      if (instruction->isCall())
        instruction->setSignature(
            lowerer.lower(instruction->signature(), instruction, instruction->offset()));
    });
  }
}

} // namespace miniopt
