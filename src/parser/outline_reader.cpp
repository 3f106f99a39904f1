#include "parser/outline_reader.h"

namespace miniopt {
namespace {

constexpr std::string_view EntityWords = "define declare attributes target source_filename module";

// Aliases built from aliases can double in size with each line.
constexpr size_t LongestAliasText = 1U << 16;

} // namespace

void OutlineReader::read() {
  const Source::File& file = symbols_.file;
  const SourceOffset textStart = source_.start(file);
  const std::string_view text = source_.text(file).substr(textStart - file.begin);
  if (text.starts_with("; ModuleID")) module_.idComment = trim(text.substr(0, text.find_first_of("\r\n")));
  if (textStart != file.begin)
    forgive(
        errorAt(file.begin, "the file starts with a byte-order mark").hint("save it as UTF-8 without one"));

  seek(textStart);
  while (!token_.is(TokenKind::End) && !findings_.diagnostics.isFull()) {
    const SourceOffset start = token_.offset;
    try {
      current_.reset();
      readEntity();
    } catch (const Diagnostic& error) {
      report(error);
      symbols_.brokenNames.insert(currentSpelling());
      recover(start);
    }
  }
  noteBlockComments();
  // Reading stopped early, so a name that is missing may only not have been reached.
  if (findings_.diagnostics.isFull()) {
    symbols_.deferred.clear();
    return;
  }
  readLateAttributes();
  checkEarlyUses();
  layOutTypes();
  symbols_.isComplete = true;
}

void OutlineReader::readEntity() {
  switch (token_.kind) {
  case TokenKind::Global: return readVariableOrAlias();
  case TokenKind::Comdat: return readComdatDefinition();
  case TokenKind::MetadataNumber: return readNumberedMetadata();
  case TokenKind::MetadataName: return readNamedMetadata();
  default: break;
  }
  if (token_.is(TokenKind::Local) && startsEntity()) return readTypeDefinition();
  if (token_.isWord("define") || token_.isWord("declare")) return readFunction();
  if (acceptWord("attributes")) return readAttributeGroup();
  if (acceptWord("target")) return readTarget();
  if (acceptWord("source_filename")) {
    expect('=');
    module_.sourceFileName = readString("a file name in quotes");
    return;
  }
  if (!acceptWord("module")) throw explainStrayText();
  expectWord("asm");
  module_.assemblyLines.push_back(readString("assembly text in quotes"));
}

Diagnostic OutlineReader::explainStrayText() const {
  if (token_.is(TokenKind::Invalid) || token_.is(TokenKind::Unterminated)) return unexpected("");
  if (token_.is('^')) return unsupported(token_.offset, "ThinLTO summaries").hint("compile without -flto");
  if (token_.text.starts_with("uselistorder")) return unsupported(token_.offset, "'uselistorder' directives");
  if (token_.is('}')) return errorAt(token_.offset, "this '}}' closes nothing");
  const bool isWord = token_.is(TokenKind::Word);
  if (token_.is(TokenKind::Local) || (isWord && findOpcode(token_.text)))
    return errorAt(token_.offset, "an instruction must be inside a function")
        .hint("look for a '}}' that comes too early; a global variable is '@name = global i32 0'");
  Diagnostic error =
      errorAt(token_.offset, "stray text: expected a function, a global or a type, found '{}'", spelling());
  error.hint("a comment starts with ';'; if a frontend printed this, send its messages to stderr");
  NearestName nearest(token_.text);
  for (const std::string_view word : split(EntityWords, ' ')) nearest.consider(word);
  return error.suggest("", isWord ? nearest.best() : "");
}

bool OutlineReader::startsEntity() const {
  switch (token_.kind) {
  case TokenKind::End: return true;
  case TokenKind::Word: return isOneOf(token_.text, EntityWords);
  case TokenKind::Local: return peek().is('=') && peek(2).isWord("type");
  case TokenKind::Global:
  case TokenKind::Comdat:
  case TokenKind::MetadataName:
  case TokenKind::MetadataNumber: return peek().is('=');
  default: return false;
  }
}

void OutlineReader::recover(SourceOffset entityStart) {
  // A function whose first words are wrong still has its name on that line.
  lexer_.seekLineEnd(entityStart);
  const SourceOffset lineEnd = lexer_.offset();
  for (seek(entityStart); !current_ && token_.offset < lineEnd && !token_.is(TokenKind::End); advance())
    if (token_.is(TokenKind::Global)) symbols_.brokenNames.insert(Name{token_.text}.spell('@'));
  seekNextLine(entityStart);
  while (!startsEntity()) seekNextLine(token_.offset);
}

void OutlineReader::readTarget() {
  const std::string_view what = acceptOneOf("triple datalayout");
  if (what.empty()) throw unexpected("'triple' or 'datalayout'");
  expect('=');
  (what == "triple" ? symbols_.tripleOffset : symbols_.dataLayoutOffset) = token_.offset;
  (what == "triple" ? module_.triple : module_.dataLayoutText) = readString("text in quotes");
  if (what == "triple" || symbols_.options.ignoresProgramSpace) return;
  if (const std::optional<DataLayout> layout = DataLayout::parse(module_.dataLayoutText))
    symbols_.programAddressSpace = layout->programAddressSpace();
}

void OutlineReader::readTypeDefinition() {
  const Name name = readName();
  current_ = {'%', name};
  expect('=');
  expectWord("type");
  const Symbols::NamedType earlier = symbols_.types.find(name);
  if (earlier.isDefined)
    throw errorAt(name.offset, "the type '{}' is defined twice", currentSpelling())
        .note(earlier.offset, "the first definition is here");

  const bool isPacked = token_.is('<') && peek().is('{');
  if (!isPacked && !token_.is('{') && !token_.isWord("opaque")) {
    expandedSize_ = 0;
    Type* type = readType();
    if (const Symbols::NamedType used = symbols_.types.find(name); used.type)
      throw errorAt(used.offset, "'{}' is used before its definition, which only a struct may be",
                    currentSpelling())
          .note(name.offset, "it is defined here");
    expandedSize_ += previousEnd_ - name.offset;
    if (expandedSize_ > LongestAliasText)
      throw unsupported(
          name.offset, fmt::format("a type alias that stands for more than {} characters", LongestAliasText));
    symbols_.types[name] = {type, true, name.offset, expandedSize_};
    return;
  }

  Type* type = earlier.type ? earlier.type : context_.createNamedStruct(currentSpelling());
  symbols_.types[name] = {type, true, name.offset};
  module_.namedStructs.push_back(type);
  structOffsets_.push_back(name.offset);
  if (name.isNumber()) context_.renameStruct(type, fmt::format("%{}", numberedTypeCount_++));
  if (acceptWord("opaque")) return;
  if (isPacked) advance();
  advance();
  context_.setStructBody(type, readFields(isPacked), isPacked);
}

Comdat* OutlineReader::comdatNamed(const Name& name) {
  if (name.isNumber()) throw errorAt(name.offset, "a comdat needs a name");
  Comdat*& comdat = comdats_[name.text];
  if (!comdat) {
    comdat = usedComdats_.emplace_back(module_.addComdat(name.text));
    comdat->offset = name.offset;
  }
  return comdat;
}

void OutlineReader::readComdatDefinition() {
  const Name name = readName();
  current_ = {'$', name};
  Comdat* comdat = comdatNamed(name);
  if (!comdat->selection.empty())
    throw errorAt(name.offset, "'{}' is defined twice", currentSpelling())
        .note(comdat->offset, "the first definition is here");
  expect('=');
  expectWord("comdat");
  comdat->offset = name.offset;
  comdat->selection = acceptOneOf("any exactmatch largest nodeduplicate noduplicates samesize");
  if (comdat->selection.empty()) throw unexpected("a selection kind, such as 'any'");
  module_.comdats.push_back(comdat);
}

void OutlineReader::readAttributeGroup() {
  if (!token_.is(TokenKind::AttributeGroup)) throw unexpected("a group number, such as '#0'");
  const Name name = readName();
  expect('=');
  expect('{');
  const AttributeSet added = readAttributes(AttributeInfo::OnFunction);
  if (token_.is(TokenKind::Word)) {
    NearestName nearest(token_.text);
    for (const AttributeInfo& row : attributeTable()) nearest.consider(row.name);
    throw errorAt(token_.offset, "unknown attribute '{}'", token_.text).suggest("", nearest.best());
  }
  expect('}');
  if (added.empty()) forgive(errorAt(name.offset, "an attribute group cannot be empty"));
  // As in LLVM, a second definition adds to the first.
  AttributeSet& group = symbols_.attributeGroups[name.number];
  SmallVector<Attribute> all(group.items().begin(), group.items().end());
  all.insert(all.end(), added.items().begin(), added.items().end());
  group = AttributeSet(context_, all);
}

void OutlineReader::readNumberedMetadata() {
  const Name name = readName();
  MetadataNode* node = numberedNode(name);
  if (node->offset != NoOffset)
    throw errorAt(name.offset, "'!{}' is defined twice", name.number)
        .note(node->offset, "the first definition is here");
  node->offset = name.offset;
  node->index = module_.numberedMetadata.size();
  module_.numberedMetadata.push_back(node);
  expect('=');
  node->distinct = acceptWord("distinct");
  readOrDeferNode(*node);
}

void OutlineReader::readNamedMetadata() {
  const std::string_view name = token_.text;
  advance();
  expect('=');
  expect('!');
  expect('{');
  const auto [entry, isNew] = namedMetadataIndex_.try_emplace(name, module_.namedMetadata.size());
  if (isNew) module_.namedMetadata.push_back({name, {}});
  std::vector<const MetadataNode*>& nodes = module_.namedMetadata[entry->second].nodes;
  readList('}', [&] {
    if (token_.is('!')) throw unexpected("a numbered node, such as '!0'");
    nodes.push_back(readNode(name.starts_with("llvm.dbg.") ? NodeUser::DebugInfo : NodeUser::Other));
  });
}

void OutlineReader::checkEarlyUses() {
  for (const Name& name : symbols_.earlyTypes) {
    if (symbols_.types.find(name).isDefined || symbols_.brokenNames.contains(name.spell('%')) ||
        findings_.diagnostics.isFull())
      continue;
    report(
        errorAt(name.offset, "there is no type named '{}'", name.spell('%'))
            .suggest("%", symbols_.types.nearestTo(name, [](const auto& entry) { return entry.isDefined; })));
  }
  for (const NodeMention& mention : symbols_.earlyMetadata)
    if (const MetadataNode* node = symbols_.metadata.find(mention.name); node->offset == NoOffset)
      noteUndefinedNode(mention, node);
  for (const Comdat* comdat : usedComdats_)
    if (const std::string name = Name{comdat->name}.spell('$');
        comdat->selection.empty() && !symbols_.brokenNames.contains(name))
      report(errorAt(comdat->offset, "'{}' is not defined", name).hint("add '{} = comdat any'", name));
}

void OutlineReader::layOutTypes() {
  const ParseOptions& options = symbols_.options;
  if (options.triple) module_.triple = context_.saveText(*options.triple);
  if (options.dataLayout) module_.dataLayoutText = context_.saveText(*options.dataLayout);
  const std::optional<DataLayout> layout = module_.dataLayoutText.empty()
                                               ? DataLayout::forTriple(module_.triple)
                                               : DataLayout::parse(module_.dataLayoutText);
  if (!layout)
    report(errorAt(symbols_.dataLayoutOffset, "this data layout is malformed")
               .hint("copy the line that clang prints for the target, or leave it out"));

  const Type* endless = context_.setLayout(layout.value_or(DataLayout::unknown()));
  if (!endless) return;
  const auto defined = std::ranges::find(module_.namedStructs, endless);
  const size_t index = defined == module_.namedStructs.end() ? 0 : defined - module_.namedStructs.begin();
  report(errorAt(structOffsets_.empty() ? NoOffset : structOffsets_[index],
                 "'{}' contains itself, or nests deeper than the limit of {} levels", toText(endless),
                 Type::MaxNesting)
             .hint("a struct can refer to itself only through a pointer"));
  symbols_.deferred.clear();
}

} // namespace miniopt
