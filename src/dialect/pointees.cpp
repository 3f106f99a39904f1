#include "dialect/pointees.h"

#include "dialect/speller.h"
#include "ir/builder.h"
#include "ir/constant_rewriter.h"
#include "ir/edges.h"
#include "ir/restrictions.h"
#include "ir/type_rules.h"
#include "support/parallel.h"
#include "support/small_vector.h"

namespace miniopt {
namespace {

bool mayHoldPointers(const Type* type) {
  return isAnyOf(type->kind(), TypeKind::Pointer, TypeKind::Array, TypeKind::Vector, TypeKind::Struct,
                 TypeKind::Function);
}

Constant* withoutPointee(Constant* constant) {
  const auto* compound = constant->as<CompoundConstant>();
  if (!compound) return constant;
  CompoundKey key = compound->key();
  if (key.opcode == Opcode::BitCast && key.parts[0]->type() == constant->type()) return key.parts[0];
  if (key.type == key.type->bare() || key.sourceType) return constant;
  key.type = key.type->bare();
  return makeCompound(key);
}

/// Fits the operands of one function.
class BodyFitter {
public:
  BodyFitter(Function& function, Speller& speller, Diagnostics* misfits)
      : function_(function), speller_(speller), misfits_(misfits) {}

  void run() {
    forEachInstruction(function_, [&](Instruction* instruction) { deriveSpelling(instruction); });
    for (const Block* block : function_.blocks()) {
      casts_.clear();
      for (Instruction* instruction : block->instructions()) {
        for (Use& use : instruction->operandUses()) fitOperand(use);
        instruction->records().forEach([&](DebugRecord& record) {
          for (Value*& value : record.values)
            if (auto* constant = value->as<Constant>()) value = speller_.fit(constant, nullptr);
        });
      }
    }
    while (!unfittedTwins_.empty()) {
      const Instruction* twin = unfittedTwins_.back();
      unfittedTwins_.pop_back();
      for (Use& use : twin->operandUses()) fitOperand(use);
    }
  }

private:
  /// Most results keep the spelling they have. For these, LLVM works it out and gives no choice.
  void deriveSpelling(Instruction* instruction) {
    if (instruction->isCall()) {
      Signature signature = instruction->signature();
      if (const Function* callee = instruction->directCallee(); callee && !misfits_)
        signature.type = callee->spelledValueType();
      // Where the call's own `byval(T)` asks for another pointee, it is the callee that gets a cast.
      signature.type = speller_.fittedType(signature);
      signature.type = fittedToSwiftError(signature.type, instruction);
      if (signature.type != instruction->signature().type) instruction->setSignature(signature.intern());
      return instruction->respell(signature.type->spelledResult());
    }
    switch (instruction->opcode()) {
    case Opcode::Alloca:
      return instruction->respell(
          Speller::pointingTo(instruction->spelledSourceType(), instruction->spelledType()));
    case Opcode::Load:
      if (const Value* address = instruction->address(); !mayBeRerouted(address)) {
        Type* pointee = address->spelledType()->spelledPointee();
        if (pointee && pointee->bare() == instruction->type()) instruction->respell(pointee);
      }
      return;
    case Opcode::GetElementPtr: {
      const SmallVector<Value*, 4> operands(instruction->operands().begin(), instruction->operands().end());
      return instruction->respell(Speller::pointingTo(indexedType(instruction->spelledSourceType(), operands),
                                                      instruction->spelledType()));
    }
    case Opcode::ExtractValue: {
      // This recursion ends, since each step leads to a type that nests deeper.
      if (auto* whole = instruction->operand(0)->as<Instruction>()) deriveSpelling(whole);
      Type* type = instruction->operand(0)->spelledType();
      for (const Value* index : instruction->operands(1))
        type = type->spelledMember(intValue(index)->low64());
      return instruction->respell(type);
    }
    case Opcode::LandingPad:
      if (Type* common = commonExceptionType(instruction)) instruction->respell(common);
      return;
    default: return;
    }
  }

