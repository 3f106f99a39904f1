#pragma once

#include "ir/opcode.h"
#include "ir/type.h"
#include "support/source.h"

#include <cstddef>
#include <utility>

namespace miniopt {

class AttributeSet;
class Block;
class Function;
class Instruction;
class LocalValue;

enum class ValueKind : uint8_t {
  // Local to a function.
  Instruction,
  Argument,
  Block,
  Placeholder, ///< Stands for a value that the parser has not reached yet.
  // Constants: see constant.h.
  Int,
  Float,
  WideInt,
  Zero,
  Undef,
  Poison,
  Bytes,
  Aggregate,
  Expression,
  Wrapped,
  BlockAddress,
  InlineAsm,
  Metadata,
  // Globals, which are constant addresses.
  Variable,
  Alias,
  Function,
};

/// Anything that can be an operand.
class Value {
public:
  Value(const Value&) = delete;
  Value& operator=(const Value&) = delete;

  ValueKind kind() const { return kind_; }
  Type* type() const { return type_->bare(); }
  /// The type with its pointees, as the typed dialect writes it.
  Type* spelledType() const { return type_; }
  Context& context() const { return type_->context(); }

  /// A small number for indexing side tables. Arguments and instructions share one sequence per function;
  /// blocks have their own, as do globals. Other constants have none.
  uint32_t id() const { return id_; }
  /// `Opcode::None` for anything but an instruction.
  Opcode opcode() const { return opcode_; }

  template <class T>
  bool is() const {
    return T::includes(kind_);
  }
  bool is(Opcode opcode) const { return opcode_ == opcode; }
  template <class... Opcodes>
  bool isAnyOf(Opcodes... opcodes) const {
    return miniopt::isAnyOf(opcode_, opcodes...);
  }
  /// Null if this is not a T.
  template <class T>
  T* as() {
    return is<T>() ? static_cast<T*>(this) : nullptr;
  }
  template <class T>
  const T* as() const {
    return is<T>() ? static_cast<const T*>(this) : nullptr;
  }
  /// This as an instruction, if it has that opcode.
  Instruction* as(Opcode opcode);
  const Instruction* as(Opcode opcode) const;

  bool isUndefOrPoison() const { return kind_ == ValueKind::Undef || kind_ == ValueKind::Poison; }
  /// A global, or a constant that is made of other constants.
  bool mayHoldGlobal() const { return kind_ >= ValueKind::Aggregate; }

protected:
  Value(ValueKind kind, Type* type) : type_(type), kind_(kind) {}
  ~Value() = default;

  Type* type_;
  uint32_t id_ = 0;
  ValueKind kind_;
  Opcode opcode_ = Opcode::None;
  // An instruction's, kept here to fill what would be padding.
  Predicate predicate_ = {};
  uint8_t alignmentCode_ = 0;
};

/// One operand of one instruction. The uses of a local value form a linked list.
class Use {
public:
  Value* get() const { return value_; }
  Instruction* user() const { return user_; }
  Use* next() const { return next_; }
  unsigned operandIndex() const;
  void set(Value* value);

private:
  friend class Instruction;
  friend class Function;

  /// `set` without the entry in the function's record.
  void link(Value* value);

  Value* value_ = nullptr;
  Instruction* user_ = nullptr;
  Use* next_ = nullptr;
  Use** link_ = nullptr; ///< The pointer that leads here; null when the value keeps no list.
};

/// Walks a use list, yielding `project(use)`. The current use may be changed or dropped meanwhile.
template <auto project>
class UseRange {
public:
  class iterator {
  public:
    using value_type = std::remove_reference_t<decltype(project(std::declval<Use&>()))>;
    using difference_type = std::ptrdiff_t;

    explicit iterator(Use* use = nullptr) : use_(use), next_(use ? use->next() : nullptr) {}
    decltype(auto) operator*() const { return project(*use_); }
    iterator& operator++() { return *this = iterator(next_); }
    iterator operator++(int) { return std::exchange(*this, iterator(next_)); }
    bool operator==(const iterator& other) const { return use_ == other.use_; }

  private:
    Use* use_;
    Use* next_;
  };

  explicit UseRange(Use* first) : first_(first) {}
  iterator begin() const { return iterator(first_); }
  iterator end() const { return iterator(); }

private:
  Use* first_;
};

inline Use& useItself(Use& use) { return use; }
inline Instruction* userOf(Use& use) { return use.user(); }

/// An argument, block or instruction. Only these know their uses, which keeps functions independent.
class LocalValue : public Value {
public:
  static bool includes(ValueKind kind) { return kind <= ValueKind::Placeholder; }

  bool isUnused() const { return !firstUse_; }
  bool hasOneUse() const { return firstUse_ && !firstUse_->next(); }
  /// The user, if there is exactly one use.
  Instruction* onlyUser() const { return hasOneUse() ? firstUse_->user() : nullptr; }
  Use* firstUse() const { return firstUse_; }
  UseRange<useItself> uses() const { return UseRange<useItself>(firstUse_); }
  /// An instruction that uses this twice comes twice.
  UseRange<userOf> users() const { return UseRange<userOf>(firstUse_); }

  /// Empty for a numbered value. Set it with Function::setName.
  std::string_view name() const {
    return name_ ? std::string_view(reinterpret_cast<const char*>(name_ + 1), name_->size)
                 : std::string_view();
  }
  bool hasName() const { return name_ != nullptr; }
  /// A name from the input is unique. One from a pass is a wish, which the printer makes unique.
  bool hasInputName() const { return name_ && name_->fromInput; }
  /// The number it had in the input, or a new one. Messages and dumps show it; the output is renumbered.
  uint32_t number() const { return number_; }
  void setNumber(uint32_t number) { number_ = number; }

  SourceOffset offset() const { return offset_; }
  void setOffset(SourceOffset offset) { offset_ = offset; }
  void respell(Type* spelling) { type_ = spelling; }

protected:
  using Value::Value;

private:
  friend class Use;
  friend class Function;

  /// The characters follow it in memory.
  struct NameHeader {
    uint32_t size;
    bool fromInput;
  };

  Use* firstUse_ = nullptr;
  const NameHeader* name_ = nullptr;
  uint32_t number_ = 0;
  SourceOffset offset_ = NoOffset;
};

class Argument : public LocalValue {
public:
  static bool includes(ValueKind kind) { return kind == ValueKind::Argument; }
  Argument(Function* function, Type* type, unsigned index)
      : LocalValue(ValueKind::Argument, type), function_(function), index_(index) {}

  Function* function() const { return function_; }
  unsigned index() const { return index_; }
  AttributeSet attributes() const;

private:
  friend class Function;
  Function* function_;
  unsigned index_;
};

inline void Use::link(Value* value) {
  if (link_) {
    *link_ = next_;
    if (next_) next_->link_ = link_;
    link_ = nullptr;
  }
  value_ = value;
  if (LocalValue* local = value ? value->as<LocalValue>() : nullptr) {
    link_ = &local->firstUse_;
    next_ = std::exchange(local->firstUse_, this);
    if (next_) next_->link_ = &next_;
  }
}

} // namespace miniopt
