find_package(GTest REQUIRED)
find_program(MINIOPT_LIT lit PATHS /usr/lib/llvm-22/bin NO_DEFAULT_PATH REQUIRED)
get_filename_component(llvm_tools ${MINIOPT_LIT} DIRECTORY)

# Two labels mark the tests that CI runs with only one of its builds, since their time goes to other programs:
# `programs` run under the sanitizers, and `tools`, which give the sanitizers nothing new to see, without.

add_link_options($<$<CXX_COMPILER_ID:GNU>:-fno-lto>)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_tests})
miniopt_compile_in_units(unit_tests)
target_link_libraries(unit_tests PRIVATE miniopt_report GTest::gtest_main)
target_compile_definitions(unit_tests PRIVATE LIT_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}/lit")
target_precompile_headers(unit_tests REUSE_FROM miniopt_transforms)
add_test(NAME unit COMMAND unit_tests)

add_executable(miniopt-faulty tools/faulty_passes.cpp)
target_link_libraries(miniopt-faulty PRIVATE miniopt_driver)
target_precompile_headers(miniopt-faulty REUSE_FROM miniopt_transforms)

if(NOT MINIOPT_SANITIZE)
  add_custom_target(tested_tarball ALL)
  add_dependencies(tested_tarball tarball)
endif()

add_executable(library_tests library/interface_test.cpp)
target_link_libraries(library_tests PRIVATE libminiopt GTest::gtest_main)
add_test(NAME library COMMAND library_tests)
add_executable(library_sessions library/sessions.cpp)
target_link_libraries(library_sessions PRIVATE libminiopt Threads::Threads)
foreach(check threads memory)
  add_test(NAME library-${check} COMMAND library_sessions ${check})
endforeach()
# Optimizing the tests themselves would only slow the build.
foreach(target library_tests library_sessions)
  target_compile_options(${target} PRIVATE -O0)
endforeach()

add_executable(prove_rules tools/prove_rules.cpp)
target_link_libraries(prove_rules PRIVATE miniopt_rules miniopt_prove)
foreach(file ${rule_files})
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME proofs-${name} COMMAND prove_rules --quick ${file})
  set_tests_properties(proofs-${name} PROPERTIES LABELS tools)
endforeach()

