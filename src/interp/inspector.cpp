#include "interp/inspector.h"

#include "interp/listing.h"
#include "interp/machine.h"
#include "interp/wide_operation.h"
#include "ir/module.h"
#include "ir/names.h"
#include "printer/printer.h"
#include "support/text_buffer.h"

namespace miniopt::interp {
namespace {

// An aggregate's further members are left out once its text has filled about two lines.
constexpr size_t LongestSpelling = 200;

} // namespace

std::string spellMembers(const Type* type, FunctionRef<std::string(uint64_t)> spellMember) {
  std::string text;
  uint64_t index = 0;
  for (; index < type->memberCount() && text.size() < LongestSpelling; ++index)
    text += (index == 0 ? "" : ", ") + spellMember(index);
  if (index < type->memberCount()) text += fmt::format(", and {} more", type->memberCount() - index);
  if (type->isStruct()) return '{' + text + '}';
  return type->isArray() ? '[' + text + ']' : '<' + text + '>';
}

size_t Inspector::depth() const { return machine_.frames_.size(); }
const Function& Inspector::functionAt(size_t frame) const { return *machine_.frames_[frame].code->function; }

const Instruction* Inspector::instructionAt(size_t frame) const {
  return machine_.world.sites[machine_.frames_[frame].step->site]->as<Instruction>();
}

std::optional<std::vector<Cell>> Inspector::cellsOf(const Value* value, size_t frame) const {
  if (const auto* global = value->as<Global>()) {
    const uint64_t address = machine_.world.addressIfPlaced(global);
    return address == 0 ? std::nullopt : std::optional(std::vector<Cell>{{address}});
  }
  const Machine::Frame& owner = machine_.frames_[frame];
  const auto found = owner.code->operands.find(value);
  if (found == owner.code->operands.end()) return std::nullopt;
  try {
    const Cell* first = machine_.cellsAt(owner, found->second);
    std::vector<Cell> cells(first, first + cellCount(value->type()));
    if (!cells.empty() && isUnset(cells[0])) return std::nullopt;
    return cells;
  } catch (const Stop&) {
    return std::nullopt;
  }
}

std::string Inspector::nameObject(const Object& object) const {
  const Value* maker = machine_.world.sites[object.site];
  if (!maker) return "library";
  if (object.kind == Object::Kind::Heap) return fmt::format("heap:{}", lineOf(maker->as<Instruction>()));
  return maker->isAnyOf(Opcode::Call, Opcode::Invoke) ? "arguments" : nameOf(maker);
}

std::string Inspector::spellAddress(uint64_t address) const {
  const Object* object = machine_.world.memory.find(address);
  if (!object) return address == 0 ? "null" : fmt::format("{:#x}", address);
  const int32_t offset = Memory::offsetOf(address);
  return fmt::format("<{}{}{}>", nameObject(*object), offset == 0 ? "" : fmt::format("{:+}", offset),
                     object->isReleased ? ", dangling" : "");
}

std::string Inspector::spellScalar(const Type* type, const Cell* cells) const {
  const unsigned width = widthOf(type);
  const WideScalar value = WideScalar::in(cells, width);
  if (value.isPoison()) return "poison";
  if (!value.isKnown()) return value.unknown.popCount() == width ? "uninitialized" : "partly uninitialized";
  if (type->isPointer()) return spellAddress(cells->bits);
  if (type->is(TypeKind::Float)) return fmt::format("{}", static_cast<float>(toReal(cells->bits, width)));
  if (type->is(TypeKind::Double)) return fmt::format("{}", toReal(cells->bits, width));
  if (width == 1) return cells->bits != 0 ? "true" : "false";
  return value.bits.toDecimal();
}

std::string Inspector::spell(const Type* type, const Cell* cells) const {
  if (!type->isAggregate() && !type->isVector()) return spellScalar(type, cells);
  return spellMembers(type, [&](uint64_t index) {
    const Type* member = type->member(index);
    return spell(member, std::exchange(cells, cells + cellCount(member)));
  });
}

std::string Inspector::spell(const Value* value, std::optional<size_t> frame) const {
  if (const auto cells = cellsOf(value, frame.value_or(depth() - 1)))
    return spell(value->type(), cells->data());
  return value->is<Constant>() ? dumpOperand(value).substr(0, LongestSpelling) : "not computed";
}

std::string Inspector::spellFrame(size_t frame) const {
  return spellFrame(frame, [](const Argument* argument) { return nameOf(argument); });
}

std::string Inspector::spellFrame(size_t frame, FunctionRef<std::string(const Argument*)> name) const {
  std::string arguments;
  for (const Argument* argument : functionAt(frame).arguments())
    arguments +=
        fmt::format("{}{} = {}", arguments.empty() ? "" : ", ", name(argument), spell(argument, frame));
  return fmt::format("{}({})", nameOf(&functionAt(frame)), arguments);
}

std::vector<Cell> Inspector::load(const Type* type, uint64_t address) const {
  Memory& memory = machine_.world.memory;
  std::vector<Cell> cells(cellCount(type));
  Cell* next = cells.data();
  forEachPiece(type, address, [&](const Type* piece, uint64_t at) {
    const unsigned width = piece->isPointer() ? memory.pointerBits() : widthOf(piece);
    memory.load(at, width).put(next, width);
    if (piece->isPointer()) next->bits = memory.widened(next->bits);
    next += cellsFor(width);
  });
  return cells;
}

std::optional<std::string> Inspector::spellText(uint64_t address, uint64_t size) const {
  std::string text;
  while (text.size() < std::min<uint64_t>(size, LongestSpelling)) {
    const Scalar byte = machine_.world.memory.load(address + text.size(), 8);
    const bool isText = (byte.bits >= ' ' && byte.bits < 0x7F) || byte.bits == '\n' || byte.bits == '\t';
    if (byte.unknown == 0 && byte.bits == 0 && !text.empty()) {
      TextBuffer quoted;
      printQuoted(quoted, text);
      return quoted.str();
    }
    if (byte.unknown != 0 || !isText) break;
    text += static_cast<char>(byte.bits);
  }
  return std::nullopt;
}

std::string Inspector::snapshot(uint64_t address, uint64_t size) const {
  const Object* object = machine_.world.memory.find(address);
  const uint32_t offset = Memory::offsetOf(address);
  if (!object || size == 0 || size > object->readable || offset > object->readable - size) return "";
  const char* bytes = reinterpret_cast<const char*>(object->bytes) + offset;
  return std::string(bytes, size).append(bytes + object->size, size);
}

const Value* Inspector::makerOf(uint64_t address) const {
  const Object* object = machine_.world.memory.find(address);
  return object ? machine_.world.sites[object->site] : nullptr;
}

void Inspector::placeVariables() const {
  World& world = machine_.world;
  for (const Variable* variable : world.module.variables()) {
    if (!variable->initializer) continue;
    bool refersToGlobal = false;
    forEachGlobalIn(variable->initializer, [&](const Global*) { refersToGlobal = true; });
    if (!refersToGlobal) world.addressOf(variable);
  }
  world.initializeVariables();
}

} // namespace miniopt::interp
