/* Builds a `main` that returns 6 * 7, optimizes it, and runs it. */
#include <miniopt/miniopt.h>
#include <stdio.h>

int main(void) {
  miniopt_session* session = miniopt_create();
  miniopt_type i32 = miniopt_simple_type(session, "i32");
  miniopt_type signature = miniopt_function_type(session, i32, NULL, 0, false);
  miniopt_value entry = miniopt_add_block(session, miniopt_add_function(session, "main", signature), "entry");
  miniopt_value factors[] = {miniopt_integer(session, i32, 6), miniopt_integer(session, i32, 7)};
  miniopt_value product = miniopt_build(session, entry, "mul nsw", 0, factors, 2);
  miniopt_build(session, entry, "ret", 0, &product, 1);
  miniopt_run_passes(session, "O2");
  miniopt_interpret(session, NULL, 0);

  /* After a failure the later calls do nothing, so one check is enough. */
  const char* error = miniopt_take_error(session);
  if (error) {
    fprintf(stderr, "%s\n", error);
  } else {
    printf("%s", miniopt_print(session, NULL));
    printf("status %s\n", miniopt_record(session, 0, "status", NULL));
  }
  miniopt_free(session);
  return error ? 1 : 0;
}
