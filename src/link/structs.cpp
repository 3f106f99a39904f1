// Named structs with the same body become one, whatever they are called, and an opaque one becomes the first
// struct of its name that has a body.
//
// With typed pointers a body can lead back to itself, so bodies are compared as an automaton is minimized:
// structs of one shape start in one class, and a class is split for as long as its members mention structs
// of different classes.
#include "link/steps.h"
#include "support/parallel.h"

#include <algorithm>

namespace miniopt {
namespace {

/// A body written as numbers, with a blank for each named struct in it.
using Shape = std::vector<uint64_t>;
constexpr uint64_t Blank = UINT64_MAX;

struct NamedStruct {
  Input* input;
  const Type* type;
  /// The index of the struct that gives it a body, which is its own if it has one.
  size_t definition;
  Shape shape = {};
  /// What fills the blanks.
  std::vector<size_t> mentioned = {};
};

bool isNumbered(const Type* named) { return isDigit(named->name()[1]); }

/// What keeps the type from having a size. Null if that is no opaque struct.
const Type* findOpaqueMember(const Type* type) {
  while (!type->isOpaque()) {
    const auto unsized = std::ranges::find_if_not(type->spelledParts(), &Type::isSized);
    if (unsized == type->spelledParts().end()) return nullptr;
    type = *unsized;
  }
  return type;
}

class StructMerger {
public:
  explicit StructMerger(Link& link) : link_(link), comparesPointees_(link.module.dialect().typedPointers) {}

  void run(DataLayout layout) {
    listStructs();
    parallelFor(structs_.size(), link_.options.threads, [&](size_t index, unsigned) {
      NamedStruct& named = structs_[index];
      if (named.type->isOpaque())
        named.shape = {Blank, named.definition};
      else
        describe(named.type, named);
    });
    findClasses();
    createStructs();
    if (const Type* endless = link_.module.context().setLayout(std::move(layout))) reportEndless(endless);
  }

private:
  void listStructs() {
    HashMap<std::string_view, size_t> definitions;
    for (const auto& input : link_.inputs)
      for (const Type* type : input->outline.namedStructs) {
        const size_t index = structs_.size();
        structs_.push_back({input.get(), type, index});
        indexOf_[type] = index;
        if (isNumbered(type)) continue;
        size_t& definition = definitions.try_emplace(type->name(), index).first->second;
        if (structs_[definition].type->isOpaque() && !type->isOpaque()) definition = index;
      }
    for (NamedStruct& named : structs_)
      if (named.type->isOpaque() && !isNumbered(named.type))
        named.definition = definitions.at(named.type->name());
    for (const auto& [name, index] : definitions) lastSuffixes_[std::string(name)] = 0;
  }

  void describe(const Type* type, NamedStruct& named) const {
    std::span<Type* const> parts = type->spelledParts();
    if (type->isPointer() && !comparesPointees_) parts = {};
    const bool hasLength = type->isArray() || type->isVector();
    const bool isVariant = type->isPacked() || type->isScalable() || type->isVariadic();
    named.shape.insert(named.shape.end(), {static_cast<uint64_t>(type->kind()), isVariant ? 1U : 0U,
                                           hasLength ? type->memberCount() : type->width(), parts.size()});
    for (const Type* part : parts) {
      if (!part->isNamed()) {
        describe(part, named);
        continue;
      }
      named.shape.push_back(Blank);
      named.mentioned.push_back(structs_[indexOf_.at(part)].definition);
    }
  }

  /// Puts the structs with equal keys in one class. Returns the number of classes.
  size_t classify(FunctionRef<void(size_t, Shape&)> makeKey) {
    HashMap<Shape, size_t> numbers;
    std::vector<size_t> classes;
    Shape key;
    for (size_t index = 0; index < structs_.size(); ++index) {
      makeKey(structs_[index].definition, key);
      classes.push_back(numbers.try_emplace(key, numbers.size()).first->second);
    }
    classes_ = std::move(classes);
    return numbers.size();
  }

  void findClasses() {
    classCount_ = classify([&](size_t index, Shape& key) { key = structs_[index].shape; });
    for (size_t earlierCount = 0; earlierCount != classCount_;) {
      earlierCount = classCount_;
      classCount_ = classify([&](size_t index, Shape& key) {
        key = {classes_[index]};
        for (const size_t mentioned : structs_[index].mentioned) key.push_back(classes_[mentioned]);
      });
    }
  }

  std::string chooseName(const Type* type) {
    if (isNumbered(type)) return fmt::format("%{}", nextNumber_++);
    std::string name(type->name());
    if (usedNames_.insert(type->name()).second) return name;
    const size_t end = name.size() - (name.ends_with('"') ? 1 : 0);
    for (;;) {
      std::string fresh = name;
      fresh.insert(end, fmt::format(".{}", ++lastSuffixes_[name]));
      if (lastSuffixes_.try_emplace(fresh, 0).second) return fresh;
    }
  }

  void createStructs() {
    Module& module = link_.module;
    std::vector<Type*> made(classCount_);
    for (size_t index = 0; index < structs_.size(); ++index) {
      const NamedStruct& named = structs_[index];
      Type*& counterpart = made[classes_[index]];
      if (!counterpart) {
        counterpart = module.context().createNamedStruct(chooseName(named.type));
        module.namedStructs.push_back(counterpart);
        models_.push_back(&structs_[named.definition]);
      }
      named.input->types.pair(named.type, counterpart);
    }
    for (size_t index = 0; index < models_.size(); ++index) {
      const NamedStruct& model = *models_[index];
      if (model.type->isOpaque()) continue;
      std::vector<Type*> fields;
      for (const Type* field : model.type->spelledParts()) fields.push_back(model.input->types.copy(field));
      module.context().setStructBody(module.namedStructs[index], fields, model.type->isPacked());
    }
  }

  static SourceOffset offsetOf(const NamedStruct& named) {
    SourceOffset offset = NoOffset;
    named.input->symbols.types.forEach([&](const Symbols::NamedType& entry) {
      if (entry.type == named.type) offset = std::min(offset, entry.offset);
    });
    return offset;
  }

  /// Each file's own structs were laid out, so the cause is an opaque one that got a body.
  void reportEndless(const Type* endless) {
    const std::vector<Type*>& made = link_.module.namedStructs;
    const auto found = std::ranges::find(made, endless);
    Diagnostic error =
        errorAt(NoOffset, "once the files are linked, '{}' contains itself, or nests deeper than {} levels",
                toText(endless), Type::MaxNesting);
    if (found != made.end()) {
      const NamedStruct& model = *models_[found - made.begin()];
      error.offset = offsetOf(model);
      if (const Type* opaque = findOpaqueMember(model.type))
        error.note(offsetOf(structs_[indexOf_.at(opaque)]), "it holds '{}', whose body is in another file",
                   opaque->name());
    }
    link_.diagnostics.add(error);
  }

  Link& link_;
  bool comparesPointees_;
  std::vector<NamedStruct> structs_;
  HashMap<const Type*, size_t> indexOf_;
  std::vector<size_t> classes_;
  size_t classCount_ = 0;
  /// For each struct of the result, the one that it is a copy of.
  std::vector<const NamedStruct*> models_;
  /// Has every name in any file, and every new one.
  HashMap<std::string, unsigned> lastSuffixes_;
  HashSet<std::string_view> usedNames_;
  unsigned nextNumber_ = 0;
};

} // namespace

void mergeStructs(Link& link, DataLayout layout) { StructMerger(link).run(std::move(layout)); }

} // namespace miniopt
