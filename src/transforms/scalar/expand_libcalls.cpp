// expand-libcalls: does the work of a C function in place, where that takes a branch and so is not for
// instcombine.
//
//   r = pow(x, 2);        =>   r = x * x;  if (r is out of range) pow(x, 2);
//   r = pow(x, -1);       =>   r = 1 / x;  if (r is out of range) pow(x, -1);
//   r = strcmp(s, "a");   =>   r = s[0] - 'a';  if (r == 0) r = s[1];
//
// `pow` is still called where it may set `errno`. A string is read no further than its first difference from
// the constant, which is at its end at the latest.
#include "analysis/constant_memory.h"
#include "analysis/definedness.h"
#include "ir/edges.h"
#include "transforms/pass.h"
#include "transforms/utils/control_flow.h"
#include "transforms/utils/library_calls.h"

#include <limits>
#include <ranges>

namespace miniopt {
namespace {

// Each takes a load and a branch. With more, the code grows by more than a call's worth.
constexpr size_t MostComparedBytes = 4;
constexpr unsigned BitsPerByte = 8;
// The weights by which `__builtin_expect` marks a branch.
constexpr uint32_t Often = 2000;
constexpr uint32_t Seldom = 1;

// --- pow

bool callsPow(const Instruction* call) {
  const Type* type = call->type();
  if (!isAnyOf(type->kind(), TypeKind::Float, TypeKind::Double) || call->argumentCount() != 2) return false;
  if (call->argument(0)->type() != type || call->argument(1)->type() != type) return false;
  return libraryNameOf(call) == (type->is(TypeKind::Double) ? "pow" : "powf");
}

/// An unused call is one that an earlier run has left for `errno`.
bool computesSimplePower(const Instruction* call) {
  if (call->isUnused() || !callsPow(call)) return false;
  if (!isAnyOf(floatValue(call->argument(1)).value_or(0), 2.0, -1.0)) return false;
  return !call->function()->has(Attr::StrictFp) && !call->function()->mayFlushSubnormals();
}

template <class Float>
Value* createRangeErrorTest(IRBuilder& builder, Value* base, Value* magnitude) {
  const auto compare = [&](Predicate predicate, Value* value, double bound) {
    return builder.createCompare(predicate, value, makeFloat(value->type(), bound));
  };
  Value* overflows = compare(Predicate::FOgt, magnitude, std::numeric_limits<Float>::max());
  Value* isTiny = compare(Predicate::FOle, magnitude, std::numeric_limits<Float>::min());
  Value* underflows = builder.createBinary(Opcode::And, isTiny, compare(Predicate::FOne, base, 0));
  return builder.createBinary(Opcode::Or, overflows, underflows);
}

Value* createMagnitude(IRBuilder& builder, Value* number) {
  Value* isNegative = builder.createCompare(Predicate::FOlt, number, makeFloat(number->type(), 0));
  return builder.createSelect(isNegative, builder.create(Opcode::FNeg, number->type(), {number}), number);
}

void expandPower(Instruction* call) {
  IRBuilder builder(call);
  Value* base = call->argument(0);
  // It is used more than once, and branched on.
  if (!isNeverUndefOrPoison(base)) base = builder.create(Opcode::Freeze, base->type(), {base});
  const bool isSquare = floatValue(call->argument(1)) == 2.0;
  Value* power = isSquare ? builder.createBinary(Opcode::FMul, base, base)
                          : builder.createBinary(Opcode::FDiv, makeFloat(base->type(), 1), base);
  Value* magnitude = isSquare ? power : createMagnitude(builder, power);
  Value* mayFail = call->type()->is(TypeKind::Float) ? createRangeErrorTest<float>(builder, base, magnitude)
                                                     : createRangeErrorTest<double>(builder, base, magnitude);
  call->function()->replaceAllUses(call, power);
  call->setOperand(1, base); // Operand 0 is the callee.

  Block* head = call->block();
  Block* rest = splitBlockBefore(call->next(), ".rest");
  Block* report = head->function()->createBlock();
  head->function()->deriveName(report, head, ".errno");
  report->moveAfter(head);
  builder.setInsertPoint(head);
  builder.createCondBr(mayFail, report, rest)
      ->setAttachment("prof", head->function()->module().branchWeights(Seldom, Often));
  builder.setInsertPoint(report);
  call->moveBefore(builder.createBr(rest));
}

// --- strcmp and strncmp

struct ShortComparison {
  Value* string;
  std::string bytes; ///< Of the constant: all that may be compared, which may include its end.
  bool isConstantFirst;
};

std::optional<ShortComparison> asShortComparison(const Instruction* call) {
  const Builtin builtin = builtinOf(call);
  if (!isAnyOf(builtin, Builtin::StrCmp, Builtin::StrNCmp)) return std::nullopt;
  const Integer* limit = builtin == Builtin::StrNCmp ? intValue(call->argument(2)) : nullptr;
  if (builtin == Builtin::StrNCmp && (!limit || limit->isZero())) return std::nullopt;
  for (const unsigned side : {1U, 0U}) {
    const std::optional<std::string_view> text = constantString(call->argument(side));
    if (!text) continue;
    const size_t count = std::min<uint64_t>(text.value().size() + 1, limit ? limit->low64() : UINT64_MAX);
    if (count > MostComparedBytes) continue;
    std::string bytes(text->substr(0, count));
    bytes.resize(count, '\0');
    return ShortComparison{call->argument(1 - side), bytes, side == 0};
  }
  return std::nullopt;
}

Value* createDifference(IRBuilder& builder, const ShortComparison& comparison, size_t index, Type* type) {
  Value* address = builder.createOffset(comparison.string, static_cast<int64_t>(index));
  Value* found =
      builder.createResize(builder.createLoad(builder.context().intType(BitsPerByte), address), type);
  Value* wanted = makeInt(type, static_cast<unsigned char>(comparison.bytes[index]));
  if (comparison.isConstantFirst) return builder.createBinary(Opcode::Sub, wanted, found);
  return builder.createBinary(Opcode::Sub, found, wanted);
}

void expandComparison(Instruction* call, const ShortComparison& comparison) {
  Type* type = call->type();
  Function& function = *call->function();
  Block* current = call->block();
  Block* rest = splitBlockBefore(call, ".rest");
  IRBuilder builder(call);
  Instruction* result = builder.createPhi(type, comparison.bytes.size());
  for (size_t index = 0; index < comparison.bytes.size(); ++index) {
    builder.setInsertPoint(current);
    Value* difference = createDifference(builder, comparison, index, type);
    result->addIncoming(difference, current);
    if (index + 1 == comparison.bytes.size()) break;
    Block* next = function.createBlock();
    next->moveAfter(current);
    builder.createCondBr(builder.createCompare(Predicate::Eq, difference, makeZero(type)), next, rest);
    current = next;
  }
  builder.createBr(rest);
  function.deriveName(result, call, "");
  call->replaceAndErase(result);
}

/// A slot elsewhere is allocated at run time, and some unknown intrinsics, such as `llvm.localescape`, are
/// valid nowhere else.
bool mustStayInEntry(const Instruction* instruction) {
  if (!instruction->block()->isEntry()) return false;
  if (instruction->is(Opcode::Alloca)) return true;
  return instruction->is(Opcode::Call) && instruction->callsIntrinsic() &&
         builtinOf(instruction) == Builtin::None;
}

std::vector<Instruction*> findExpandable(Function& function, const Vocabulary& vocabulary) {
  std::vector<Instruction*> calls;
  forEachInstruction(function, [&](Instruction* instruction) {
    // The entry comes first, so those found so far would split it.
    if (mustStayInEntry(instruction)) calls.clear();
    if (!instruction->is(Opcode::Call) || instruction->hasFlag(flag::MustTail)) return;
    const bool isPower = computesSimplePower(instruction) && vocabulary.allows(Opcode::Freeze);
    if (isPower || asShortComparison(instruction)) calls.push_back(instruction);
  });
  return calls;
}

} // namespace

void runExpandLibCalls(Function& function, FunctionContext& context) {
  if (context.vocabulary.isRestricted() || hasFunclets(function)) return;
  const std::vector<Instruction*> calls = findExpandable(function, context.vocabulary);
  // From the last, so that splitting a block moves each instruction once.
  for (Instruction* call : calls | std::views::reverse) {
    if (const std::optional<ShortComparison> comparison = asShortComparison(call)) {
      context.done(call, "{} compares a few bytes without a call", call);
      expandComparison(call, *comparison);
    } else {
      context.done(call, "{} is computed in place, and is called only where it may set errno", call);
      expandPower(call);
    }
  }
  context.count("calls expanded", calls.size());
}

} // namespace miniopt
