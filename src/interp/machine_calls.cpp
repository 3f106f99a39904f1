// Entering and leaving functions, from `main` on.
#include "interp/inspector.h"
#include "interp/library.h"
#include "interp/machine.h"
#include "interp/watcher.h"

#include "ir/module.h"
#include "ir/names.h"
#include "support/small_vector.h"
#include "support/text.h"

namespace miniopt::interp {
namespace {

// Only these use the host's stack.
constexpr unsigned DeepestCallBack = 64;

/// For a call that disagrees with its callee about a type.
void cutToWidth(Cell& cell, const Type* type) {
  if (type->isInteger() && type->width() < 64) Scalar::in(&cell, 64).put(&cell, type->width());
}

/// Frontends declare their runtime loosely. So between files, any integer or pointer passes for any other.
bool passesFor(const Type* given, const Type* expected, bool isBetweenFiles) {
  const auto isWord = [](const Type* type) { return type->isInteger() || type->isPointer(); };
  return given == expected || (isBetweenFiles && isWord(given) && isWord(expected));
}

/// How the call does not fit; empty if it does. Its own type need not be the function's: old C calls through
/// `i32 (...)`.
std::string findMisfit(const Instruction* call, const Function& callee) {
  const Source& source = callee.module().source();
  const bool isBetweenFiles = &source.fileAt(call->offset()) != &source.fileAt(callee.offset);
  const Type* type = callee.valueType();
  const size_t count = type->parameterCount();
  if (call->argumentCount() < count || (call->argumentCount() > count && !type->isVariadic()))
    return fmt::format("takes {}{}, but gets {}", type->isVariadic() ? "at least " : "",
                       countOf(count, "argument"), call->argumentCount());
  for (unsigned index = 0; index < count; ++index)
    if (const Type* given = call->argument(index)->type();
        !passesFor(given, type->parameter(index), isBetweenFiles))
      return fmt::format("takes '{}' as argument {}, but gets '{}'", toText(type->parameter(index)),
                         index + 1, toText(given));
  if (call->isUnused() || passesFor(type->result(), call->type(), isBetweenFiles)) return "";
  return fmt::format("returns '{}', but the call expects '{}'", toText(type->result()), toText(call->type()));
}

void checkFit(const CallSite& site, const Function& callee, World& world) {
  if (!site.instruction || site.type == callee.valueType()) return;
  if (const std::string misfit = findMisfit(site.instruction, callee); !misfit.empty())
    throw Stop{.ending = Ending::UndefinedBehaviour,
               .kind = "bad-call",
               .message = fmt::format("{} {}", nameOf(&callee), misfit),
               .notes = {{world.addSite(&callee), "it is defined here"}}};
}

} // namespace

Machine::Machine(const Module& module, const RunSettings& settings, ProgramInput& source, Watcher* watcher)
    : world(module, settings), input(source.open()), stepsLeft_(settings.maxSteps), watcher_(watcher) {}

uint64_t Machine::errnoAddress() {
  uint64_t& address = state["errno"];
  if (address == 0) address = world.memory.allocate(Object::Kind::Library, 4, 0, Memory::Contents::Zero);
  return address;
}

void Machine::write(unsigned stream, std::string_view text) {
  if (watcher_ && watcher_->takesOutput(stream, text)) return;
  if (world.settings.captures && stream == 1) {
    world.memory.charge(text.size());
    captured_ += text;
  } else if (!world.settings.captures) {
    if (stream == 2) std::fflush(stdout);
    if (std::fwrite(text.data(), 1, text.size(), stream == 1 ? stdout : stderr) != text.size() && stream == 1)
      throw FileError(fmt::format("cannot write the program's output: {}", std::strerror(errno)));
  }
}

void Machine::resolve(CallSite& site, uint64_t address) {
  if (address == 0) undefined("null", "a null pointer is called");
  const Object* object = world.memory.find(address);
  if (!object || object->kind != Object::Kind::Function || Memory::offsetOf(address) != 0)
    undefined("wild-pointer", "the called address {:#x} is not that of a function", address);
  const Function* function = site.function = world.sites[object->site]->as<Function>();
  site.library = function->hasBody() ? nullptr : findLibraryFunction(function->name());
  if (!function->hasBody() && !site.library)
    unsupported(fmt::format("the function {}, which is neither defined nor built in", nameOf(function)));
  if (function->hasBody()) checkFit(site, *function, world);
  if (function->hasBody() && !codeOf_.contains(function))
    codeOf_.emplace(function, &codes_.emplace_back(translate(*function, world, watcher_)));
  site.code = lookup(codeOf_, function);
  site.lastAddress = address;
}

Machine::Frame& Machine::pushFrame(Code& code) {
  if (frames_.size() >= world.settings.maxDepth)
    throw Stop{Ending::Limit, "depth",
               fmt::format("calls are nested more than {} deep; --max-depth sets the limit", frames_.size())};
  const size_t base = frames_.empty() ? 0 : frames_.back().base + frames_.back().code->frameCells;
  if (const size_t needed = base + code.frameCells + 1; needed > cells_.size()) {
    world.memory.charge((needed - cells_.size()) * sizeof(Cell) + sizeof(Frame));
    cells_.resize(needed);
  }
  return frames_.emplace_back(Frame{&code, code.steps.data(), base, locals_.size()});
}

bool Machine::alignsVariadicPairs() const { return !world.module.triple.starts_with('i'); }

uint64_t Machine::packVariadic(const CallSite& site, size_t first, const Frame& caller, Site where) {
  Memory& memory = world.memory;
  const auto arguments = std::span(site.arguments).subspan(std::min(first, site.arguments.size()));
  const uint64_t slot = memory.pointerBits() / 8;

  SmallVector<uint64_t> offsets;
  uint64_t size = 0;
  for (const CallSite::Argument& argument : arguments) {
    const Type* type = argument.copied ? argument.copied : argument.type;
    const uint64_t alignment = alignsVariadicPairs() ? std::max(slot, type->alignment()) : slot;
    offsets.push_back((size + alignment - 1) / alignment * alignment);
    size = offsets.back() + (type->allocSize() + slot - 1) / slot * slot;
  }
  const uint64_t area = locals_.emplace_back(
      memory.allocate(Object::Kind::Local, size, where, Memory::Contents::Uninitialized));
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Cell* cells = cellsAt(caller, arguments[index].operand);
    if (const Type* copied = arguments[index].copied) {
      memory.copy(area + offsets[index], cells->known("the address"), copied->allocSize());
      continue;
    }
    forEachPiece(arguments[index].type, area + offsets[index], [&](const Type* type, uint64_t address) {
      Scalar value = Scalar::in(cells, widthOf(type));
      if (type->isPointer()) value.bits = memory.narrowed(value.bits);
      memory.store(address, value, type->isPointer() ? memory.pointerBits() : widthOf(type));
      cells += cellCount(type);
    });
  }
  return area;
}