  /// All that a function catches and resumes has one type. Null if this exception differs in more than
  /// spelling.
  Type* commonExceptionType(const Value* exception) {
    if (!exceptionType_) exceptionType_ = exception->spelledType();
    return exceptionType_->bare() == exception->type() ? exceptionType_ : nullptr;
  }

  /// A `swifterror` slot cannot be cast, so the call's type must follow it.
  static Type* fittedToSwiftError(Type* type, const Instruction* call) {
    for (unsigned index = 0; index < type->parameterCount(); ++index) {
      const Value* argument = call->argument(index);
      if (!argument->type()->isPointer() || mayBeRerouted(argument)) continue;
      SmallVector<Type*> parts(type->spelledParts().begin(), type->spelledParts().end());
      parts[index + 1] = argument->spelledType();
      type = type->withParts(parts);
    }
    return type;
  }

  Type* wantedByCall(const Instruction* call, unsigned index) const {
    Type* type = call->signature().type;
    const Type* actual = call->operand(index)->spelledType();
    if (index == 0)
      return call->callee()->kind() == ValueKind::InlineAsm ? nullptr : Speller::pointingTo(type, actual);
    if (index <= type->parameterCount()) return type->spelledParameters()[index - 1];
    Type* pointee = index <= call->argumentCount()
                        ? Speller::pointeeDemandedBy(call->signature().parameters[index - 1], actual)
                        : nullptr;
    return pointee ? Speller::pointingTo(pointee, actual) : nullptr;
  }

  static Type* wantedByInsertValue(const Instruction* insert, unsigned index) {
    Type* wanted = insert->spelledType();
    if (index == 0) return wanted;
    if (index != 1) return nullptr;
    for (const Value* position : insert->operands(2))
      wanted = wanted->spelledMember(intValue(position)->low64());
    return wanted;
  }

  /// Null if any spelling will do.
  Type* wantedSpelling(const Instruction* user, unsigned index) {
    if (user->isCall()) return wantedByCall(user, index);
    const Type* actual = user->operand(index)->spelledType();
    Type* result = user->spelledType();
    switch (user->opcode()) {
    case Opcode::Load: return Speller::pointingTo(result, actual);
    case Opcode::Store:
      return index == 0 ? wantedByStore(user)
                        : Speller::pointingTo(user->storedValue()->spelledType(), actual);
    case Opcode::GetElementPtr:
      return index == 0 ? Speller::pointingTo(user->spelledSourceType(), actual) : nullptr;
    case Opcode::CmpXchg: result = result->spelledMember(0); [[fallthrough]];
    case Opcode::AtomicRmw: return index == 0 ? Speller::pointingTo(result, actual) : result;
    case Opcode::Ret: return function_.spelledValueType()->spelledResult();
    case Opcode::Resume: return commonExceptionType(user->operand(0));
    case Opcode::ICmp: return user->operand(user->operand(0)->is<Constant>() ? 1 : 0)->spelledType();
    case Opcode::Select: return index == 0 ? nullptr : result;
    case Opcode::Phi:
    case Opcode::Freeze: return result;
    case Opcode::ExtractElement: return index == 0 ? actual->withScalar(result) : nullptr;
    case Opcode::InsertElement:
      if (index == 0) return result;
      return index == 1 ? result->spelledMember(0) : nullptr;
    case Opcode::ShuffleVector: return index < 2 ? actual->withScalar(result->spelledMember(0)) : nullptr;
    case Opcode::InsertValue: return wantedByInsertValue(user, index);
    default: return nullptr;
    }
  }

  /// Casting the value, where that is possible, leaves the address for a later mem2reg to promote.
  static Type* wantedByStore(const Instruction* store) {
    Type* pointee = store->address()->spelledType()->spelledPointee();
    const Value* value = store->storedValue();
    return pointee && pointee->bare() == value->type() &&
                   (value->type()->isPointer() || value->is<Constant>())
               ? pointee
               : nullptr;
  }

