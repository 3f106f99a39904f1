// The calls that add a pass, and those that it makes while it runs.
#include "api/call.h"
#include "api/host.h"

using namespace miniopt;
using namespace miniopt::api;

namespace {

void releaseNothing(void*) {}

/// The last one counts.
std::optional<std::string_view> findParameter(std::string_view parameters, std::string_view key) {
  std::optional<std::string_view> found;
  for (const std::string_view word : split(parameters, ';')) {
    const std::string_view name = word.substr(0, word.find('='));
    if (name == key) found = word.substr(std::min(word.size(), name.size() + 1));
  }
  return found;
}

} // namespace

bool miniopt_add_pass(miniopt_session* session, const char* name, const char* summary, const char* parameters,
                      unsigned traits, miniopt_pass run, void* data, void (*release)(void* data)) {
  AddedPass::Data owned(data, release ? release : releaseNothing);
  return attempt(session, [&] {
    Host& host = session->host();
    host.addPass(std::make_unique<AddedPass>(textArgument(name, "the name"),
                                             textArgument(summary, "the summary"),
                                             parameters ? parameters : "", traits, run, std::move(owned)));
  });
}

const char* miniopt_parameter(miniopt_session* session, const char* key) {
  return answer(session, [&] {
    const auto value = findParameter(session->pass().parameterText(), textArgument(key, "the key"));
    return value ? session->give(std::string(*value)) : nullptr;
  });
}

bool miniopt_allows(miniopt_session* session, const char* opcode) {
  return answer(session, [&] {
    const std::string_view name = textArgument(opcode, "the opcode");
    const OpcodeInfo* row = name.empty() ? nullptr : findOpcode(name);
    if (!row) throw misuse("there is no opcode '{}'", name);
    return session->pass().vocabulary.allows(row->opcode);
  });
}

bool miniopt_remark(miniopt_session* session, const char* kind, miniopt_value subject, const char* text) {
  return attempt(session, [&] {
    const PassContext& context = session->pass();
    const View& view = session->view();
    const std::string_view word = textArgument(kind, "the kind");
    const std::string_view message = textArgument(text, "the text");
    if (word == "done")
      context.done(view.value(subject), "{}", message);
    else if (word == "missed")
      context.missed(view.value(subject), "{}", message);
    else if (word == "warning")
      context.warn(message);
    else if (word == "listing")
      context.show(Remark::Kind::Listing, view.onlyFunction(),
                   fmt::format("{}{}", message, message.ends_with('\n') ? "" : "\n"));
    else
      throw misuse("a remark is 'done', 'missed', 'warning' or 'listing', not '{}'", word);
  });
}

bool miniopt_count(miniopt_session* session, const char* what, uint64_t amount) {
  return attempt(session, [&] {
    const PassContext& context = session->pass();
    context.count(session->view().context.saveText(textArgument(what, "the counter")), amount);
  });
}