void Machine::passArguments(const CallSite& site, const Frame& caller, Frame& callee, Site where) {
  const std::vector<Operand>& starts = site.code->parameters;
  const Type* type = site.function->valueType();
  for (size_t index = 0; index + 1 < starts.size(); ++index) {
    Cell* parameter = &cells_[callee.base + starts[index]];
    const unsigned cells = starts[index + 1] - starts[index];
    const unsigned given = index < site.arguments.size() ? std::min(cells, site.arguments[index].cells) : 0;
    for (unsigned cell = 0; cell < cells; ++cell)
      parameter[cell] = cell < given ? cellsAt(caller, site.arguments[index].operand)[cell]
                                     : Cell{0, UINT64_MAX, Origin::uninitialized(where)};
    if (type != site.type) cutToWidth(*parameter, type->parameter(index));
    if (const Type* copied = given != 0 ? site.arguments[index].copied : nullptr) {
      locals_.push_back(
          world.memory.allocate(Object::Kind::Local, copied->allocSize(), where, Memory::Contents::Zero));
      world.memory.copy(locals_.back(), parameter->known("the address"), copied->allocSize());
      parameter->bits = locals_.back();
    }
  }
  if (type->isVariadic()) callee.variadicArea = packVariadic(site, starts.size() - 1, caller, where);
}

void Machine::call(const Step& step) {
  CallSite& site = frames_.back().code->calls[step.number];
  if (const uint64_t address = cellsAt(frames_.back(), site.callee)->known("the called address");
      address != site.lastAddress)
    resolve(site, address);
  if (site.code) {
    Frame& callee = pushFrame(*site.code);
    return passArguments(site, (&callee)[-1], callee, step.site);
  }
  LibraryCall library(*this, site.function ? site.function->name() : "va_arg", site.result, step.site);
  for (const CallSite::Argument& argument : site.arguments)
    library.add(argument.cells != 0 ? *cellsAt(frames_.back(), argument.operand) : Cell(), argument.type);
  site.library(library);
  if (site.resultCells > 1) unsupported(fmt::format("the result type of '{}'", library.name));
  if (site.resultCells == 1)
    cutToWidth(cells_[frames_.back().base + step.result] = library.result, site.result);
}

void Machine::releaseLocals(size_t count, Site site) {
  for (count = std::max(count, frames_.back().firstLocal); locals_.size() > count; locals_.pop_back())
    world.memory.release(locals_.back(), site);
}