file(GLOB matcher_sources CONFIGURE_DEPENDS tools/matcher/*.cpp)
add_executable(check_matcher ${matcher_sources})
miniopt_compile_in_units(check_matcher)
target_link_libraries(check_matcher PRIVATE miniopt_rules miniopt_transforms)
target_precompile_headers(check_matcher REUSE_FROM miniopt_transforms)

add_executable(fuzz_parser EXCLUDE_FROM_ALL fuzz/fuzz_parser.cpp)
target_link_libraries(fuzz_parser PRIVATE miniopt_pipeline)
target_link_options(fuzz_parser PRIVATE -fsanitize=fuzzer)

function(add_program_test name)
  add_test(NAME ${name} COMMAND ${ARGN} --miniopt $<TARGET_FILE:miniopt> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS programs)
endfunction()

if(MINIOPT_SANITIZE)
  # The slowest, whose time goes to clang, the solver, or starting miniopt hundreds of times.
  set(lit_filter "--filter-out=cc/(lto|make)|errors/finer-rules|rules/matcher|prove/(never|broken|induction|dependent)")
endif()
function(add_lit_test name)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/lit/ OUTPUT_VARIABLE folders)
  add_test(NAME ${name} COMMAND /usr/bin/python3 ${MINIOPT_LIT} -sv --no-progress-bar ${lit_filter}
    --param bin=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} --param llvm_tools=${llvm_tools}
    --param scratch=${CMAKE_CURRENT_BINARY_DIR}/${name} --param sanitized=${MINIOPT_SANITIZE} ${folders})
endfunction()
set(lit_of_passes dialect explain faults guards link loops opt parser passes)
set(lit_of_scripts scripts)
file(GLOB lit_of_the_rest RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lit CONFIGURE_DEPENDS lit/*)
list(REMOVE_ITEM lit_of_the_rest ${lit_of_passes} ${lit_of_scripts} Inputs lit.cfg.py __pycache__)
add_lit_test(lit ${lit_of_the_rest})
add_lit_test(lit-passes ${lit_of_passes})
add_lit_test(lit-scripts ${lit_of_scripts})
set_tests_properties(lit-passes PROPERTIES LABELS programs)
set_tests_properties(lit-scripts PROPERTIES LABELS tools)

set(six_passes "-mem2reg -constfold -constprop -dce -simplifycfg -early-cse")
foreach(version 14 22)
  add_program_test(programs-${version}
    scripts/verify_mem2reg.sh --run --strict-mem2reg --passes lab --llvm-version ${version})
  add_program_test(duktape-${version} scripts/difftest test/real/duktape.c --llvm-version ${version}
    "--pipeline=-mem2reg -constprop" "--pipeline=${six_passes}")
endforeach()

set(targets "")
foreach(triple x86_64-linux-gnu i386-linux-gnu aarch64-linux-gnu armv7-linux-gnueabihf riscv64-linux-gnu
    powerpc64-linux-gnu arm64-apple-macosx12 x86_64-pc-windows-msvc i686-pc-windows-msvc)
  list(APPEND targets --target ${triple})
endforeach()
add_program_test(roundtrip-targets scripts/roundtrip test/constructs/constructs.c test/constructs/constructs.cpp
  ${targets} --cflags=-O0 "--cflags=-O2 -g" "--pipeline=${six_passes}" --convert)
add_program_test(roundtrip-duktape scripts/roundtrip test/real/duktape.c --clang 14 22 "--cflags=-O0 -g" --convert)
add_program_test(roundtrip-stb scripts/roundtrip test/real/stb_image.c --clang 16 22 "--cflags=-O2 -g")
add_program_test(roundtrip-json scripts/roundtrip test/real/json.cpp --clang 14 19 "--cflags=-O0 -g")

set(levels --pipeline=-O1 --pipeline=-Os --pipeline=-O2 "--pipeline=--whole-program -O3")
add_program_test(levels-22 scripts/difftest test/programs ${levels} --random-orders 2 --cflags=-g)
add_program_test(levels-14 scripts/difftest test/programs ${levels} --random-orders 2 --llvm-version 14)
add_program_test(levels-real scripts/difftest test/real --pipeline=-O3 --timeout 60)
add_program_test(csmith scripts/difftest --csmith 1..12 ${levels} --random-orders 1 --timeout 3)
add_program_test(csmith-debug scripts/difftest --csmith 17..28 --pipeline=-O2 --cflags=-g --timeout 3)
add_program_test(loop-nests scripts/difftest --loops 1..16 ${levels})
add_program_test(matrix-nests scripts/difftest --nests 1..8 --strict --pipeline=-O3)
set(with_promises --strict --clang-level 2 --llc-level 2)
add_program_test(generated scripts/difftest test/hazards ${with_promises} --pipeline=-O2 "--pipeline=--whole-program -O3"
  --volatiles 1..4 --threads 1..4 --aggregates 1..4 --aliasing 1..4)
add_program_test(generated-from-O0 scripts/difftest --strict --pipeline=-O1 --random-orders 1
  --volatiles 5..6 --threads 5..6 --aggregates 5..6 --aliasing 5..6)
add_program_test(other-targets scripts/difftest test/hazards test/programs/quicksort.sy ${with_promises} --pipeline=-O3
  --target i386 --target aarch64 --target riscv64 --target ppc64
  --volatiles 2 --threads 3 --aggregates 5 --aliasing 3 --loops 1 --csmith 1)
add_program_test(interpreted scripts/difftest test/programs --loops 1..8 --interpret --pipeline=-O0 --pipeline=-O3)
add_program_test(proved-steps scripts/prove-folder test/lit/passes --pipeline=-O2 --timeout 0.1)
# For the results; the times are not judged.
add_program_test(kernels scripts/bench results test/kernels --clang-level 2 --runs 1
  "--only=^(rust/(zip|hash|map|enum)|cpp/(ordered|ranges)|c/(pow|fmax|omp))")
# For the results and the depth of the stack; the times are not judged.
add_program_test(large-modules scripts/bench scale --shrink 20 --runs 1)
# This shows how g++'s build itself does on large inputs, so it runs with both.
set_tests_properties(levels-real PROPERTIES LABELS "")
# These take too long under the sanitizers.
set_tests_properties(large-modules proved-steps roundtrip-targets PROPERTIES LABELS tools)

# These also use what scripts/build-web makes.
file(GLOB web_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/test/*.test.js)
set(web_build ${PROJECT_SOURCE_DIR}/build-web)
foreach(file ${web_tests})
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME web-${name} COMMAND node ${file})
  set_tests_properties(web-${name} PROPERTIES LABELS tools ENVIRONMENT
    "MINIOPT=$<TARGET_FILE:miniopt>;MINIOPT_WEB=${web_build};MINIOPT_PLAYGROUND=${web_build}/playground")
endforeach()

add_test(NAME mutate COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/mutation/test_mutate.py)

add_test(NAME released COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/released/test_released.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(released PROPERTIES LABELS tools)

add_test(NAME grader COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/grader/test_grader.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_program_test(graded-class scripts/grade-class --submissions 16 --tests 5 --brief-faults)
set_tests_properties(grader graded-class PROPERTIES LABELS tools)

foreach(page tutorial frontends course-passes debugging new-pass library python teaching)
  add_test(NAME docs-${page} COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/docs/run_console_blocks.py
    ${PROJECT_SOURCE_DIR}/docs/${page}.md ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
add_test(NAME docs-readme COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/docs/run_console_blocks.py
  ${PROJECT_SOURCE_DIR}/README.md ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(docs-new-pass docs-library docs-python docs-teaching mutate PROPERTIES LABELS tools)
