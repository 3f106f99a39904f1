#include "prove/symbolic/witness.h"

namespace miniopt::prove {
namespace {

constexpr uint64_t LargestObject = 4096;
constexpr uint64_t PageSize = 4096;
// Each pair of them is asked to lie apart.
constexpr size_t MostObjectsApart = 10;
// A counterexample that needs more would help nobody.
constexpr size_t MostReads = 4000;

std::span<const UnknownRead> readsOf(Comparison& comparison) {
  const std::span all(comparison.setting().histories.unknownReads());
  return all.first(std::min(all.size(), MostReads));
}

} // namespace

void Witness::want(Term term) {
  if (term.exists() && !term->isConstant() && isWanted_.insert(term).second) wanted_.push_back(term);
}

void Witness::wantObject(Term number) {
  if (number->isZero() || std::ranges::count(numbers_, number) != 0) return;
  const Term base = objects_.baseOf(number);
  const Term size = objects_.sizeOf(number);
  for (const Term term : {number, base, size, objects_.isReadOnly(number)}) want(term);
  if (!number->isConstant() && (number->marks & mark::OfOriginal) == 0) {
    const Term isModules =
        unsignedLess(number, like(number, objects_.globalCount() + 1)) || isNegative(number);
    isOrdinary_ = isOrdinary_ && !objects_.isReadOnly(number);
    const bool canBeLarge = size->width > std::bit_width(LargestObject);
    if (canBeLarge) fits_ = fits_ && (isModules || !unsignedLess(like(size, LargestObject), size));
    for (const Term other : std::span(numbers_).first(std::min(numbers_.size(), MostObjectsApart)))
      if ((other->marks & mark::OfOriginal) == 0) fits_ = fits_ && objects_.areApart(number, other);
  }
  numbers_.push_back(number);
}

void Witness::wantInput(const Scalar& value, bool isPointer, Term isUsed) {
  want(value.bits);
  want(value.isPoison);
  const bool isInput = ((value.bits->marks | value.isPoison->marks | isUsed->marks) & mark::OfOriginal) == 0;
  if (isInput) isOrdinary_ = isOrdinary_ && !value.isPoison;
  if (!isPointer) return;
  wantObject(value.object);
  const Term offset = value.bits - objects_.baseOf(value.object);
  if (isInput) isOrdinary_ = isOrdinary_ && !unsignedLess(objects_.sizeOf(value.object), offset);
}

Row Witness::settled(const Row& value) {
  Row result;
  for (const Scalar& scalar : value) result.push_back(comparison_.valuesOf(Side::Original).settle(scalar));
  return result;
}

Witness::Witness(Comparison& comparison)
    : comparison_(comparison), objects_(comparison.setting().objects),
      fits_(comparison.setting().terms.truth(true)), isOrdinary_(fits_) {
  const Term always = fits_;
  const auto wantRow = [&](const Row& value, const Type* type, Term isUsed) {
    const SmallVector<Member, 1> members = scalarsOf(type);
    const Row single = settled(value);
    for (size_t index = 0; index < members.size(); ++index)
      wantInput(single[index], members[index].type->isPointer(), isUsed);
  };
  for (const Object& object : objects_.all())
    if (!object.isLocal()) wantObject(objects_.numberOf(object));
  for (const Argument* parameter : comparison.setting().frameOf(Side::Original).function().arguments())
    wantRow(comparison.traceOf(Side::Original).arguments[parameter->index()], parameter->type(), always);
  for (const Side side : {Side::Original, Side::Changed}) {
    for (const Response& response : comparison.traceOf(side).responses) {
      for (const Term term : {response.reach, response.hangs, response.unwinds, response.number}) want(term);
      wantRow(response.result, response.type, response.reach);
      if ((response.reach->marks & mark::OfOriginal) == 0)
        isOrdinary_ = isOrdinary_ && !response.hangs && !response.unwinds;
    }
  }
  const bool readsPointers =
      std::ranges::any_of(readsOf(comparison), [](const UnknownRead& read) { return read.type.isPointer; });
  for (const UnknownRead& read : readsOf(comparison)) {
    // A scenario has pointers only where they are read as such.
    if (!readsPointers && (read.value.object->marks & mark::OfOriginal) == 0)
      fits_ = fits_ && equal(read.value.object, 0);
    want(read.address);
    want(read.contents->term);
    wantInput(read.value, read.type.isPointer, always);
  }
}

/// Nothing for no object, and for a local.
std::optional<size_t> Witness::objectFor(Term number) {
  const auto value = static_cast<uint64_t>((*model_)[number]);
  const Object* known = objects_.find(value);
  if (value == 0 || (known && known->isLocal())) return std::nullopt;
  const auto [entry, isNew] = indexByNumber_.try_emplace(value, scenario_.objects.size());
  if (isNew && known)
    scenario_.objects.push_back({.kind = ScenarioObject::Kind::Global, .name = known->name});
  if (isNew && !known) {
    const auto size =
        static_cast<uint64_t>(std::min<UInt128>((*model_)[objects_.sizeOf(number)], LargestObject));
    const auto base = static_cast<uint64_t>((*model_)[objects_.baseOf(number)]);
    scenario_.objects.push_back({.size = size,
                                 .misalignment = base % PageSize,
                                 .isReadOnly = model_->holds(objects_.isReadOnly(number))});
  }
  return entry->second;
}

Datum Witness::datumFor(const Scalar& value, bool isPointer) {
  if (model_->holds(value.isPoison)) return {.state = Datum::State::Poison};
  Datum datum{.bits = (*model_)[value.bits]};
  // A function is known by its address alone.
  for (const Object& object : objects_.all()) {
    if (!isPointer || object.isLocal() || !object.globalOf(Side::Original)->is<Function>()) continue;
    const Term number = objects_.numberOf(object);
    if ((*model_)[objects_.baseOf(number)] == datum.bits) return {.object = objectFor(number)};
  }
  if (isPointer) datum.object = objectFor(value.object);
  if (datum.object) {
    const UInt128 offset = datum.bits - (*model_)[objects_.baseOf(value.object)];
    datum.bits = Integer(value.bits->width, static_cast<Int128>(offset)).asSigned();
  }
  return datum;
}

std::vector<Datum> Witness::dataFor(const Row& value, const Type* type) {
  const SmallVector<Member, 1> members = scalarsOf(type);
  const Row single = settled(value);
  std::vector<Datum> data;
  for (size_t index = 0; index < members.size(); ++index)
    data.push_back(datumFor(single[index], members[index].type->isPointer()));
  return data;
}

/// The new version's calls get replies of their own only where it goes on further, or calls what writes
/// nothing.
void Witness::addReplies(const Trace& trace, Side side) {
  HashSet<Term> answered;
  for (const Response& response : comparison_.traceOf(Side::Original).responses)
    if (side == Side::Changed && model_->holds(response.reach) && !response.result.empty())
      answered.insert(response.result[0].bits);
  for (const Response& response : trace.responses) {
    if (!model_->holds(response.reach)) continue;
    std::vector<Reply>& replies = scenario_.replies[response.source];
    if (response.number.exists()) {
      const auto event = static_cast<uint64_t>((*model_)[response.number]);
      if (!replyByEvent_.try_emplace(event, response.source, replies.size()).second) continue;
    } else if (!response.result.empty() && !answered.insert(response.result[0].bits).second) {
      continue;
    }
    Reply reply{.result = dataFor(response.result, response.type)};
    if (model_->holds(response.unwinds)) reply.ending = Reply::Ending::Unwinds;
    if (model_->holds(response.hangs)) reply.ending = Reply::Ending::NeverReturns;
    replies.push_back(std::move(reply));
  }
}

void Witness::addRead(const UnknownRead& read) {
  std::vector<Piece>* pieces = &scenario_.memory;
  if (!read.contents->isInitial) {
    const auto reply = replyByEvent_.find(static_cast<uint64_t>((*model_)[read.contents->term]));
    if (reply == replyByEvent_.end()) return;
    pieces = &scenario_.replies[reply->second.first][reply->second.second].writes;
  }
  for (const Term number : numbers_) {
    const Object* known = objects_.find(static_cast<uint64_t>((*model_)[number]));
    const size_t region = known ? objects_.indexOf(*known) + 1 : 0;
    const auto offset = static_cast<uint64_t>((*model_)[read.address] - (*model_)[objects_.baseOf(number)]);
    const UInt128 size = (*model_)[objects_.sizeOf(number)];
    if (region != read.contents->region || UInt128{offset} + read.type.bytes() > size) continue;
    if (const std::optional<size_t> object = objectFor(number))
      pieces->push_back({*object, offset, read.type.bytes(), datumFor(read.value, read.type.isPointer)});
  }
}

Scenario Witness::scenarioFor(const smt::Model& model) {
  model_ = &model;
  scenario_ = {};
  indexByNumber_.clear();
  replyByEvent_.clear();
  for (const Argument* parameter : comparison_.setting().frameOf(Side::Original).function().arguments())
    scenario_.arguments.push_back(
        dataFor(comparison_.traceOf(Side::Original).arguments[parameter->index()], parameter->type()));
  for (const Side side : {Side::Original, Side::Changed}) addReplies(comparison_.traceOf(side), side);
  // A pointer is also read byte by byte, and must cover those.
  for (const bool isPointer : {false, true})
    for (const UnknownRead& read : readsOf(comparison_))
      if (read.type.isPointer == isPointer) addRead(read);
  return scenario_;
}

} // namespace miniopt::prove
