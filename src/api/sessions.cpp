// The calls on sessions and on whole modules.
#include "api/call.h"
#include "api/host.h"
#include "support/output_file.h"

using namespace miniopt;
using namespace miniopt::api;

const char* miniopt_version() { return MINIOPT_VERSION; }

miniopt_session* miniopt_create() {
  try {
    auto session = std::make_unique<miniopt_session>();
    session->owned = new Host;
    return session.release();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void miniopt_free(miniopt_session* session) {
  if (!session) return;
  if (session->passRun) return miniopt_fail(session, "a pass cannot free the session that it is given");
  // It stays busy, which also keeps out what the passes do as they are released.
  if (session->isBusy.exchange(true)) {
    session->hasRefused = true;
    return;
  }
  delete session->owned;
  delete session;
}

bool miniopt_set_option(miniopt_session* session, const char* name, const char* value) {
  return attempt(session, [&] {
    session->host().settings.set(textArgument(name, "the option"), textArgument(value, "the option's value"));
  });
}

bool miniopt_add_text(miniopt_session* session, const char* name, const char* text, size_t size) {
  return attempt(session, [&] {
    if (size > Source::MaxBytes) throw misuse("the text is larger than the limit of 1 GiB");
    session->host().addInput(Source(std::string(textArgument(name, "the name")), bytesArgument(text, size)));
  });
}

bool miniopt_add_file(miniopt_session* session, const char* path) {
  return attempt(session, [&] {
    Host& host = session->host();
    host.addInput(Source::read(std::string(textArgument(path, "the path"))));
  });
}

bool miniopt_load(miniopt_session* session) {
  return attempt(session, [&] { session->host().load(); });
}

bool miniopt_verify(miniopt_session* session) {
  return attempt(session, [&] {
    session->host().records.clear();
    session->host().verify();
  });
}

bool miniopt_run_passes(miniopt_session* session, const char* pipeline) {
  return attempt(session, [&] { session->host().runPasses(textArgument(pipeline, "the pipeline")); });
}

const char* miniopt_print(miniopt_session* session, size_t* size) {
  return answer(session, [&] {
    std::string text;
    session->host().finished().print([&](std::string_view part) { text += part; });
    return session->give(std::move(text), size);
  });
}

bool miniopt_write(miniopt_session* session, const char* path) {
  return attempt(session, [&] {
    const Session& finished = session->host().finished();
    OutputFile output(std::string(textArgument(path, "the path")));
    finished.print([&](std::string_view part) { output.write(part); });
    output.commit();
  });
}

size_t miniopt_record_count(miniopt_session* session) {
  return answer(session, [&] { return session->host().records.size(); });
}

const char* miniopt_record(miniopt_session* session, size_t index, const char* field, size_t* size) {
  return answer(session, [&] {
    const std::vector<Record>& records = session->host().records;
    if (index >= records.size())
      throw misuse("there is no record {}, among {}", index, countOf(records.size(), "record"));
    const auto found = records[index].find(textArgument(field, "the field"));
    return found != records[index].end() ? session->give(found->second, size) : nullptr;
  });
}
