// lower-intrinsics: replaces calls of intrinsics with plain instructions and calls of the C library, for a
// back end that knows none.
//
//   %m = call i32 @llvm.smax.i32(i32 %a, i32 %b)   =>   %c = icmp sgt i32 %a, %b
//                                                       %m = select i1 %c, i32 %a, i32 %b
//
//   Hints: lifetime markers, assume, expect and the like      are dropped, or answered
//   memcpy, memmove, memset, and functions on floats          become calls of the C library
//   fmuladd, and those on integers                            become arithmetic, compares and selects
//
// The bit tricks are those of Warren, Hacker's Delight, 2002.
//
// An intrinsic that `--subset` names stays. So does one that needs the back end, such as `llvm.stacksave`,
// one on vectors, and a copy that is volatile; each gets a warning. Unlike an intrinsic, a C function
// such as `sqrt` sets `errno` for an argument outside its domain.
#include "analysis/transfers.h"
#include "dialect/expand_intrinsics.h"
#include "ir/names.h"
#include "transforms/lower/integer_intrinsics.h"
#include "transforms/lower/lowering.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

constexpr std::string_view IntrinsicMark = "llvm.";
constexpr unsigned BitsOfInt = 32;

/// As in "sqrt".
std::string_view shortNameOf(Builtin intrinsic) { return info(intrinsic).name.substr(IntrinsicMark.size()); }

/// The C function on `double` that llc would call too. Empty if there is none.
std::string_view floatFunctionFor(Builtin intrinsic) {
  using enum Builtin;
  if (intrinsic == MinNum) return "fmin";
  if (intrinsic == MaxNum) return "fmax";
  const bool rounds = isAnyOf(intrinsic, Floor, Ceil, FTrunc, Rint, NearbyInt, Round);
  const bool isMath = isAnyOf(intrinsic, SqrtIntrinsic, Pow, FMA, Exp, Exp2, Log, Log2, Sin, Cos);
  const bool hasSameName = rounds || isMath || isAnyOf(intrinsic, FAbsIntrinsic, CopySign);
  return hasSameName ? shortNameOf(intrinsic) : std::string_view();
}

/// The module's own function of that name need not do what C's does.
bool definesOwn(const Module& module, std::string_view name) {
  const Global* global = module.findGlobal(name);
  return global && (!global->is<Function>() || global->as<Function>()->hasBody());
}

Value* callFloatFunction(Instruction* call, std::string_view name) {
  const Module& module = call->function()->module();
  for (const std::string_view suffix : {"", "f", "l"})
    if (definesOwn(module, fmt::format("{}{}", name, suffix))) return nullptr;
  return expandIntrinsic(call, Remedy::LibraryCall, name);
}

Value* callMemoryFunction(IRBuilder& builder, const Transfer& transfer) {
  Context& context = builder.context();
  Module& module = builder.function()->module();
  Type* pointer = context.pointerType();
  const bool isInUsualSpace = transfer.destination()->type() == pointer &&
                              (transfer.isFill() || transfer.source()->type() == pointer);
  const std::string_view name = shortNameOf(transfer.kind);
  if (!isInUsualSpace || definesOwn(module, name)) return nullptr;

  Value* source = transfer.source();
  if (transfer.isFill()) source = builder.createResize(source, context.intType(BitsOfInt));
  // Without a data layout, the size is taken to be a `size_t` as it is.
  Value* size = transfer.call->argument(2);
  if (context.layout().isKnown()) size = builder.createResize(size, context.indexType());
  Type* parameters[] = {pointer, source->type(), size->type()};
  Function* callee = module.declareFunction(name, context.functionType(pointer, parameters));
  return callee ? builder.createCall(callee, {transfer.destination(), source, size}) : nullptr;
}

/// Null if there is no way.
Value* createPlainCode(IRBuilder& builder, Instruction* call, Builtin intrinsic) {
  using enum Builtin;
  if (const std::optional<Transfer> transfer = Transfer::of(call))
    return callMemoryFunction(builder, *transfer);
  if (isAnyOf(intrinsic, Expect, ExpectWithProbability)) return call->argument(0);
  if (intrinsic == IsConstant) return makeBool(call->context(), call->argument(0)->is<ConstantNumber>());
  // "Unknown" is 0 if the least size is asked for, and else the greatest number.
  if (intrinsic == ObjectSize) return makeInt(call->type(), isZero(call->argument(1)) ? -1 : 0);
  if (call->type()->isVector()) return nullptr;
  if (intrinsic == FMulAdd) {
    Value* product = builder.createBinary(Opcode::FMul, call->argument(0), call->argument(1));
    return builder.createBinary(Opcode::FAdd, product, call->argument(2));
  }
  if (const std::string_view name = floatFunctionFor(intrinsic); !name.empty())
    return callFloatFunction(call, name);
  return createIntegerIntrinsic(builder, call, intrinsic);
}

bool isOnlyHint(const Instruction* call) {
  const Builtin intrinsic = builtinOf(call);
  return isLifetimeMarker(intrinsic) || intrinsic == Builtin::Assume ||
         call->callee()->as<Function>()->name() == "llvm.experimental.noalias.scope.decl";
}

void lowerCall(Instruction* call, FunctionContext& context) {
  const std::optional<Subset>& subset = context.options.subset;
  if (subset && std::ranges::count(subset->intrinsics, builtinOf(call)) != 0) return;
  if (isOnlyHint(call) && !call->isTerminator()) {
    call->erase();
    context.count("hints removed");
    return;
  }
  const Builtin intrinsic = call->hasFlag(flag::MustTail) ? Builtin::None : plainBuiltinOf(call);
  bool hasWay = false;
  const auto build = [&](IRBuilder& builder) {
    Value* result = intrinsic == Builtin::None ? nullptr : createPlainCode(builder, call, intrinsic);
    hasWay = result != nullptr;
    return result;
  };
  if (replaceWithLowered(call, context, build))
    context.count("intrinsics lowered");
  else if (!hasWay)
    context.warn(fmt::format("lower-intrinsics cannot replace {}", nameOf(call->callee())));
}

} // namespace

void runLowerIntrinsics(Function& function, FunctionContext& context) {
  // A call inside a funclet would have to name it.
  if (hasFunclets(function))
    return context.warn("lower-intrinsics leaves alone a function that has funclets");
  std::vector<Instruction*> calls;
  forEachInstruction(function, [&](Instruction* call) {
    if (call->callsIntrinsic()) calls.push_back(call);
  });
  // From the last, so that no instruction moves to a new block twice.
  for (size_t index = calls.size(); index-- > 0;) lowerCall(calls[index], context);
}

} // namespace miniopt
