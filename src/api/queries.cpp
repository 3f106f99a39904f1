// The questions about the IR whose answers are handles.
#include "api/call.h"
#include "api/questions.h"

using namespace miniopt;
using namespace miniopt::api;

namespace {

using HandleList = std::vector<miniopt_handle>;

template <class Range>
HandleList handlesOf(View& view, const Range& items) {
  HandleList handles;
  for (const auto* item : items) handles.push_back(view.handle(item));
  return handles;
}

Type* contentTypeOf(const Value* value) {
  if (const auto* global = value->as<Global>()) return global->spelledValueType();
  if (const CompoundKey* address = expressionOf(value, Opcode::GetElementPtr)) return address->sourceType;
  const auto* instruction = value->as<Instruction>();
  if (instruction && instruction->isCall()) return instruction->signature().type;
  if (value->isAnyOf(Opcode::Alloca, Opcode::GetElementPtr)) return instruction->spelledSourceType();
  throw View::wrongKind("a global, alloca, getelementptr or call", value);
}

Type* innerTypeOf(const Type* type) {
  const bool hasOne = type->isArray() || type->isVector() || type->isFunction() || type->isPointer();
  return hasOne && !type->spelledParts().empty() ? type->spelledParts()[0] : nullptr;
}

Value* firstIn(View& view, miniopt_handle subject) {
  if (const auto* block = view.value(subject)->as<Block>()) return block->first();
  return view.body(subject)->entry();
}

Value* neighbourOf(View& view, miniopt_handle subject, bool isNext) {
  if (const auto* block = view.value(subject)->as<Block>()) return isNext ? block->next() : block->previous();
  const Instruction* instruction = view.instruction(subject);
  return isNext ? instruction->next() : instruction->previous();
}

Constant* initializerOf(View& view, miniopt_handle subject) {
  if (const auto* alias = view.value(subject)->as<Alias>()) return alias->target;
  return view.as<Variable>(subject, "a variable")->initializer;
}

Block* parentIn(const DominatorTree& tree, const Block* block) {
  return tree.isReachable(block) ? tree.parent(block) : nullptr;
}

FunctionAnalyses& analysesAround(View& view, miniopt_handle block) {
  return view.analyses(*view.block(block)->function());
}

Block* headerOf(const Loop* loop) { return loop ? loop->header() : nullptr; }

const Loop& loopWithHeader(View& view, miniopt_handle subject) {
  const LoopForest& forest = analysesAround(view, subject).loops();
  const Block* block = view.block(subject);
  if (!forest.isHeader(block)) throw View::wrongKind("the header of a loop", block);
  return *forest.loopOf(block);
}

const Value* relatedValue(View& view, miniopt_handle subject, int question) {
  switch (question) {
  case MINIOPT_BLOCK: return view.instruction(subject)->block();
  case MINIOPT_FUNCTION: return holderOf(view.as<LocalValue>(subject, "an instruction, block or argument"));
  case MINIOPT_FIRST: return firstIn(view, subject);
  case MINIOPT_TERMINATOR: return terminatorOf(view.block(subject));
  case MINIOPT_NEXT: return neighbourOf(view, subject, true);
  case MINIOPT_PREVIOUS: return neighbourOf(view, subject, false);
  case MINIOPT_INITIALIZER: return initializerOf(view, subject);
  case MINIOPT_IMMEDIATE_DOMINATOR:
    return parentIn(analysesAround(view, subject).dominators(), view.block(subject));
  case MINIOPT_IMMEDIATE_POST_DOMINATOR:
    return parentIn(analysesAround(view, subject).postDominators(), view.block(subject));
  case MINIOPT_LOOP: return headerOf(analysesAround(view, subject).loops().loopOf(view.block(subject)));
  case MINIOPT_OUTER_LOOP: return headerOf(loopWithHeader(view, subject).parent());
  default: throw unknownQuestion(question, "miniopt_get");
  }
}

const Module& moduleAsSubject(const View& view, miniopt_handle subject) {
  if (subject != 0) throw misuse("this is a question for the module, whose handle is 0");
  return view.module;
}

HandleList argumentsOf(View& view, miniopt_handle subject) {
  const auto* call = view.value(subject)->as<Instruction>();
  if (call && call->isCall()) return handlesOf(view, call->arguments());
  return handlesOf(view, view.body(subject)->arguments());
}

HandleList instructionsOf(View& view, miniopt_handle subject) {
  if (const auto* block = view.value(subject)->as<Block>()) return handlesOf(view, block->instructions());
  HandleList handles;
  forEachInstruction(*view.body(subject),
                     [&](const Instruction* each) { handles.push_back(view.handle(each)); });
  return handles;
}

HandleList operandsOf(View& view, miniopt_handle subject) {
  if (const CompoundKey* expression = keyOf(view.value(subject), ValueKind::Expression))
    return handlesOf(view, expression->parts);
  return handlesOf(view, view.instruction(subject)->operands());
}

HandleList usersOf(View& view, miniopt_handle subject) {
  if (const auto* local = view.value(subject)->as<LocalValue>()) return handlesOf(view, local->users());
  const auto* global = view.as<Global>(subject, "an instruction, argument, block or global");
  HandleList handles;
  const auto search = [&](const Function* function) {
    for (const GlobalOperand& operand : function->globalOperands())
      if (operand.global == global) handles.push_back(view.handle(operand.use->user()));
  };
  if (view.onlyFunction())
    search(view.onlyFunction());
  else
    std::ranges::for_each(view.module.functions(), search);
  return handles;
}

HandleList successorsOf(View& view, const Block* block) {
  return terminatorOf(block) ? handlesOf(view, block->successors()) : HandleList();
}

HandleList labelsOf(View& view, miniopt_handle subject) {
  const Instruction* instruction = withEntries(view, subject);
  HandleList handles;
  for (unsigned index = 0; index < entryCountOf(instruction); ++index) {
    if (isPhi(instruction))
      handles.push_back(view.handle(instruction->incomingBlock(index)));
    else
      handles.push_back(view.handle(instruction->caseValue(index)));
  }
  return handles;
}

HandleList partsOf(View& view, const Type* type) {
  if (type->isFunction()) return handlesOf(view, type->spelledParameters());
  if (!type->isStruct())
    throw misuse("a struct or function type is needed, and '{}' is not one", toText(type));
  return handlesOf(view, type->spelledParts());
}

HandleList dominatorChildrenOf(View& view, miniopt_handle subject) {
  const DominatorTree& tree = analysesAround(view, subject).dominators();
  const Block* block = view.block(subject);
  HandleList handles;
  if (!tree.isReachable(block)) return handles;
  for (uint32_t position = tree.position(block) + 1; position < tree.endOfSubtree(block);) {
    const Block* child = tree.preorder()[position];
    handles.push_back(view.handle(child));
    position = tree.endOfSubtree(child);
  }
  return handles;
}

HandleList loopHeadersOf(View& view, const Function& function) {
  HandleList handles;
  for (const Loop* loop : view.analyses(function).loops().outerFirst())
    handles.push_back(view.handle(loop->header()));
  return handles;
}

HandleList liveAround(View& view, const Block* block, bool isAtStart) {
  const Liveness& live = view.liveness(*block->function());
  return handlesOf(view, (isAtStart ? live.in : live.out)[block->id()]);
}

HandleList relatedHandles(View& view, miniopt_handle subject, int question) {
  switch (question) {
  case MINIOPT_FUNCTIONS: return handlesOf(view, moduleAsSubject(view, subject).functions());
  case MINIOPT_VARIABLES: return handlesOf(view, moduleAsSubject(view, subject).variables());
  case MINIOPT_ALIASES: return handlesOf(view, moduleAsSubject(view, subject).aliases());
  case MINIOPT_ARGUMENTS: return argumentsOf(view, subject);
  case MINIOPT_BLOCKS: return handlesOf(view, view.body(subject)->blocks());
  case MINIOPT_INSTRUCTIONS: return instructionsOf(view, subject);
  case MINIOPT_OPERANDS: return operandsOf(view, subject);
  case MINIOPT_USERS: return usersOf(view, subject);
  case MINIOPT_SUCCESSORS: return successorsOf(view, view.block(subject));
  case MINIOPT_PREDECESSORS: return handlesOf(view, view.block(subject)->predecessors());
  case MINIOPT_LABELS: return labelsOf(view, subject);
  case MINIOPT_PARTS: return partsOf(view, view.handles.type(subject));
  case MINIOPT_REVERSE_POSTORDER:
    return handlesOf(view, view.analyses(*view.body(subject)).dominators().reversePostorder());
  case MINIOPT_DOMINATOR_CHILDREN: return dominatorChildrenOf(view, subject);
  case MINIOPT_DOMINANCE_FRONTIER: return handlesOf(view, view.frontier(view.block(subject)));
  case MINIOPT_LOOPS: return loopHeadersOf(view, *view.body(subject));
  case MINIOPT_LOOP_BLOCKS: return handlesOf(view, loopWithHeader(view, subject).blocks());
  case MINIOPT_LOOP_EXITS: return handlesOf(view, loopWithHeader(view, subject).exitBlocks());
  case MINIOPT_LIVE_IN: return liveAround(view, view.block(subject), true);
  case MINIOPT_LIVE_OUT: return liveAround(view, view.block(subject), false);
  default: throw unknownQuestion(question, "miniopt_list");
  }
}

} // namespace