void Machine::leave(const Step& step, const Cell* values) {
  const bool isResultOfMain = frames_.size() == 1 && values && frames_[0].code->function->name() == "main";
  if (isResultOfMain) Cell{values->bits, values->unknown & 0xFF, values->origin}.known("the exit status");
  releaseLocals(0, step.site);
  const Type* type = frames_.back().code->function->valueType();
  frames_.pop_back();
  if (frames_.size() == floor_) {
    returned_ = values ? *values : Cell();
    return;
  }
  const Frame& caller = frames_.back();
  const CallSite& site = caller.code->calls[caller.step->number];
  Cell* result = &cells_[caller.base + caller.step->result];
  for (unsigned cell = 0; cell < site.resultCells; ++cell)
    result[cell] = cell < step.b ? values[cell] : Cell{0, UINT64_MAX, Origin::uninitialized(step.site)};
  if (type != site.type) cutToWidth(*result, site.result);
}

Cell Machine::callBack(uint64_t function, std::span<const uint64_t> pointers) {
  CallSite site{};
  resolve(site, function);
  if (!site.code) {
    LibraryCall library(*this, site.function->name(), site.function->resultType(), 0);
    for (const uint64_t pointer : pointers) library.add({pointer}, world.module.context().pointerType());
    site.library(library);
    return library.result;
  }
  if (++callBackDepth_ > DeepestCallBack)
    throw Stop{Ending::Limit, "depth",
               fmt::format("the library calls back more than {} deep", DeepestCallBack)};
  const size_t outerFloor = std::exchange(floor_, frames_.size());
  const size_t base = pushFrame(*site.code).base;
  for (size_t cell = 0; cell < site.code->parameters.back(); ++cell)
    cells_[base + cell] = {cell < pointers.size() ? pointers[cell] : 0};
  execute(floor_);
  floor_ = outerFloor;
  --callBackDepth_;
  return returned_;
}

/// The constructors or the destructors, by priority.
void Machine::callListed(std::string_view list, bool backwards) {
  const Global* global = world.module.findGlobal(list);
  const Constant* entries = global && global->is<Variable>() ? global->as<Variable>()->initializer : nullptr;
  std::multimap<uint64_t, const Global*> byPriority;
  for (uint64_t index = 0;
       entries && entries->type()->isArray() && !entries->isZero() && index < entries->type()->memberCount();
       ++index)
    if (const std::span<Constant* const> fields = entries->member(index)->parts();
        fields.size() > 1 && intValue(fields[0]) && fields[1]->is<Global>())
      byPriority.emplace(intValue(fields[0])->low64(), fields[1]->as<Global>());
  while (!byPriority.empty())
    callBack(world.addressOf(
                 byPriority.extract(backwards ? std::prev(byPriority.end()) : byPriority.begin()).mapped()),
             {});
}

// The list ends with a null pointer, which is also all of the environment.
uint64_t Machine::placeArguments() {
  Memory& memory = world.memory;
  std::vector<std::string_view> words = {"program"};
  words.insert(words.end(), world.settings.arguments.begin(), world.settings.arguments.end());
  const uint64_t pointerSize = memory.pointerBits() / 8;
  const uint64_t list =
      memory.allocate(Object::Kind::Library, (words.size() + 1) * pointerSize, 0, Memory::Contents::Zero);
  for (size_t index = 0; index < words.size(); ++index) {
    const uint64_t text =
        memory.allocate(Object::Kind::Library, words[index].size() + 1, 0, Memory::Contents::Zero);
    memory.writeString(text, words[index]);
    memory.storePointer(list + index * pointerSize, text);
  }
  return list;
}

int Machine::runMain() {
  Memory& memory = world.memory;
  if (world.module.context().layout().isBigEndian() ||
      (memory.pointerBits() != 32 && memory.pointerBits() != 64))
    unsupported("a target that is big-endian, or whose pointers have neither 32 nor 64 bits");
  const uint64_t count = 1 + world.settings.arguments.size();
  const uint64_t list = placeArguments();
  const std::array<uint64_t, 3> arguments{count, list, list + count * (memory.pointerBits() / 8)};
  if (watcher_) watcher_->started(Inspector(*this));

  const auto untilExit = [&](FunctionRef<int()> part) {
    try {
      return part();
    } catch (const Stop& stop) {
      if (stop.ending != Ending::Exit || stop.kind != "exit") throw;
      return stop.status;
    }
  };
  int status = untilExit([&] {
    callListed("llvm.global_ctors", false);
    return static_cast<int>(callBack(world.addressOf(world.module.findGlobal("main")), arguments).bits);
  });
  return untilExit([&] {
    while (!exitHandlers.empty()) {
      const ExitHandler handler = exitHandlers.back();
      exitHandlers.pop_back();
      callBack(handler.function, {&handler.argument, 1});
    }
    callListed("llvm.global_dtors", true);
    return status;
  });
}

} // namespace miniopt::interp
