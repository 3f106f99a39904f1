#include "prove/testing/subject.h"

#include "analysis/pragmas.h"
#include "interp/library.h"
#include "ir/module.h"
#include "ir/names.h"
#include "prove/float_modes.h"
#include "prove/intrinsic_operands.h"
#include "prove/testing/computation.h"
#include "support/text.h"

namespace miniopt::prove::testing {
namespace {

constexpr unsigned DeepestCalleeForConstants = 1;

constexpr std::string_view Printing =
    "putint putch putfloat putarray putfarray putstr putf output outputFloat starttime stoptime "
    "_sysy_starttime _sysy_stoptime printf puts putchar fprintf fputs fputc putc fwrite fflush srand";
constexpr std::string_view Reading = "getint getch getfloat getarray getfarray input getchar rand scanf "
                                     "__isoc99_scanf __isoc23_scanf";
constexpr std::string_view Ending = "exit _Exit _exit abort __assert_fail neg_idx_except";
constexpr std::string_view BuiltFunctions =
    "malloc calloc realloc free memcpy memmove memset memcmp bcmp strlen strcmp strcpy abs labs llabs "
    "ffs ffsl ffsll";
/// Besides those that `--run` has.
constexpr std::string_view OtherLibraryFunctions =
    "fls flsl flsll isascii toascii memrchr mempcpy memccpy bcopy bzero stpncpy strlcpy "
    "strlcat wcslen exp10 exp10f logb logbf ilogb ilogbf fdim fdimf remainder remainderf roundeven "
    "roundevenf asinh asinhf acosh acoshf atanh atanhf nan nanf cabs cabsf memalign posix_memalign valloc "
    "reallocf memset_pattern16 sincos sincosf __cxa_atexit "
    "access chmod chown closedir ctermid fclose fdopen fgetpos fileno fopen fseek fseeko fsetpos fstat ftell "
    "ftello "
    "getenv getlogin_r getpwnam gettimeofday htonl htons lstat mkdir mktime ntohl ntohs open opendir pclose "
    "perror "
    "popen pread pwrite read readlink realpath remove rename rewind rmdir stat strxfrm system times tmpfile "
    "uname "
    "unlink unsetenv utime write";

bool takesOnlyItsResultType(const Function* callee) {
  const auto hasResultType = [&](const Argument* parameter) {
    return parameter->type() == callee->resultType();
  };
  return !callee->arguments().empty() && std::ranges::all_of(callee->arguments(), hasResultType);
}

std::pair<Role::Kind, std::string_view> classifyIntrinsic(const Function* callee) {
  using enum Role::Kind;
  const std::string_view plain = stemOf(*callee);
  if (hasUnusualOperands(*callee, plain)) return {Unsupported, callee->name()};
  if (isOneOf(plain, "trap ubsantrap")) return {Ends, plain};
  return {isIntegerIntrinsic(plain) || isFloatFunction(plain) ? Arithmetic : Built, plain};
}

std::pair<Role::Kind, std::string_view> classify(const Function* callee) {
  using enum Role::Kind;
  const std::string_view name = callee->name();
  if (callee->isIntrinsic()) return classifyIntrinsic(callee);
  if (name.empty()) return {Unsupported, name};
  if (isOneOf(name, Printing)) return {Prints, name};
  if (isOneOf(name, Reading)) return {Reads, name};
  if (isOneOf(name, Ending)) return {Ends, name};
  if (isOneOf(name, BuiltFunctions)) return {Built, name};

  const bool isNarrow = callee->resultType()->is(TypeKind::Float) && name.ends_with('f');
  const std::string_view plain = isNarrow ? name.substr(0, name.size() - 1) : name;
  const bool isMath =
      callee->resultType()->isFloat() && isFloatFunction(plain) && takesOnlyItsResultType(callee);
  const bool isInLibrary = interp::findLibraryFunction(name) != nullptr;
  if (isMath && isInLibrary) return {Arithmetic, plain};

  const bool isAllocator = callee->has(Attr::AllocKind) || callee->has(Attr::AllocSize) ||
                           name.starts_with("_Zn") || name.starts_with("_Zd");
  const bool isKnown = isInLibrary || isOneOf(name, OtherLibraryFunctions) || name.ends_with("_chk");
  return {isKnown || isAllocator ? Unsupported : Unknown, name};
}

bool haveSameScalars(const Type* first, const Type* second) {
  return std::ranges::equal(scalarsOf(first), scalarsOf(second), [](const Type* left, const Type* right) {
    return left->kind() == right->kind() && widthOf(left) == widthOf(right);
  });
}

std::string findObstacle(const Function& original, const Function& changed) {
  for (const Function* function : {&original, &changed}) {
    const DataLayout& layout = function->context().layout();
    const bool hasUsualPointers =
        isAnyOf(layout.pointerBits(), 32U, 64U) && layout.indexBits(0) == layout.pointerBits();
    if (!hasUsualPointers) return "the interpreter cannot run this target's pointers";
  }
  try {
    const auto haveSameType = [](const Argument* left, const Argument* right) {
      return haveSameScalars(left->type(), right->type());
    };
    const bool areAlike = haveSameScalars(original.resultType(), changed.resultType()) &&
                          std::ranges::equal(original.arguments(), changed.arguments(), haveSameType);
    const DataLayout& before = original.context().layout();
    const DataLayout& after = changed.context().layout();
    if (before.pointerBits() != after.pointerBits() || before.isBigEndian() != after.isBigEndian())
      return "the two are for different targets";
    return areAlike ? "" : "the two have different types";
  } catch (const Halt& halt) {
    return halt.message;
  }
}

} // namespace

bool limitsPointer(AttributeSet parameter) {
  using enum Attr;
  return std::ranges::any_of(std::array{NoAlias, NoCapture, Captures, ReadOnly, WriteOnly, ReadNone, NoFree},
                             [&](Attr kind) { return parameter.has(kind); });
}

Subject::Subject(const Question& asked, Deadline end)
    : question(asked), deadline(end), obstacle(findObstacle(asked.original, asked.changed)),
      pointerBits(asked.original.context().layout().pointerBits()),
      isBigEndian(asked.original.context().layout().isBigEndian()) {
  collectConstants(asked.original, 0);
  collectConstants(asked.changed, 0);
  std::ranges::sort(integers);
  integers.erase(std::unique(integers.begin(), integers.end()), integers.end());
  for (const Int128 integer : integers)
    if (integer >= ' ' && integer < '~') characters += static_cast<char>(integer);
}

void Subject::collectConstant(const Constant* constant, unsigned depth) {
  if (const auto* callee = constant->as<Function>(); callee && depth < DeepestCalleeForConstants)
    collectConstants(*callee, depth + 1);
  if (constant->is<Function>() || !collected_.insert(constant).second) return;
  if (const Integer* integer = intValue(constant)) integers.push_back(integer->asSigned());
  if (const std::optional<double> real = floatValue(constant)) reals.push_back(*real);
  if (const auto* variable = constant->as<Variable>()) {
    const bool isUsable = !variable->isConstant && variable->linkage != Linkage::ExternWeak;
    if (isUsable && !isHidden(nameOf(variable))) externalVariables.push_back(nameOf(variable));
  }
  for (const Constant* part : constant->parts()) collectConstant(part, depth);
}

void Subject::collectConstants(const Function& function, unsigned depth) {
  if (!collected_.insert(&function).second && depth != 0) return;
  forEachInstruction(function, [&](const Instruction* instruction) {
    for (const Value* operand : instruction->operands())
      if (operand->is<Constant>()) collectConstant(operand->as<Constant>(), depth);
    for (unsigned index = 0; instruction->is(Opcode::Switch) && index < instruction->caseCount(); ++index)
      collectConstant(instruction->caseValue(index), depth);
  });
}

const FrameLayout& Subject::layoutOf(const Function* function) {
  if (const auto known = layouts_.find(function); known != layouts_.end()) return known->second;
  FrameLayout layout;
  layout.starts.resize(function->valueIdLimit());
  const auto place = [&](const Value* value) {
    layout.starts[value->id()] = layout.size;
    layout.size += scalarCount(value->type());
  };
  for (const Argument* parameter : function->arguments()) place(parameter);
  forEachInstruction(*function, place);
  layout.limitsMemory = function->attributes().memory() != MemoryEffects::unknown() ||
                        function->has(Attr::NoFree) ||
                        std::ranges::any_of(function->signature().parameters, limitsPointer);
  layout.mayFlushSubnormals = function->mayFlushSubnormals();
  layout.fastMath = fastMathFlagsIn(function->attributes());
  layout.regrouped = findBlocksForcedToVectors(*function);
  return layouts_[function] = std::move(layout);
}

const Role& Subject::roleOf(const Function* callee) {
  if (const auto known = roles_.find(callee); known != roles_.end()) return known->second;
  const auto [kind, name] = classify(callee);
  return roles_[callee] = {kind, name, nameOf(callee)};
}

const Role& Subject::roleOfPointer(ObjectId object) {
  return pointerRoles_.try_emplace(object, Role{Role::Kind::Unknown, "", fmt::format("object{}", object)})
      .first->second;
}

const Global* Subject::findGlobal(const std::string& name, Side side) {
  const auto [entry, isNew] = globals_[static_cast<size_t>(side)].try_emplace(name);
  if (!isNew) return entry->second;
  const Module& module = function(side).module();
  const Global* found = name.size() > 1 ? module.findGlobal(std::string_view(name).substr(1)) : nullptr;
  // A numbered or quoted name is not the one that the module files it under.
  if (!found)
    module.forEachGlobal([&](const Global* global) {
      if (nameOf(global) == name) found = global;
    });
  return entry->second = found;
}

bool Subject::isHidden(const std::string& name) {
  const Global* before = findGlobal(name, Side::Original);
  const Global* after = findGlobal(name, Side::Changed);
  return !before || !after || before->isLocal() || after->isLocal();
}

} // namespace miniopt::prove::testing