  void fitOperand(Use& use) {
    Value* value = use.get();
    if (!mayHoldPointers(value->type()) && !value->is<CompoundConstant>()) return;
    Instruction* user = use.user();
    Type* wanted = wantedSpelling(user, use.operandIndex());
    const bool fits = !wanted || speller_.fits(value->spelledType(), wanted);
    if (!fits && misfits_)
      misfits_->add(errorAt(user->offset(), "'{}' needs '{}' here, not '{}' (--strict)",
                            info(user->opcode()).name, toText(wanted), toText(value->spelledType())));
    if (auto* constant = value->as<Constant>()) return use.set(speller_.fit(constant, wanted));
    if (fits) return;
    if (isPhi(user)) return fitIncoming(user, use.operandIndex());
    Value*& cast = casts_[std::pair(value, wanted)];
    if (!cast) cast = createCast(value, wanted, user);
    use.set(cast);
  }

  void fitIncoming(Instruction* phi, unsigned index) {
    Value* value = phi->operand(index);
    if (Instruction* end = phi->incomingBlock(index)->terminator(); end == value) splitEdge(end, 0);
    const Block* source = phi->incomingBlock(index);
    Value* cast = source->firstInsertionPoint() ? createCast(value, phi->spelledType(), source->terminator())
                                                : castAtDefinition(value, phi->spelledType());
    // Entries for one block must stay equal.
    for (unsigned other = index;
         other < (source->terminator()->successorCount() > 1 ? phi->operandCount() : index + 1); ++other)
      if (phi->incomingBlock(other) == source) phi->setOperand(other, cast);
  }

  /// For a use at the end of a block that holds only phis and a catchswitch.
  Value* castAtDefinition(Value* value, Type* wanted) {
    auto* definition = value->as<Instruction>();
    if (!definition) return createCast(value, wanted, function_.entry()->firstInsertionPoint());
    if (definition->isTerminator()) return createCast(value, wanted, splitEdge(definition, 0)->terminator());
    if (!isPhi(definition)) return createCast(value, wanted, definition->next());
    if (Instruction* point = definition->block()->firstInsertionPoint())
      return createCast(value, wanted, point);

    // No cast can follow this phi either, so it gets a twin with the other spelling.
    if (Value* known = lookup(twins_, std::pair(value, wanted))) return known;
    Instruction* twin = IRBuilder(definition).createPhi(wanted);
    twins_[std::pair(value, wanted)] = twin;
    function_.deriveName(twin, value, ".cast");
    for (unsigned index = 0; index < definition->operandCount(); ++index)
      twin->addIncoming(definition->operand(index), definition->incomingBlock(index));
    unfittedTwins_.push_back(twin);
    return twin;
  }

  Value* createCast(Value* value, Type* wanted, Instruction* before) {
    if (speller_.fits(value->spelledType(), wanted)) return value;
    IRBuilder builder(before);
    Instruction* result = nullptr;
    if (wanted->isAggregate()) {
      for (unsigned index = 0; index < wanted->memberCount(); ++index) {
        Value* member =
            createCast(builder.createExtractValue(value, index), wanted->spelledMember(index), before);
        result = builder.createInsertValue(result ? static_cast<Value*>(result) : makeUndef(wanted), member,
                                           index);
      }
      if (!result) return makeZero(wanted);
    } else {
      result = builder.create(Opcode::BitCast, wanted, {value});
    }
    function_.deriveName(result, value, ".cast");
    return result;
  }

