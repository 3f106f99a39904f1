// Loads, stores, copies and atomic operations.
#include "prove/symbolic/encoder.h"

#include "analysis/address.h"

#include <fmt/format.h>

namespace miniopt::prove {
namespace {

void requireWholeBytes(const Type* type) {
  if (type->isVector() && !type->element()->isPointer() && type->element()->primitiveBits() % 8 != 0)
    throw Unsupported{fmt::format("'{}' in memory", toText(type))};
  for (uint64_t index = 0; type->isAggregate() && index < (type->isArray() ? 1 : type->memberCount());
       ++index)
    requireWholeBytes(type->member(index));
}

/// The bytes that its scalars take, which leaves out the padding.
uint64_t filledBytesOf(const Type* type) {
  if (type->isArray()) return type->memberCount() * filledBytesOf(type->element());
  if (!type->isStruct()) return type->storeSize();
  uint64_t bytes = 0;
  for (uint64_t index = 0; index < type->memberCount(); ++index) bytes += filledBytesOf(type->member(index));
  return bytes;
}

bool hasPadding(const Type* type) { return filledBytesOf(type) != type->storeSize(); }

uint64_t alignmentOfOrdered(const Instruction* access) {
  if (access->isAnyOf(Opcode::Load, Opcode::Store) || access->alignment() != 0) return alignmentOf(access);
  return access->operand(1)->type()->storeSize();
}

AccessType accessTypeOf(const Member& member, unsigned width, uint64_t alignment) {
  const uint64_t bytes = member.type->storeSize();
  return {width, member.type->isPointer(),
          std::has_single_bit(bytes) && alignmentAt(alignment, member.offset) >= bytes};
}

} // namespace

Term Encoder::isAccessible(const Scalar& pointer, Term size, bool writes) {
  const Term offset = pointer.bits - objects_.baseOf(pointer.object);
  const Term limit = objects_.sizeOf(pointer.object);
  Term accessible =
      !unsignedLess(limit, size) && !unsignedLess(limit - size, offset) && isAlive(pointer.object, !writes);
  if (!writes) return accessible;
  const Targets targets = targetsOf(pointer.object);
  if (targets.mayBeOutside)
    accessible = accessible && !(isOutside(pointer.object, targets) && objects_.isReadOnly(pointer.object));
  for (const Object* target : targets.objects)
    if (target->isConstant(side_))
      accessible = accessible && !equal(pointer.object, objects_.numberOf(*target));
  return accessible;
}

Scalar Encoder::access(const Instruction* instruction, const Scalar& pointer, Term size, uint64_t alignment,
                       bool writes) {
  const Term happens = !equal(size, 0);
  undefinedIf(happens && values_.isIllDefined(pointer));
  const Scalar single = values_.settle(pointer);
  const Object* object = objects_.find(single.object);
  const bool startsAligned = object && object->alignment >= alignment;
  const Term aligned =
      isAligned(startsAligned ? single.bits - objects_.baseOf(single.object) : single.bits, alignment);
  undefinedIf(happens && !(isAccessible(single, size, writes) && aligned));
  undefinedIf(happens && isForbidden(single, writes ? effect::Writes : effect::Reads));
  if (instruction->isCall() && instruction->hasFlag(flag::Tail | flag::MustTail))
    undefinedIf(happens && isOwnLocal(single.object));
  trace_.accesses.push_back({state_.reach && happens, single, size, writes, typeTagOf(instruction)});
  return single;
}

void Encoder::update(const Scalar& pointer, FunctionRef<Contents(Contents)> change) {
  const Targets targets = targetsOf(pointer.object);
  const bool isCertain = !targets.mayBeOutside && targets.objects.size() == 1;
  for (const Object* target : targets.objects) {
    if (target->isConstant(side_)) continue;
    const Term isIt = isCertain ? terms_.truth(true) : equal(pointer.object, objects_.numberOf(*target));
    Contents& region = regionOf(*target);
    region = histories_.choose(isIt, change(region), region);
  }
  if (targets.mayBeOutside)
    state_.regions[0] =
        histories_.choose(isOutside(pointer.object, targets), change(state_.regions[0]), state_.regions[0]);
}

Contents Encoder::contentsAt(const Scalar& pointer) {
  const Targets targets = targetsOf(pointer.object);
  Contents contents = targets.mayBeOutside ? state_.regions[0] : nullptr;
  for (const Object* target : targets.objects) {
    const Contents region = regionOf(*target);
    contents = contents
                   ? histories_.choose(equal(pointer.object, objects_.numberOf(*target)), region, contents)
                   : region;
  }
  return contents ? contents : histories_.undef();
}

Contents Encoder::writeRow(Contents before, Term address, const Row& value, const Type* type,
                           uint64_t alignment) {
  requireWholeBytes(type);
  const SmallVector<Member, 1> members = scalarsOf(type);
  if (hasPadding(type)) before = histories_.fill(before, address, like(address, type->storeSize()), {});
  for (size_t index = 0; index < members.size(); ++index) {
    const AccessType access = accessTypeOf(members[index], value[index].bits->width, alignment);
    before = histories_.write(before, address + like(address, members[index].offset), value[index], access);
  }
  return before;
}

Row Encoder::accessRegister(const Instruction* access) {
  const size_t count = scalarsOf(access->accessType()).size();
  const size_t first = cellsFor(access->address(), &active_->frame, count + 1);
  if (access->is(Opcode::Load)) return {&state_.cells[first], &state_.cells[first + count]};
  undefinedIf(!isSet(state_.cells[first + count].bits));
  const Row value = valueOf(access->storedValue());
  std::ranges::copy(value, &state_.cells[first]);
  return {};
}

/// Lanes count as independent, which those that are loaded from one partly undef value are not.
void Encoder::doubtSplitting(Contents contents, Term address, const Type* loaded) {
  const SmallVector<Member, 1> members = scalarsOf(loaded);
  for (const WideWrite& write : wideWritesIn(contents)) {
    Term isSplit = terms_.truth(false);
    for (const Member& member : std::span(members).subspan(1))
      isSplit = isSplit || straddles(write, address + like(address, member.offset));
    if (!isSplit->isFalse()) doubtIf(isSplit && values_.isPartlyUndef(write.value));
  }
}

Row Encoder::encodeLoad(const Instruction* load) {
  if (active_->frame.isRegister(load->address())) return accessRegister(load);
  if (!load->isPlainAccess()) return encodeOrderedAccess(load);
  const Type* type = load->type();
  requireWholeBytes(type);
  const SmallVector<Member, 1> members = scalarsOf(type);
  const uint64_t alignment = alignmentOf(load);
  const Term size = terms_.number(objects_.pointerBits(), type->storeSize());
  const Scalar pointer = access(load, scalarOf(load->address()), size, alignment, false);
  const Contents contents = contentsAt(pointer);
  if (side_ == Side::Original && members.size() > 1) doubtSplitting(contents, pointer.bits, type);
  Row row;
  for (const Member& member : members) {
    const Term address = pointer.bits + like(size, member.offset);
    row.push_back(
        histories_.read(contents, address, accessTypeOf(member, widthOf(member.type), alignment), values_));
  }
  return row;
}

void Encoder::encodeStore(const Instruction* store) {
  if (active_->frame.isRegister(store->address())) return void(accessRegister(store));
  if (!store->isPlainAccess()) return void(encodeOrderedAccess(store));
  const Type* type = store->accessType();
  if (type->isScalable()) throw Unsupported{"a scalable vector"};
  const Term size = terms_.number(objects_.pointerBits(), type->storeSize());
  const Scalar pointer = access(store, scalarOf(store->address()), size, alignmentOf(store), true);

  // Lab frontends clear a whole array with one store.
  const Constant* constant = store->storedValue()->as<Constant>();
  if (constant && type->isAggregate() && type->storeSize() > MostScalars && !hasPadding(type))
    return update(pointer, [&](Contents before) { return writeConstant(before, pointer.bits, constant); });

  Row value = valueOf(store->storedValue());
  // What has been stored in several steps does not belong together, even if it came from one value.
  if (!type->isPointer()) value = values_.useTogether(std::move(value));
  for (const Scalar& scalar : value) {
    letEscape(scalar);
    checkCopyOf(scalar);
  }
  update(pointer,
         [&](Contents before) { return writeRow(before, pointer.bits, value, type, alignmentOf(store)); });
}

/// `name` starts with "memcpy", "memmove" or "memset".
void Encoder::encodeTransfer(const Call& call, std::string_view name, uint64_t alignment) {
  const Term given = decisive(call.arguments[2][0]).bits;
  const Term size = zeroExtend(given, objects_.pointerBits());
  undefinedIf(!equal(zeroExtend(size, given->width), given));
  const Promises promises = Promises::of(call.instruction, call.callee);
  unconfirmedIf(terms_.truth(!mayWrite(promises.accessThrough(0))));
  // The attribute `align` has already made a misaligned pointer poison.
  const Scalar to = access(call.instruction, call.arguments[0][0], size, alignment, true);
  if (name.starts_with("memset")) {
    const Scalar byte = compute(call.arguments[1],
                                [](std::span<const Term> bits) { return Computed(extract(bits[0], 0, 8)); });
    return update(to, [&](Contents before) { return histories_.fill(before, to.bits, size, byte); });
  }
  unconfirmedIf(terms_.truth(!mayRead(promises.accessThrough(1))));
  const Scalar from = access(call.instruction, call.arguments[1][0], size, alignment, false);
  if (name != "memmove") {
    const Term areClose = unsignedLess(to.bits - from.bits, size) || unsignedLess(from.bits - to.bits, size);
    undefinedIf(equal(to.object, from.object) && areClose && !equal(to.bits, from.bits));
  }
  const Contents source = contentsAt(from);
  update(to, [&](Contents before) { return histories_.copy(before, to.bits, size, source, from.bits); });
}

/// A volatile access may reach a device, and an atomic one lets other threads read and write all that they
/// can reach. So each is an event, and what it reads comes from outside.
Row Encoder::encodeOrderedAccess(const Instruction* instruction) {
  const Atomicity atomicity = instruction->atomicity();
  const bool isAtomic = atomicity.ordering != Ordering::NotAtomic;
  // The Language Reference lets a program stop at one.
  const bool isVolatileStore = instruction->is(Opcode::Store) && instruction->hasFlag(flag::Volatile);
  Event event{};
  event.kind = fmt::format("{} {} {} {} {} {} {}", info(instruction->opcode()).name, instruction->flags(),
                           static_cast<int>(atomicity.ordering), static_cast<int>(atomicity.onFailure),
                           atomicity.operation, atomicity.scope, toText(instruction->accessType()));
  Promises assumed{.memory =
                       isAtomic ? MemoryEffects::unknown() : MemoryEffects{.inaccessible = effect::ReadWrite},
                   .willReturn = !isVolatileStore,
                   .noUnwind = true};
  if (!isAtomic) assumed.others.insert("nofree");
  event.promises = assumed;
  if (const std::string tag = typeTagOf(instruction); !tag.empty()) event.promises.others.insert(tag);
  if (instruction->is(Opcode::Fence))
    return addEvent(std::move(event), assumed, instruction->type(), nullptr, "fence");

  const Scalar pointer = decisive(scalarOf(instruction->address()));
  const bool writes = !instruction->is(Opcode::Load);
  undefinedIf(!isAligned(pointer.bits, alignmentOfOrdered(instruction)));
  undefinedIf(isForbidden(pointer, writes ? effect::Writes : effect::Reads));
  event.arguments = {pointer};
  const unsigned addressIndex = instruction->is(Opcode::Store) ? 1 : 0;
  for (unsigned index = 0; index < instruction->operandCount(); ++index) {
    if (index == addressIndex) continue;
    const Row value = valueOf(instruction->operand(index));
    event.arguments.insert(event.arguments.end(), value.begin(), value.end());
  }
  // Whoever answers can see the accessed object, and nothing keeps the pointer.
  assumed.memory.arguments = isAtomic ? effect::ReadWrite : effect::Reads;
  assumed.parameters = {{.keepsNoCopy = true}};
  if (instruction->is(Opcode::Store) && !isAtomic) {
    const Row value = valueOf(instruction->storedValue());
    update(pointer, [&](Contents before) {
      return writeRow(before, pointer.bits, value, instruction->accessType(), 1);
    });
    assumed.memory.arguments = 0;
  }
  return addEvent(std::move(event), assumed, instruction->type(), nullptr, writes ? "store" : "load");
}

} // namespace miniopt::prove
