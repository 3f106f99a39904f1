// The objects that pointers point into. Each has a number, an address and a size, which both sides share.
#pragma once

#include "ir/module.h"
#include "ir/names.h"
#include "prove/symbolic/scalar.h"

#include <map>

namespace miniopt::prove {

struct Object {
  enum class Kind : uint8_t { Global, Stack, Heap };

  Kind kind;
  unsigned number = 0;
  /// As messages give it. For a local it may be empty.
  std::string name = {};
  /// Nothing if it is known only when the program runs.
  std::optional<uint64_t> size = std::nullopt;
  uint64_t alignment = 1;
  /// If it is one integer, float or pointer, its type.
  const Type* scalarType = nullptr;
  /// No other object can ever have one of its addresses.
  bool hasOwnAddress = false;
  /// By side: a global's definition or declaration. A side that lacks the global has the other's.
  std::array<const Global*, 2> globals = {};

  // These are for matching locals.
  Term sizeTerm = {};
  bool mayEscape = false;
  bool isInBoth = false;

  bool isLocal() const { return kind != Kind::Global; }
  const Global* globalOf(Side side) const { return globals[static_cast<size_t>(side)]; }
  bool isConstant(Side side) const;
};

/// Numbers below `FirstLocal` that belong to no `Object` are those of the caller's memory.
class Objects {
public:
  static constexpr unsigned FirstLocal = 1U << (ObjectBits - 1);

  Objects(smt::Terms& terms, unsigned pointerBits, bool isNullValid)
      : terms_(terms), pointerBits_(pointerBits), isNullValid_(isNullValid), facts_(terms.truth(true)) {}

  unsigned pointerBits() const { return pointerBits_; }

  /// All come before the first local. Either may be null.
  void addGlobal(const Global* original, const Global* changed);
  const Object& of(const Global* global) const { return all_[indexByName_.at(nameOf(global))]; }
  /// For the new version, this is a local of the original's if there is one like it: the original may choose
  /// the same address.
  const Object& addLocal(Object local, Side side);

  /// In the order of their numbers.
  const std::deque<Object>& all() const { return all_; }
  size_t globalCount() const { return globalCount_; }
  size_t indexOf(const Object& object) const;
  /// Null for the caller's memory, and for 0.
  const Object* find(uint64_t number) const;
  const Object* find(Term number) const {
    return number->isConstant() ? find(number->value.low64()) : nullptr;
  }

  Term numberOf(const Object& object) const { return terms_.number(ObjectBits, object.number); }
  Scalar pointerTo(const Object& object);
  Scalar nullPointer() const;
  /// It is null, and gives access to nothing.
  Term isUselessNull(const Scalar& pointer) const;
  /// For an object of the caller's.
  Term isReadOnly(Term number) const { return terms_.apply("is constant", smt::Truth, {number}); }
  Term baseOf(Term number);
  Term sizeOf(Term number);
  /// The object that an integer points into once it is made a pointer.
  Term objectAt(Term address) const;
  /// Any object that existed before the function was called.
  Term olderObject(const std::string& name, std::span<const Term> operands) const;

  /// They are the same object, or do not overlap.
  Term areApart(Term first, Term second);
  /// The program looks at addresses, so it matters that objects do not overlap.
  void noteAddressesAreSeen() { areAddressesSeen_ = true; }
  bool areAddressesSeen() const { return areAddressesSeen_; }
  void assume(Term fact);
  /// What holds of all addresses and sizes.
  Term facts();

private:
  void requireRoomFor(uint64_t bytes) const;
  void place(const Object& object);
  void describe(Term number);

  smt::Terms& terms_;
  unsigned pointerBits_;
  bool isNullValid_;
  std::deque<Object> all_;
  size_t globalCount_ = 0;
  std::map<std::string, size_t> indexByName_;
  HashMap<Term, Term> bases_;
  HashMap<Term, Term> sizes_;
  Term facts_;
  bool areAddressesSeen_ = false;
};

/// Whether an address is a multiple of a power of two.
Term isAligned(Term address, uint64_t alignment);

} // namespace miniopt::prove
