#include "prove/testing/refinement.h"

#include <set>

namespace miniopt::prove::testing {
namespace {

// So much of a constant is compared, from where the pointer points.
constexpr uint64_t ComparedOfConstant = 256;

bool isWritten(const Object& object, uint64_t offset) {
  const auto page = object.pages.find(offset / Object::PageBytes);
  return page != object.pages.end() && page->second[offset % Object::PageBytes].state != State::Unwritten;
}

void addWrittenOffsets(const Object& object, uint64_t shift, std::vector<uint64_t>& offsets) {
  for (const auto& [number, page] : object.pages)
    for (size_t index = 0; index < page.size(); ++index)
      if (page[index].state != State::Unwritten)
        offsets.push_back(number * Object::PageBytes + index - shift);
}

} // namespace

std::optional<Counterpart> Refinement::counterpartOf(const Word& before, const Word& after) {
  if (before.object == 0 || after.object == 0) return std::nullopt;
  return Counterpart{before.object, after.object, after_.offsetOf(after) - before_.offsetOf(before)};
}

bool Refinement::matchPrivatePointer(const Word& before, const Word& after) {
  const Object& object = before_.object(before.object);
  if (!object.isAlive) return true;
  const std::optional<Counterpart> pair = counterpartOf(before, after);
  // An allocation may fail, and a number may be the address of anything.
  if (!pair && (object.kind == Object::Kind::Heap || after.bits != 0)) unsure();
  if (!pair) return false;

  const auto known = std::ranges::find(escaped, before.object, &Counterpart::before);
  if (known != escaped.end() && !object.isConstant)
    return known->after == pair->after && known->shift == pair->shift;
  const Object& other = after_.object(after.object);
  if (object.kind == Object::Kind::Heap && !isPrivate(after.object) && !other.isHidden) return false;
  if (pair->shift != 0 && other.size == object.size && other.kind == object.kind && !object.isConstant)
    return false;
  reached.push_back(*pair);
  return true;
}

bool Refinement::haveSameBits(const Word& before, const Word& after, const Type* type) {
  if (isPrivate(before.object) && before.open == 0)
    return after.open == 0 && matchPrivatePointer(before, after);
  if (before.object != 0 && after.object != 0 && before.object != after.object) {
    // Constants and functions that do the same may have been merged.
    const Object& object = before_.object(before.object);
    const Object& other = after_.object(after.object);
    if (object.isHidden || other.isHidden ||
        (object.isConstant && other.isConstant && isPrivate(after.object)))
      unsure();
  }
  const bool isLooseNaN =
      type && type->isFloat() && before.open != 0 && classOf(before.bits & ~before.open, type) == QuietNaN;
  if (isLooseNaN && after.open == 0 && classOf(after.bits, type) == SignallingNaN) return true;
  return (((before.bits ^ after.bits) | after.open) & ~before.open) == 0;
}

std::optional<Mismatch> Refinement::compareWords(const Word& before, const Word& after, unsigned width,
                                                 const Type* type) {
  if (before.isPoison()) return std::nullopt;
  if (before.object != 0 && before_.object(before.object).kind == Object::Kind::Local &&
      !before_.object(before.object).isAlive)
    return std::nullopt;
  std::string_view kind;
  if (after.isPoison())
    kind = "poison";
  else if (after.state == State::Undef && before.state == State::Fixed)
    kind = "undef";
  else if (haveSameBits(before, after, type))
    return std::nullopt;
  else if (after.state == State::Undef)
    kind = "undef";
  return Mismatch{.kind = kind,
                  .before = before_.show(before, width, type),
                  .after = after_.show(after, width, type),
                  .cause = after.isPoison() ? after.note : 0};
}

std::optional<Mismatch> Refinement::compareRange(const Counterpart& objects, uint64_t start, unsigned size) {
  const Object& object = before_.object(objects.before);
  const uint64_t otherSize = after_.object(objects.after).size;

  if (start >= object.size || start + size > object.size) return std::nullopt;
  if (start + objects.shift >= otherSize || start + objects.shift + size > otherSize) return std::nullopt;
  const Word first = before_.read(objects.before, start, size, nullptr);
  const Word second = after_.read(objects.after, start + objects.shift, size, nullptr);
  std::optional<Mismatch> found = compareWords(first, second, 8 * size, nullptr);
  if (!found) return found;
  const std::string name = before_.describe(objects.before);
  found->place = start == 0 ? name : fmt::format("{}+{}", name, start);
  found->isHidden = object.isHidden;
  return found;
}

std::optional<Mismatch> Refinement::compareAt(const Counterpart& objects, uint64_t offset) {
  const Byte before = before_.byteAt(objects.before, offset);
  const bool isUninitialized = before.state == State::Undef && before.open == 0xFF;
  if (before.state == State::Poison || (isUninitialized && isPrivate(objects.before))) return std::nullopt;
  if (offset + objects.shift >= after_.object(objects.after).size) unsure();

  if (before.object != 0) {
    if (before.position == 0) return compareRange(objects, offset, before_.pointerBytes());
    return std::nullopt;
  }
  const Byte after = after_.byteAt(objects.after, offset + objects.shift);
  if (after.state == State::Fixed && after.bits == before.bits) return std::nullopt;
  std::optional<Mismatch> inByte = compareRange(objects, offset, 1);
  if (!inByte) return inByte;
  // Most memory holds ints, which are easier to recognize than one of their bytes.
  const std::optional<Mismatch> inInt = compareRange(objects, offset / 4 * 4, 4);
  return inInt ? inInt : inByte;
}

std::optional<Mismatch> Refinement::compareContents(const Counterpart& objects, uint64_t start,
                                                    uint64_t end) {
  const Object& object = before_.object(objects.before);
  const Object& other = after_.object(objects.after);
  if (!object.isAlive || (object.isConstant && !isPrivate(objects.before))) return std::nullopt;
  if (!other.isAlive) {
    if (object.kind == Object::Kind::Local && object.pages.empty()) return std::nullopt;
    return Mismatch{
        .before = "live memory", .after = "dead memory", .place = before_.describe(objects.before)};
  }
  std::vector<uint64_t> offsets;
  addWrittenOffsets(object, 0, offsets);
  addWrittenOffsets(other, objects.shift, offsets);
  for (uint64_t offset = start;
       object.isConstant && offset < std::min(object.size, start + ComparedOfConstant); ++offset)
    offsets.push_back(offset);
  std::ranges::sort(offsets);
  offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
  for (const uint64_t offset : offsets) {
    if (offset < start || offset >= std::min(end, object.size)) continue;
    // A string may be shared with one that goes on differently after its end.
    const bool isPastOther = offset + objects.shift >= other.size && !isWritten(object, offset);
    if (isPastOther) continue;
    if (std::optional<Mismatch> found = compareAt(objects, offset)) return found;
  }
  return std::nullopt;
}

std::optional<Mismatch> Refinement::compareReached() {
  std::set<std::pair<ObjectId, ObjectId>> done;
  for (size_t index = 0; index < reached.size(); ++index) {
    const Counterpart pair = reached[index];
    if (!done.emplace(pair.before, pair.after).second) continue;
    const bool isNew = std::ranges::find(escaped, pair.before, &Counterpart::before) == escaped.end();
    if (isNew && !before_.object(pair.before).isConstant) escaped.push_back(pair);
    if (std::optional<Mismatch> found = compareContents(pair)) return found;
  }
  reached.clear();
  return std::nullopt;
}

} // namespace miniopt::prove::testing
