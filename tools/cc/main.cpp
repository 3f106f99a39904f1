// miniopt-cc and miniopt-c++: clang, with miniopt in the place of LLVM's optimizer.
//
// clang's driver is asked which jobs it would run, so each flag means what it means to clang. Those jobs are
// then run here, with two changes: one that compiles is split around miniopt (compile.cpp), and a link
// of objects made with -flto first has their IR optimized (lto_link.cpp).
#include "archiver.h"
#include "compile.h"
#include "files.h"
#include "lto_link.h"
#include "request.h"

#include <algorithm>
#include <iostream>

namespace miniopt::cc {
namespace {

bool isLink(const Words& job) {
  const bool isOfClang = job.size() > 1 && job[1].starts_with("-cc1");
  const bool isAssembler = job[0].ends_with("/as") || job[0].ends_with("-as");
  return !isOfClang && !isAssembler && !valueOf(job, "-o").empty();
}

void link(Clang& clang, const Request& request, const Words& job) {
  try {
    if (const std::optional<LinkJob> withLto = LinkJob::withLtoInputs(job))
      linkWithLto(clang, *withLto, request.argumentsWithoutLto);
    else
      clang.runJob(job);
  } catch (const Failed& failure) {
    printError("the link failed with status " + std::to_string(failure.status) + "; -v shows its command");
    throw;
  }
}

/// Returns its exit status.
int runJob(Clang& clang, const Request& request, const Words& job) {
  try {
    if (const std::optional<CompilerJob> compilation = CompilerJob::of(job))
      compile(clang, *compilation, request.wantsLto && !request.wantsFatObjects);
    else if (isLink(job))
      link(clang, request, job);
    else
      clang.runJob(job);
    return EXIT_SUCCESS;
  } catch (const Failed& failure) {
    return failure.status;
  } catch (const std::exception& error) {
    printError(error.what());
    return EXIT_FAILURE;
  }
}

/// As the driver does: after a failure, the jobs that do not depend on it still run.
int runJobs(Clang& clang, const Request& request, const std::vector<Words>& jobs) {
  int firstFailure = EXIT_SUCCESS;
  Words missing;
  for (const Words& job : jobs) {
    const std::string output = valueOf(job, "-o");
    const bool lacksInput =
        std::ranges::any_of(missing, [&](const std::string& file) { return has(job, {file}); });
    const int status = lacksInput ? firstFailure : runJob(clang, request, job);
    if (status == EXIT_SUCCESS) continue;
    if (firstFailure == EXIT_SUCCESS) firstFailure = status;
    if (!lacksInput) removeOutput(output);
    if (!output.empty() && output != "-") missing.push_back(output);
  }
  return firstFailure;
}

/// With -flto, objects that are not ours may be LLVM's bitcode, which only clang's own link takes.
bool linksForeignLto(const Request& request, const Plan& plan) {
  const bool onlyLinks = plan.jobs.size() == 1 && isLink(plan.jobs[0]);
  return request.wantsLto && onlyLinks && !LinkJob::withLtoInputs(plan.jobs[0]);
}

/// The driver itself writes the file of -MJ, but not under -###. Up to clang 14 it must also run a job.
void writeCompilationDatabase(Clang& clang, const Request& request) {
  for (const char* flag : {"-fdriver-only", "-fsyntax-only"})
    if (clang.runDriverQuietly(Words{flag} + request.arguments)) return;
}

int serve(const Request& request) {
  Workspace workspace;
  Clang clang(workspace, request.isVerbose);
  const Plan plan = request.isDryRun ? Plan() : clang.plan(request.argumentsWithoutLto);
  if (plan.hasErrors || plan.jobs.empty() || linksForeignLto(request, plan)) {
    clang.runDriver(plan.hasErrors ? request.argumentsWithoutLto : request.arguments);
    return EXIT_SUCCESS;
  }
  std::cerr << (request.isVerbose ? plan.verboseMessages : plan.messages);
  if (request.wantsCompilationDatabase) writeCompilationDatabase(clang, request);
  return runJobs(clang, request, plan.jobs);
}

} // namespace
} // namespace miniopt::cc

int main(int count, char** arguments) {
  using namespace miniopt::cc;
  try {
    becomeArchiverIfNamedSo(arguments);
    return serve(readRequest(arguments[0], Words(arguments + 1, arguments + count)));
  } catch (const Failed& failure) {
    return failure.status;
  } catch (const std::exception& error) {
    printError(error.what());
    return EXIT_FAILURE;
  }
}