  Function& function_;
  Speller& speller_;
  Diagnostics* misfits_;
  Type* exceptionType_ = nullptr;
  HashMap<std::pair<Value*, Type*>, Value*> casts_; ///< Those made so far in this block.
  HashMap<std::pair<Value*, Type*>, Value*> twins_;
  std::vector<Instruction*> unfittedTwins_;
};

/// LLVM insists that these lists hold `void ()*`.
void spellConstructorList(Variable* list) {
  Context& context = list->context();
  const Type* array = list->valueType();
  if (!array->isArray() || !array->element()->isStruct() || array->element()->isNamed() ||
      array->element()->memberCount() < 2 || !array->element()->member(1)->isPointer())
    return;
  SmallVector<Type*> fields(array->element()->spelledParts().begin(), array->element()->spelledParts().end());
  fields[1] = Speller::pointingTo(context.functionType(context.voidType(), {}), fields[1]);
  list->setValueType(context.arrayType(context.structType(fields), array->memberCount()),
                     list->type()->addressSpace());
}

/// The spelling of the constants that it holds. Null if any will do.
Type* wantedByGlobal(const Global* global, Context& context) {
  if (global->is<Variable>()) return global->spelledValueType();
  const auto* alias = global->as<Alias>();
  if (!alias) return nullptr;
  Type* own = alias->spelledType();
  // An ifunc holds the function that returns its address.
  return alias->isIFunc ? Speller::pointingTo(context.functionType(own, {}), own) : own;
}

void fitGlobals(Module& module, Speller& speller) {
  for (Function* function : module.functions()) {
    Signature signature = function->signature();
    signature.type = speller.fittedType(signature);
    if (signature.type != function->signature().type) function->setSignature(signature.intern());
  }
  for (Variable* variable : module.variables())
    if (variable->name() == "llvm.global_ctors" || variable->name() == "llvm.global_dtors")
      spellConstructorList(variable);

  module.forEachGlobal([&](Global* global) {
    Type* wanted = wantedByGlobal(global, module.context());
    forEachHeldConstant(global, [&](Constant*& held) { held = speller.fit(held, wanted); });
  });
  for (const MetadataNode* node : module.numberedMetadata)
    for (MetadataField& field : node->fields)
      if (field.constant())
        field = MetadataField(speller.fit(field.constant(), nullptr)).withKey(field.key());
}

/// A getelementptr of zeros that gives `address` the type `wanted`. Null if no first member has that type.
Value* indexInstead(Value* address, const Type* wanted, Constant* zero, Instruction* before) {
  Type* source = address->type()->isPointer() ? address->spelledType()->spelledPointee() : nullptr;
  SmallVector<Value*> operands{address, zero};
  const Type* reached = source;
  while (reached && reached != wanted->spelledPointee()) {
    reached = reached->isAggregate() && reached->memberCount() != 0 ? reached->spelledMember(0) : nullptr;
    operands.push_back(zero);
  }
  return reached && source->isSized() ? IRBuilder(before).createGep(source, operands) : nullptr;
}

void replaceCastOperands(Instruction* user, Constant* zero) {
  for (Use& use : user->operandUses()) {
    const CompoundKey* cast = expressionOf(use.get(), Opcode::BitCast);
    if (!cast) continue;
    if (isPhi(user) && blockOfUse(use)->successors().size() > 1) continue;
    Instruction* before = isPhi(user) ? blockOfUse(use)->terminator() : user;
    if (Value* element = indexInstead(cast->parts[0], cast->type, zero, before)) use.set(element);
  }
}

void replaceCast(Instruction* cast, Constant* zero) {
  // Only a cast may stand between a `musttail` call and its `ret`.
  const Instruction* previous = cast->previous();
  if (previous && previous->hasFlag(flag::MustTail)) return;
  if (Value* element = indexInstead(cast->operand(0), cast->spelledType(), zero, cast))
    cast->replaceAndErase(element);
}

} // namespace

void replaceCastsWithIndexing(Module& module) {
  Constant* zero = makeInt(module.context().intType(32), 0);
  for (Function* function : module.definitions()) {
    forEachInstruction(*function, [&](Instruction* instruction) {
      if (isExceptionPad(instruction->opcode())) return;
      replaceCastOperands(instruction, zero);
      if (instruction->is(Opcode::BitCast)) replaceCast(instruction, zero);
    });
    function->finishPass();
  }
}

void forgetPointees(Module& module, unsigned threads) {
  if (module.spellsPointees) ConstantRewriter::rewriteModule(module, threads, withoutPointee);
}

void fitPointees(Module& module, unsigned threads, Diagnostics* misfits) {
  if (!module.dialect().typedPointers) return;
  std::vector<Speller> spellers(threads);
  fitGlobals(module, spellers[0]);
  const std::vector<Function*> functions = module.definitions();
  parallelFor(functions.size(), misfits ? 1 : threads, [&](size_t index, unsigned worker) {
    BodyFitter(*functions[index], spellers[worker], misfits).run();
  });
}

} // namespace miniopt
