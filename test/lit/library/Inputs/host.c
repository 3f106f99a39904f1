/* Usage: host FILE PIPELINE PLUGIN... */
#include <miniopt/miniopt.h>
#include <stdio.h>

int main(int argc, char** argv) {
  miniopt_session* session = miniopt_create();
  for (int index = 3; index < argc; ++index) miniopt_load_plugin(session, argv[index]);
  miniopt_add_file(session, argv[1]);
  miniopt_load(session);
  miniopt_run_passes(session, argv[2]);
  if (miniopt_write(session, "-")) return 0;
  fprintf(stderr, "%s\n", miniopt_take_error(session));
  return 1;
}
