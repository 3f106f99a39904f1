// miniopt for C++17: a thin layer over miniopt.h, which says what each call does. Errors become exceptions.
// Types and values are small handles, to be copied freely; one that outlives its module throws when used.
#pragma once

#include "miniopt.h"

#include <functional>
#include <memory>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace miniopt {
inline namespace v1 {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Block;
class Function;
class Instruction;
class Value;

namespace detail {

/// Shared by a module and its handles. The session is null once it is gone.
struct Link {
  miniopt_session* session;
};

/// Makes calls on a session, and throws their errors.
class Caller {
public:
  Caller() = default;
  explicit Caller(std::shared_ptr<Link> link) : link_(std::move(link)) {}

  miniopt_session* session() const {
    if (!link_) throw Error("a value or type is needed, and this one is empty");
    if (!link_->session)
      throw Error("the module is gone, or the pass that had it has returned; each run of a pass has its own "
                  "'context.module'");
    return link_->session;
  }
  void forgetSession() const { link_->session = nullptr; }

  template <class Call, class... Arguments>
  auto call(Call function, const Arguments&... arguments) const {
    const auto result = function(session(), arguments...);
    if (const char* error = result ? nullptr : miniopt_take_error(session())) throw Error(error);
    return result;
  }
  template <class Result, class Call, class... Arguments>
  Result make(Call function, const Arguments&... arguments) const {
    return Result(*this, call(function, arguments...));
  }

  template <class Item>
  std::vector<Item> list(miniopt_handle subject, int question) const {
    std::vector<miniopt_handle> handles(call(miniopt_list, subject, question, nullptr, 0));
    call(miniopt_list, subject, question, handles.data(), handles.size());
    std::vector<Item> items;
    for (const miniopt_handle handle : handles) items.emplace_back(*this, handle);
    return items;
  }

  /// For a call whose last parameter receives the size.
  template <class Call, class... Arguments>
  std::string text(Call function, const Arguments&... arguments) const {
    size_t size = 0;
    const char* bytes = call(function, arguments..., &size);
    return bytes ? std::string(bytes, size) : std::string();
  }

private:
  std::shared_ptr<Link> link_;
};

template <class Item>
std::vector<miniopt_handle> handlesOf(const std::vector<Item>& items) {
  std::vector<miniopt_handle> handles;
  for (const Item& item : items) handles.push_back(item.handle());
  return handles;
}

} // namespace detail

/// A type or a value. An empty one stands for "none", and is false.
class Handle {
public:
  Handle() = default;
  Handle(detail::Caller caller, miniopt_handle handle) : caller_(std::move(caller)), handle_(handle) {}

  explicit operator bool() const { return handle_ != 0; }
  friend bool operator==(const Handle& a, const Handle& b) { return a.handle_ == b.handle_; }
  friend bool operator!=(const Handle& a, const Handle& b) { return a.handle_ != b.handle_; }
  /// For maps and sets. The order is the same in every run.
  friend bool operator<(const Handle& a, const Handle& b) { return a.handle_ < b.handle_; }
  friend std::ostream& operator<<(std::ostream& out, const Handle& shown) { return out << shown.dump(); }

  /// For the calls of miniopt.h.
  miniopt_handle handle() const { return handle_; }
  miniopt_session* session() const { return caller_.session(); }

  std::string kind() const { return text(MINIOPT_KIND); }
  std::string name() const { return text(MINIOPT_NAME); }
  /// As the IR mentions it: "%x", "42", "i32*".
  std::string spelling() const { return text(MINIOPT_SPELLING); }
  /// Its definition, or "none".
  std::string dump() const { return *this ? text(MINIOPT_DUMP) : "none"; }

protected:
  friend class IRBuilder;

  template <class Result>
  Result get(int question) const {
    return caller_.make<Result>(miniopt_get, handle_, question);
  }
  template <class Item>
  std::vector<Item> list(int question) const {
    return caller_.list<Item>(handle_, question);
  }
  std::string text(int question) const { return caller_.text(miniopt_text, handle_, question); }
  int64_t number(int question) const { return caller_.call(miniopt_number, handle_, question); }
  bool holds(int question) const { return number(question) != 0; }

  detail::Caller caller_;
  miniopt_handle handle_ = 0;
};

class Type : public Handle {
public:
  using Handle::Handle;

  unsigned width() const { return static_cast<unsigned>(number(MINIOPT_WIDTH)); }
  uint64_t length() const { return static_cast<uint64_t>(number(MINIOPT_LENGTH)); }
  /// In bytes; -1 if that is not known.
  int64_t size() const { return number(MINIOPT_SIZE); }
  /// The element, the result, or the pointee.
  Type inner() const { return get<Type>(MINIOPT_INNER_TYPE); }
  /// Without pointees. It is equal for types whose values can replace each other.
  Type bare() const { return get<Type>(MINIOPT_BARE_TYPE); }
  /// The fields, or the parameters.
  std::vector<Type> parts() const { return list<Type>(MINIOPT_PARTS); }
  bool isVariadic() const { return holds(MINIOPT_IS_VARIADIC); }
  bool isPacked() const { return holds(MINIOPT_IS_PACKED); }

  // --- Types made from this one

  Type pointer() const { return caller_.make<Type>(miniopt_pointer_type, handle_); }
  Type array(uint64_t count) const { return caller_.make<Type>(miniopt_array_type, handle_, count); }
  Type vector(uint64_t count) const { return caller_.make<Type>(miniopt_vector_type, handle_, count); }
  /// That of a function which returns this.
  Type function(const std::vector<Type>& parameters = {}, bool variadic = false) const {
    return caller_.make<Type>(miniopt_function_type, handle_, detail::handlesOf(parameters).data(),
                              parameters.size(), variadic);
  }

  // --- Constants of this type

  Value integer(int64_t value) const;
  Value real(double value) const;
  /// "zeroinitializer", "null", "undef", "poison", or digits.
  Value constant(const std::string& word) const;
  Value aggregate(const std::vector<Value>& members) const;
};

/// An instruction, argument, block, constant or global.
class Value : public Handle {
public:
  using Handle::Handle;

  /// As an Instruction, Block, Function or Variable; empty if it is not one.
  template <class Kind>
  Kind as() const {
    return *this && kind() == Kind::KindName ? Kind(caller_, handle_) : Kind();
  }

  Type type() const { return get<Type>(MINIOPT_TYPE); }
  /// What a global or alloca holds, what a getelementptr steps over, or the function type of a call.
  Type contentType() const { return get<Type>(MINIOPT_CONTENT_TYPE); }
  /// One for each use.
  std::vector<Instruction> users() const;
  /// Also a member of a constant.
  Value operand(uint64_t index) const { return caller_.make<Value>(miniopt_operand, handle_, index); }
  /// These two are for an instruction or a constant expression.
  std::vector<Value> operands() const { return list<Value>(MINIOPT_OPERANDS); }
  std::string opcode() const { return text(MINIOPT_OPCODE); }
  unsigned line() const { return static_cast<unsigned>(number(MINIOPT_LINE)); }
  uint64_t alignment() const { return static_cast<uint64_t>(number(MINIOPT_ALIGNMENT)); }
  /// A flag, linkage or attribute.
  bool has(const std::string& keyword) const { return caller_.call(miniopt_has, handle_, keyword.c_str()); }

  /// Nothing unless it is an integer constant of up to 64 bits. It is read as signed, so `true` is -1.
  std::optional<int64_t> integer() const {
    if (kind() != "integer" || type().width() > 64) return std::nullopt;
    return number(MINIOPT_INTEGER);
  }
  std::optional<uint64_t> unsignedInteger() const {
    const std::optional<int64_t> value = integer();
    if (!value) return std::nullopt;
    return static_cast<uint64_t>(*value) & (UINT64_MAX >> (64 - type().width()));
  }
  /// Nothing unless it is a `float` or `double` constant.
  std::optional<double> real() const {
    if (kind() != "float" || (type().width() != 32 && type().width() != 64)) return std::nullopt;
    return caller_.call(miniopt_real, handle_);
  }
  std::string bytes() const { return text(MINIOPT_BYTES); }

  bool dominates(const Value& below) const { return caller_.call(miniopt_dominates, handle_, below.handle_); }
  /// For two addresses, each with the type that is accessed there. No type means any part of the object.
  bool mayAlias(const Type& accessed, const Value& other, const Type& otherAccessed) const {
    return caller_.call(miniopt_may_alias, handle_, accessed.handle(), other.handle_, otherAccessed.handle());
  }

  void setName(const std::string& wanted) const { caller_.call(miniopt_set_name, handle_, wanted.c_str()); }
  void set(const std::string& keyword, bool present = true) const {
    caller_.call(miniopt_set, handle_, keyword.c_str(), present);
  }
  void setAlignment(uint64_t size) const { caller_.call(miniopt_set_alignment, handle_, size); }
  void replaceUses(const Value& replacement) const {
    caller_.call(miniopt_replace_uses, handle_, replacement.handle_);
  }
  /// Before an instruction or block; or to the end of a block or function.
  void moveTo(const Value& place) const { caller_.call(miniopt_move, handle_, place.handle_); }
  void erase() const { caller_.call(miniopt_erase, &handle_, 1); }
};

class Instruction : public Value {
public:
  static constexpr std::string_view KindName = "instruction";
  using Value::Value;

  Block block() const;
  Function function() const;
  Instruction next() const { return get<Instruction>(MINIOPT_NEXT); }
  Instruction previous() const { return get<Instruction>(MINIOPT_PREVIOUS); }
  std::string predicate() const { return text(MINIOPT_PREDICATE); }
  /// Of a call, whose callee is operand 0.
  std::vector<Value> arguments() const { return list<Value>(MINIOPT_ARGUMENTS); }
  /// A phi's block for each operand, or a switch's constant for each case.
  std::vector<Value> labels() const { return list<Value>(MINIOPT_LABELS); }

  bool isTerminator() const { return holds(MINIOPT_IS_TERMINATOR); }
  bool isPure() const { return holds(MINIOPT_IS_PURE); }
  bool isRemovable() const { return holds(MINIOPT_IS_REMOVABLE); }
  bool mayTrap() const { return holds(MINIOPT_MAY_TRAP); }
  bool mayLeave() const { return holds(MINIOPT_MAY_LEAVE); }
  bool mayRead() const { return holds(MINIOPT_MAY_READ); }
  bool mayWrite() const { return holds(MINIOPT_MAY_WRITE); }
  bool mayRead(const Value& address, const Type& accessed = {}) const {
    return caller_.call(miniopt_may_access, handle_, MINIOPT_MAY_READ, address.handle(), accessed.handle());
  }
  bool mayWrite(const Value& address, const Type& accessed = {}) const {
    return caller_.call(miniopt_may_access, handle_, MINIOPT_MAY_WRITE, address.handle(), accessed.handle());
  }

  void setOperand(uint64_t index, const Value& value) const {
    caller_.call(miniopt_set_operand, handle_, index, value.handle());
  }
  /// To a phi or a switch.
  void addEntry(const Value& value, const Value& other) const {
    caller_.call(miniopt_add_entry, handle_, value.handle(), other.handle());
  }
  void removeEntry(uint64_t index) const { caller_.call(miniopt_remove_entry, handle_, index); }
  Instruction cloneTo(const Value& place) const {
    return caller_.make<Instruction>(miniopt_clone, handle_, place.handle());
  }
};

class Block : public Value {
public:
  static constexpr std::string_view KindName = "block";
  using Value::Value;

  Function function() const;
  std::vector<Instruction> instructions() const { return list<Instruction>(MINIOPT_INSTRUCTIONS); }
  Instruction first() const { return get<Instruction>(MINIOPT_FIRST); }
  Instruction terminator() const { return get<Instruction>(MINIOPT_TERMINATOR); }
  std::vector<Block> successors() const { return list<Block>(MINIOPT_SUCCESSORS); }
  std::vector<Block> predecessors() const { return list<Block>(MINIOPT_PREDECESSORS); }

  bool isReachable() const { return holds(MINIOPT_IS_REACHABLE); }
  Block immediateDominator() const { return get<Block>(MINIOPT_IMMEDIATE_DOMINATOR); }
  Block immediatePostDominator() const { return get<Block>(MINIOPT_IMMEDIATE_POST_DOMINATOR); }
  std::vector<Block> dominatorChildren() const { return list<Block>(MINIOPT_DOMINATOR_CHILDREN); }
  std::vector<Block> dominanceFrontier() const { return list<Block>(MINIOPT_DOMINANCE_FRONTIER); }
  std::vector<Value> liveIn() const { return list<Value>(MINIOPT_LIVE_IN); }
  std::vector<Value> liveOut() const { return list<Value>(MINIOPT_LIVE_OUT); }

  /// A loop goes by its header. This is the innermost that holds the block; the rest are for a header.
  Block loop() const { return get<Block>(MINIOPT_LOOP); }
  Block outerLoop() const { return get<Block>(MINIOPT_OUTER_LOOP); }
  std::vector<Block> loopBlocks() const { return list<Block>(MINIOPT_LOOP_BLOCKS); }
  std::vector<Block> loopExits() const { return list<Block>(MINIOPT_LOOP_EXITS); }
};

class Variable : public Value {
public:
  static constexpr std::string_view KindName = "variable";
  using Value::Value;

  bool isDeclaration() const { return holds(MINIOPT_IS_DECLARATION); }
  /// Empty if it is defined elsewhere.
  Value initializer() const { return get<Value>(MINIOPT_INITIALIZER); }
  void setInitializer(const Value& constant) const {
    caller_.call(miniopt_set_initializer, handle_, constant.handle());
  }
};

class Function : public Value {
public:
  static constexpr std::string_view KindName = "function";
  using Value::Value;

  bool isDeclaration() const { return holds(MINIOPT_IS_DECLARATION); }
  std::vector<Value> arguments() const { return list<Value>(MINIOPT_ARGUMENTS); }
  Block entry() const { return get<Block>(MINIOPT_FIRST); }
  std::vector<Block> blocks() const { return list<Block>(MINIOPT_BLOCKS); }
  std::vector<Instruction> instructions() const { return list<Instruction>(MINIOPT_INSTRUCTIONS); }
  std::vector<Block> reversePostorder() const { return list<Block>(MINIOPT_REVERSE_POSTORDER); }
  /// Their headers, each before those inside its loop.
  std::vector<Block> loops() const { return list<Block>(MINIOPT_LOOPS); }
  /// For Graphviz.
  std::string graph() const { return text(MINIOPT_GRAPH); }

  Block addBlock(const std::string& label = "") const {
    return caller_.make<Block>(miniopt_add_block, handle_, label.c_str());
  }
};

inline Value Type::integer(int64_t value) const {
  return caller_.make<Value>(miniopt_integer, handle_, value);
}
inline Value Type::real(double value) const { return caller_.make<Value>(miniopt_float, handle_, value); }
inline Value Type::constant(const std::string& word) const {
  return caller_.make<Value>(miniopt_constant, handle_, word.c_str());
}
inline Value Type::aggregate(const std::vector<Value>& members) const {
  return caller_.make<Value>(miniopt_aggregate, handle_, detail::handlesOf(members).data(), members.size());
}
inline std::vector<Instruction> Value::users() const { return list<Instruction>(MINIOPT_USERS); }
inline Block Instruction::block() const { return get<Block>(MINIOPT_BLOCK); }
inline Function Instruction::function() const { return get<Function>(MINIOPT_FUNCTION); }
inline Function Block::function() const { return get<Function>(MINIOPT_FUNCTION); }

/// Makes instructions at the end of a block, or before an instruction.
class IRBuilder {
public:
  explicit IRBuilder(Value place) : place_(std::move(place)) {}
  void setInsertPoint(Value place) { place_ = std::move(place); }
  /// The one that gets the next instruction.
  Block block() const {
    const Instruction before = place_.as<Instruction>();
    return before ? before.block() : place_.as<Block>();
  }

  /// Any instruction, as miniopt_build makes it: `create("add nsw", {a, b})`.
  Instruction create(const std::string& operation, const std::vector<Value>& operands,
                     const Type& type = {}) const {
    return place_.caller_.make<Instruction>(miniopt_build, place_.handle(), operation.c_str(), type.handle(),
                                            detail::handlesOf(operands).data(), operands.size());
  }

  Instruction createAlloca(const Type& type) const { return create("alloca", {}, type); }
  /// Without a type, these two take the one that the address holds.
  Instruction createLoad(const Value& address, const Type& type = {}) const {
    return create("load", {address}, type);
  }
  Instruction createGep(const Value& address, const std::vector<Value>& indices,
                        const Type& type = {}) const {
    return create("getelementptr", joined(address, indices), type);
  }
  Instruction createStore(const Value& value, const Value& address) const {
    return create("store", {value, address});
  }
  Instruction createCall(const Value& callee, const std::vector<Value>& arguments = {},
                         const Type& type = {}) const {
    return create("call", joined(callee, arguments), type);
  }
  Instruction createPhi(const Type& type) const { return create("phi", {}, type); }
  Instruction createBr(const Block& destination) const { return create("br", {destination}); }
  Instruction createCondBr(const Value& condition, const Block& ifTrue, const Block& ifFalse) const {
    return create("br", {condition, ifTrue, ifFalse});
  }
  Instruction createRet() const { return create("ret", {}); }
  Instruction createRet(const Value& value) const { return create("ret", {value}); }

private:
  static std::vector<Value> joined(const Value& first, std::vector<Value> rest) {
    rest.insert(rest.begin(), first);
    return rest;
  }

  Value place_;
};

/// A diagnostic, remark or statistic. What it lacks is empty or 0.
struct Message {
  std::string kind, text, hint, file, pass, function, rendered;
  unsigned line = 0;
  unsigned column = 0;
  uint64_t count = 0;
};

struct Run {
  std::string ending, output, rendered, json;
  int status = 0;
  uint64_t instructions = 0;
};

struct Comparison {
  std::string verdict, rendered, json;
};

struct PassInfo {
  std::string name;
  std::string summary;
  /// What may stand in `name<...>`, as in "verbose limit=N callee=TEXT".
  std::string parameters = {};
  /// MINIOPT_PARALLEL and MINIOPT_ONLY_LOOKS.
  unsigned traits = 0;
};

class PassContext;

/// A session, with its module.
class Module {
public:
  Module() : Module(miniopt_create()) {
    if (!session_) throw std::bad_alloc();
    isOwner_ = true;
  }
  /// Works on a session that stays someone else's.
  explicit Module(miniopt_session* borrowed)
      : caller_(std::make_shared<detail::Link>(detail::Link{borrowed})), session_(borrowed) {}
  Module(Module&& other) noexcept { swap(other); }
  Module& operator=(Module&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Module() {
    if (session_) caller_.forgetSession();
    if (isOwner_) miniopt_free(session_);
  }

  miniopt_session* session() const { return caller_.session(); }

  // --- The module as a whole

  void setOption(const std::string& name, const std::string& value = "true") {
    caller_.call(miniopt_set_option, name.c_str(), value.c_str());
  }
  void addText(std::string_view text, const std::string& name = "<text>") {
    caller_.call(miniopt_add_text, name.c_str(), text.data(), text.size());
  }
  void addFile(const std::string& path) { caller_.call(miniopt_add_file, path.c_str()); }
  /// Links what was added with the module so far.
  void load() { caller_.call(miniopt_load); }
  void verify() { caller_.call(miniopt_verify); }
  void runPasses(const std::string& pipeline) { caller_.call(miniopt_run_passes, pipeline.c_str()); }
  std::string print() { return caller_.text(miniopt_print); }
  void write(const std::string& path) { caller_.call(miniopt_write, path.c_str()); }
  /// For people. The module need not be valid.
  std::string dump() const { return caller_.text(miniopt_text, 0, MINIOPT_DUMP); }

  /// Those of the latest load, verify or runPasses, even if it threw for a fault of the IR.
  std::vector<Message> messages() const {
    std::vector<Message> found(caller_.call(miniopt_record_count));
    for (size_t index = 0; index < found.size(); ++index) found[index] = messageAt(index);
    return found;
  }
  Run interpret(std::string_view input = {}) {
    caller_.call(miniopt_interpret, input.data(), input.size());
    return {field(0, "ending"),
            field(0, "output"),
            field(0, "rendered"),
            field(0, "json"),
            std::stoi(field(0, "status")),
            numberField(0, "instructions")};
  }
  Comparison compare(Module& changed, std::string_view input = {}) {
    caller_.call(miniopt_compare, changed.session(), input.data(), input.size());
    return {field(0, "verdict"), field(0, "rendered"), field(0, "json")};
  }

  // --- What it holds

  std::vector<Function> functions() const { return caller_.list<Function>(0, MINIOPT_FUNCTIONS); }
  std::vector<Variable> variables() const { return caller_.list<Variable>(0, MINIOPT_VARIABLES); }
  std::vector<Value> aliases() const { return caller_.list<Value>(0, MINIOPT_ALIASES); }
  /// Empty if there is no such global.
  Value find(const std::string& name) const { return caller_.make<Value>(miniopt_find, name.c_str()); }

  /// "void", "i32", "float", "ptr", ...
  Type type(const std::string& word) const { return caller_.make<Type>(miniopt_simple_type, word.c_str()); }
  /// Declares the struct if there is none of that name.
  Type namedType(const std::string& name) const {
    return caller_.make<Type>(miniopt_named_type, name.c_str());
  }
  Type structType(const std::vector<Type>& fields, const std::string& name = "", bool packed = false) const {
    return caller_.make<Type>(miniopt_struct_type, name.empty() ? nullptr : name.c_str(),
                              detail::handlesOf(fields).data(), fields.size(), packed);
  }
  /// No zero byte is added.
  Value bytes(std::string_view text) const {
    return caller_.make<Value>(miniopt_bytes, text.data(), text.size());
  }
  /// A constant getelementptr.
  Value address(const Value& global, std::vector<Value> indices) const {
    indices.insert(indices.begin(), global);
    return caller_.make<Value>(miniopt_build, 0, "getelementptr", 0, detail::handlesOf(indices).data(),
                               indices.size());
  }

  Function addFunction(const std::string& name, const Type& signature) {
    return caller_.make<Function>(miniopt_add_function, name.c_str(), signature.handle());
  }
  Variable addVariable(const std::string& name, const Type& held, const Value& initializer = {}) {
    return caller_.make<Variable>(miniopt_add_variable, name.c_str(), held.handle(), initializer.handle());
  }
  /// They may be used only by each other.
  void erase(const std::vector<Value>& values) {
    caller_.call(miniopt_erase, detail::handlesOf(values).data(), values.size());
  }

  // --- Passes. An exception that leaves one makes it fail.

  void addFunctionPass(const PassInfo& pass, std::function<void(Function, PassContext&)> run);
  void addModulePass(const PassInfo& pass, std::function<void(Module&, PassContext&)> run);
  void loadPlugin(const std::string& path) { caller_.call(miniopt_load_plugin, path.c_str()); }

private:
  friend class PassContext;
  using PassBody = std::function<void(Function, PassContext&)>;

  void swap(Module& other) noexcept {
    std::swap(caller_, other.caller_);
    std::swap(session_, other.session_);
    std::swap(isOwner_, other.isOwner_);
  }
  std::string field(size_t index, const char* name) const {
    return caller_.text(miniopt_record, index, name);
  }
  uint64_t numberField(size_t index, const char* name) const { return std::stoull('0' + field(index, name)); }
  Message messageAt(size_t index) const {
    Message message{field(index, "kind"),    field(index, "text"), field(index, "hint"),
                    field(index, "file"),    field(index, "pass"), field(index, "function"),
                    field(index, "rendered")};
    message.line = static_cast<unsigned>(numberField(index, "line"));
    message.column = static_cast<unsigned>(numberField(index, "column"));
    message.count = numberField(index, "count");
    return message;
  }
  static void runPass(miniopt_session* session, miniopt_value function, void* body);

  detail::Caller caller_;
  miniopt_session* session_ = nullptr;
  bool isOwner_ = false;
};

/// What a pass is given, beside its function or module.
class PassContext {
public:
  explicit PassContext(Module& running) : module(running) {}

  /// What follows "key=" in `name<...>`; empty for the word alone.
  std::optional<std::string> parameter(const std::string& key) const {
    const char* value = module.caller_.call(miniopt_parameter, key.c_str());
    return value ? std::optional<std::string>(value) : std::nullopt;
  }
  /// Whether the pass may add this opcode, given the LLVM version and --subset.
  bool allows(const std::string& opcode) const { return module.caller_.call(miniopt_allows, opcode.c_str()); }

  /// For --explain.
  void done(const Value& subject, const std::string& text) const { remark("done", subject, text); }
  void missed(const Value& subject, const std::string& text) const { remark("missed", subject, text); }
  /// These two are always shown.
  void warn(const std::string& text) const { remark("warning", {}, text); }
  void show(const std::string& text) const { remark("listing", {}, text); }
  /// For -stats.
  void count(const std::string& what, uint64_t amount = 1) const {
    module.caller_.call(miniopt_count, what.c_str(), amount);
  }

  Module& module;

private:
  void remark(const char* kind, const Value& subject, const std::string& text) const {
    module.caller_.call(miniopt_remark, kind, subject.handle(), text.c_str());
  }
};

namespace detail {

/// No exception may pass through miniopt.
template <class Work>
void withBorrowed(miniopt_session* session, const Work& work) noexcept {
  try {
    Module module(session);
    work(module);
  } catch (const std::exception& error) {
    miniopt_fail(session, error.what());
  } catch (...) {
    miniopt_fail(session, "it threw something that is no std::exception");
  }
}

/// The host outlives the call, without its session, so that a pass which has captured it gets an error.
/// Hidden, since plugins that were built with different releases must not share it.
__attribute__((visibility("hidden"))) inline void startPlugin(miniopt_session* session,
                                                              void (*addPasses)(Module&)) noexcept {
  thread_local Module host(nullptr);
  withBorrowed(session, [&](Module& borrowed) {
    host = std::move(borrowed);
    addPasses(host);
  });
  host = Module(nullptr);
}

} // namespace detail

inline void Module::runPass(miniopt_session* session, miniopt_value function, void* body) {
  detail::withBorrowed(session, [&](Module& module) {
    PassContext context(module);
    (*static_cast<PassBody*>(body))(Function(module.caller_, function), context);
  });
}

inline void Module::addFunctionPass(const PassInfo& pass, std::function<void(Function, PassContext&)> run) {
  session(); // It throws before anything is allocated.
  const auto release = [](void* body) { delete static_cast<PassBody*>(body); };
  caller_.call(miniopt_add_pass, pass.name.c_str(), pass.summary.c_str(), pass.parameters.c_str(),
               pass.traits, &runPass, new PassBody(std::move(run)), +release);
}

inline void Module::addModulePass(const PassInfo& pass, std::function<void(Module&, PassContext&)> run) {
  PassInfo onModule = pass;
  onModule.traits |= MINIOPT_ON_MODULE;
  addFunctionPass(onModule, [run = std::move(run)](const Function&, PassContext& context) {
    run(context.module, context);
  });
}

} // namespace v1
} // namespace miniopt

template <>
struct std::hash<miniopt::Handle> {
  size_t operator()(const miniopt::Handle& key) const noexcept { return static_cast<uint32_t>(key.handle()); }
};
template <>
struct std::hash<miniopt::Type> : std::hash<miniopt::Handle> {};
template <>
struct std::hash<miniopt::Value> : std::hash<miniopt::Handle> {};
template <>
struct std::hash<miniopt::Instruction> : std::hash<miniopt::Handle> {};
template <>
struct std::hash<miniopt::Block> : std::hash<miniopt::Handle> {};
template <>
struct std::hash<miniopt::Variable> : std::hash<miniopt::Handle> {};
template <>
struct std::hash<miniopt::Function> : std::hash<miniopt::Handle> {};

/// Starts the function in which a plugin adds its passes: `MINIOPT_PLUGIN(host) { host.addFunctionPass(...);
/// }`
#define MINIOPT_PLUGIN(host)                                                                                 \
  static void minioptAddPasses(::miniopt::Module&);                                                          \
  void miniopt_plugin(miniopt_session* session) {                                                            \
    ::miniopt::detail::startPlugin(session, minioptAddPasses);                                               \
  }                                                                                                          \
  static void minioptAddPasses(::miniopt::Module& host)