miniopt_handle miniopt_get(miniopt_session* session, miniopt_handle subject, int question) {
  return answer(session, [&] {
    View& view = session->view();
    switch (question) {
    case MINIOPT_TYPE: return view.handle(view.value(subject)->spelledType());
    case MINIOPT_CONTENT_TYPE: return view.handle(contentTypeOf(view.value(subject)));
    case MINIOPT_INNER_TYPE: return view.handle(innerTypeOf(view.handles.type(subject)));
    case MINIOPT_BARE_TYPE: return view.handle(view.handles.type(subject)->bare());
    default: return view.handle(relatedValue(view, subject, question));
    }
  });
}

size_t miniopt_list(miniopt_session* session, miniopt_handle subject, int question, miniopt_handle* items,
                    size_t capacity) {
  return answer(session, [&] {
    arrayArgument(items, capacity);
    const HandleList found = relatedHandles(session->view(), subject, question);
    std::copy_n(found.begin(), std::min(found.size(), capacity), items);
    return found.size();
  });
}

miniopt_value miniopt_operand(miniopt_session* session, miniopt_value value, uint64_t index) {
  return answerWithHandle(session, [&](View& view) {
    const Value* whole = view.value(value);
    const Value* part = nullptr;
    if (const auto* instruction = whole->as<Instruction>())
      part = index < instruction->operandCount() ? instruction->operand(index) : nullptr;
    else if (const CompoundKey* expression = keyOf(whole, ValueKind::Expression))
      part = index < expression->parts.size() ? expression->parts[index] : nullptr;
    else if (const auto* constant = whole->as<Constant>())
      part = constant->member(index);
    if (!part) throw misuse("{} has no operand {}", describe(whole), index);
    return part;
  });
}

miniopt_value miniopt_find(miniopt_session* session, const char* name) {
  return answerWithHandle(session,
                          [&](View& view) { return view.module.findGlobal(textArgument(name, "the name")); });
}
