# Writes miniopt.1. Its options and passes come from `miniopt --help`, so they cannot fall behind.
execute_process(COMMAND ${MINIOPT} --help OUTPUT_VARIABLE HELP COMMAND_ERROR_IS_FATAL ANY)
string(FIND "${HELP}" "\n\n" introduction)
string(SUBSTRING "${HELP}" ${introduction} -1 HELP)
string(REPLACE "\\" "\\e" HELP "${HELP}")
string(REPLACE "-" "\\-" HELP "${HELP}")
string(REGEX REPLACE "\n   +" "  " HELP "${HELP}") # A description that began on a line of its own.
string(REGEX REPLACE "\n  (([^ \n]| [^ \n])+)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" HELP "${HELP}")
string(REGEX REPLACE "\n\n([^\n]+):\n" "\n.SS \\1\n" HELP "${HELP}")
string(REGEX REPLACE "\n\n+" "\n.PP\n" HELP "${HELP}")
string(STRIP "${HELP}" HELP)
configure_file(${CMAKE_CURRENT_LIST_DIR}/miniopt.1.in miniopt.1 @ONLY)
