#include "interp/world.h"

#include "analysis/address.h"
#include "interp/wide_operation.h"
#include "ir/module.h"
#include "ir/names.h"
#include "printer/printer.h"
#include "support/text.h"

namespace miniopt::interp {

uint64_t walkIndices(const Value* gep, FunctionRef<void(Value*, uint64_t)> addIndex) {
  const GepView view(gep);
  const Type* type = view.sourceType();
  if (type->isScalable()) unsupported("a scalable vector");
  uint64_t offset = 0;
  for (size_t position = 1; position < view.operandCount(); ++position) {
    Value* index = view.operand(position);
    if (position > 1 && type->isStruct()) {
      const uint64_t field =
          intValue(index->type()->isVector() ? index->as<Constant>()->splatValue() : index)->low64();
      offset += type->memberOffset(field);
      type = type->member(field);
      continue;
    }
    if (position > 1) type = type->element();
    addIndex(index, type->allocSize());
  }
  return offset;
}

World::World(const Module& program, const RunSettings& chosen)
    : module(program), settings(chosen), memory(chosen, program.context().layout().pointerBits(), sites) {
  for (uint64_t& stream : streams)
    stream = memory.allocate(Object::Kind::Library, 0, 0, Memory::Contents::Zero);
}

uint64_t World::addressOf(const Global* global) {
  if (const uint64_t known = lookup(addresses_, global)) return known;
  const uint64_t address = place(global);
  return addresses_[global] = address;
}

uint64_t World::addressOfLabel(const Block* block) {
  if (const uint64_t known = lookup(addresses_, block)) return known;
  const uint64_t address = memory.allocate(Object::Kind::Label, 0, addSite(block), Memory::Contents::Zero);
  return addresses_[block] = address;
}

uint64_t World::place(const Global* global) {
  if (const auto* alias = global->as<Alias>()) {
    if (alias->isIFunc) unsupported("an ifunc");
    return scalarOf(alias->target, 0).bits;
  }
  if (global->linkage == Linkage::ExternWeak) return 0;
  const auto* variable = global->as<Variable>();
  if (!variable) return memory.allocate(Object::Kind::Function, 0, addSite(global), Memory::Contents::Zero);
  if (variable->initializer) {
    // The allocation may stop at a limit, and then there is nothing to initialize.
    const uint64_t address = memory.allocate(Object::Kind::Global, variable->valueType()->allocSize(),
                                             addSite(global), Memory::Contents::Zero);
    uninitialized_.push_back(variable);
    return address;
  }
  // Only its address matters, which tells `__cxa_atexit` whose handler it gets.
  if (global->name() == "__dso_handle")
    return memory.allocate(Object::Kind::Global, memory.pointerBits() / 8, addSite(global),
                           Memory::Contents::Zero);
  constexpr std::string_view StreamNames[] = {"stdin __stdinp", "stdout __stdoutp", "stderr __stderrp"};
  for (size_t index = 0; index < streams.size(); ++index) {
    if (!isOneOf(global->name(), StreamNames[index])) continue;
    const uint64_t address = memory.allocate(Object::Kind::Global, memory.pointerBits() / 8, addSite(global),
                                             Memory::Contents::Zero);
    memory.storePointer(address, streams[index]);
    return address;
  }
  unsupported(fmt::format("the variable {}, which is defined elsewhere", nameOf(global)));
}

void World::initializeVariables() {
  while (!uninitialized_.empty()) {
    const Variable* variable = uninitialized_.back();
    uninitialized_.pop_back();
    const uint64_t address = addresses_.at(variable);
    if (!variable->initializer->isZero()) store(address, variable->initializer, 0);
    if (variable->isConstant) memory.find(address)->writable = 0;
  }
}

Scalar World::evaluate(const CompoundKey& expression, Site site) {
  const Type* from = expression.parts[0]->type();
  const Scalar first = scalarOf(expression.parts[0], site);
  if (expression.opcode == Opcode::PtrToInt) return {memory.narrowed(first.bits)};
  if (expression.opcode == Opcode::IntToPtr) return {memory.widened(first.bits)};
  if (expression.opcode == Opcode::BitCast || expression.opcode == Opcode::AddrSpaceCast) return first;
  Operation operation{.opcode = expression.opcode,
                      .predicate = expression.predicate,
                      .resultWidth = widthOf(expression.type->bare())};
  operation.widths.fill(widthOf(from));
  std::vector<Scalar> operands;
  for (const Constant* part : expression.parts) operands.push_back(scalarOf(part, site));
  return operation.apply(operands, site, settings);
}

Scalar World::scalarOf(const Constant* constant, Site site) {
  if (isWide(widthOf(constant->type())))
    unsupported(fmt::format("a constant expression on '{}'", toText(constant->type())));
  const UInt128 mask = maskOf(widthOf(constant->type()));
  if (const auto* number = constant->as<ConstantNumber>()) return {number->bits().asUnsigned()};
  if (constant->isZero()) return {};
  if (constant->kind() == ValueKind::Poison && settings.checksPoison && site != 0)
    return {0, mask, Origin::poison(site)};
  // In a variable's initializer it is padding, which the loader fills with zeros.
  if (constant->isUndefOrPoison() && site == 0) return {};
  if (constant->isUndefOrPoison())
    return settings.checksInitialization ? Scalar{0, mask, Origin::uninitialized(site)}
                                         : Scalar{arbitraryBits(settings) & mask};
  if (const auto* global = constant->as<Global>()) return {addressOf(global)};
  if (constant->kind() == ValueKind::Wrapped) return scalarOf(constant->parts()[0], site);
  if (const CompoundKey* label = keyOf(constant, ValueKind::BlockAddress)) {
    return {addressOfLabel(std::ranges::find(label->parts[0]->as<Function>()->addressedBlocks(), label->text,
                                             &Function::AddressedBlock::label)
                               ->block)};
  }
  if (expressionOf(constant, Opcode::GetElementPtr)) {
    auto address = static_cast<uint64_t>(scalarOf(constant->parts()[0], site).bits);
    const uint64_t fields = walkIndices(constant, [&](Value* index, uint64_t scale) {
      const auto bits = static_cast<Int128>(scalarOf(index->as<Constant>(), site).bits);
      address += Integer(widthOf(index->type()), bits).signed64() * scale;
    });
    return {address + fields};
  }
  const CompoundKey* expression = keyOf(constant, ValueKind::Expression);
  if (!expression) unsupported(fmt::format("the constant {}", dumpOperand(constant)));
  Scalar result = evaluate(*expression, site);
  result.bits &= mask;
  return result;
}

void World::appendWideCells(const Constant* constant, Site site, std::vector<Cell>& cells) {
  const Type* type = constant->type();
  if (constant->isUndefOrPoison())
    return forEachPiece(type, 0, [&](const Type* piece, uint64_t) {
      const bool isPoison = constant->kind() == ValueKind::Poison;
      appendCells(isPoison ? makePoison(piece->bare()) : makeUndef(piece->bare()), site, cells);
    });
  const CompoundKey* number = keyOf(constant, ValueKind::WideInt);
  if (!number && !constant->isZero()) unsupported(fmt::format("a constant expression on '{}'", toText(type)));
  cells.resize(cells.size() + cellCount(type));
  if (number)
    WideScalar::known(WideInteger::parse(type->width(), number->text))
        .put(&cells[cells.size() - cellCount(type)]);
}

void World::storeWide(uint64_t address, const Constant* constant, Site site) {
  std::vector<Cell> cells;
  appendWideCells(constant, site, cells);
  const Cell* next = cells.data();
  forEachPiece(constant->type(), address, [&](const Type* piece, uint64_t at) {
    memory.store(at, Scalar::in(next++, piece->width()), piece->width());
  });
}

void World::appendCells(const Constant* constant, Site site, std::vector<Cell>& cells) {
  const Type* type = constant->type();
  if (type->isInteger() && isWide(type->width())) return appendWideCells(constant, site, cells);
  if (!type->isAggregate() && !type->isVector()) {
    const Scalar value = scalarOf(constant, site);
    cells.resize(cells.size() + cellCount(type));
    return value.put(&cells[cells.size() - cellCount(type)], widthOf(type));
  }
  for (uint64_t index = 0; index < type->memberCount() && type->storeSize() != 0; ++index) {
    if (!constant->member(index)) unsupported(fmt::format("the constant {}", dumpOperand(constant)));
    appendCells(constant->member(index), site, cells);
  }
}

void World::store(uint64_t address, const Constant* constant, Site site) {
  const Type* type = constant->type();
  if (constant->isZero()) return memory.fill(address, {}, type->storeSize());
  if (const CompoundKey* bytes = keyOf(constant, ValueKind::Bytes)) return memory.write(address, bytes->text);
  if (constant->isUndefOrPoison()) {
    Cell byte;
    scalarOf(constant->kind() == ValueKind::Poison ? makePoison(type->context().intType(8))
                                                   : makeUndef(type->context().intType(8)),
             site)
        .put(&byte, 8);
    return memory.fill(address, byte, type->storeSize());
  }
  // Any float can be stored, even one that cannot be computed with.
  if (const auto* number = constant->as<ConstantNumber>())
    return memory.store(address, {number->bits().asUnsigned()}, number->bits().width());
  if (type->isInteger() && isWide(type->width())) return storeWide(address, constant, site);
  if (type->isPointer()) return memory.storePointer(address, scalarOf(constant, site).bits);
  if (!type->isAggregate() && !type->isVector())
    return memory.store(address, scalarOf(constant, site), widthOf(type));
  for (uint64_t index = 0; index < type->memberCount(); ++index) {
    if (!constant->member(index) || (type->isVector() && !type->element()->isPointer() &&
                                     type->element()->primitiveBits() != 8 * type->element()->allocSize()))
      unsupported(fmt::format("the constant {}", dumpOperand(constant)));
    store(address + type->memberOffset(index), constant->member(index), site);
  }
}

} // namespace miniopt::interp
