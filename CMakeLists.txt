cmake_minimum_required(VERSION 3.25)
project(miniopt VERSION 1.0.0 LANGUAGES CXX)

option(MINIOPT_TESTS "Build the tests, which need GoogleTest and LLVM's tools" OFF)
option(MINIOPT_WERROR "Treat warnings as errors" OFF)
option(MINIOPT_LTO "Optimize fully, and across files; turn it off for quicker builds" ON)
option(MINIOPT_UNITS "Compile files in groups, for a build that is made only once" OFF)
set(MINIOPT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
if(MINIOPT_LTO)
  set(CMAKE_CXX_FLAGS_RELEASE "-O3 -DNDEBUG")
else()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
endif()
set(CMAKE_CXX_FLAGS_CHECKED "-O1 -g1") # For the sanitizers.
set(CMAKE_CXX_FLAGS_QUICK "-O1 -DNDEBUG") # For CI: g++ takes a third less time than at -O2.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

if(EMSCRIPTEN)
  include(cmake/WebAssembly.cmake)
else()
  # Each source is compiled once, for the programs and for libminiopt.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_COMPILE_OPTIONS_PIE -fPIC) # Programs share the libraries' precompiled headers.
endif()
# Hidden symbols keep GCC's code as quick as a program's own; what is exported is decided by src/api/exports.map.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-fvisibility=hidden;-fvisibility-inlines-hidden>")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

# The folder must round each float operation by itself, as the IR does.
add_compile_options(-Wall -Wextra -ffp-contract=off)
# GCC merges the code of small vectors of different sizes, and then warns about the result.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds>)
# GCC 12 also warns wrongly about what it has inlined from strings and small vectors.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow;-Wno-restrict;-Wno-maybe-uninitialized>")
# Clang warns about a deprecated call inside libstdc++ 12's own stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
if(MINIOPT_WERROR)
  add_compile_options(-Werror)
endif()
if(MINIOPT_SANITIZE)
  add_compile_options(-fsanitize=${MINIOPT_SANITIZE} -fno-sanitize-recover=all)
  if(MINIOPT_SANITIZE MATCHES address)
    # These look at every access, and slow the build. The address sanitizer finds what does harm among them.
    add_compile_options(-fno-sanitize=null,alignment,object-size,vptr)
  endif()
  add_compile_definitions(MINIOPT_SANITIZED)
  add_link_options(-fsanitize=${MINIOPT_SANITIZE})
endif()

if(MINIOPT_LTO)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
  # With its usual budget, GCC stops inlining across files before it gets to the IR's smallest accessors.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=80>)
  # GCC 12 warns wrongly about what it has inlined from strings.
  add_link_options($<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow>)
  if(MINIOPT_TESTS)
    # Machine code goes into the objects too, so that only miniopt itself pays for optimizing at link time.
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-ffat-lto-objects>)
  endif()
endif()

# Takes that machine code as it is.
function(miniopt_link_quickly_for_tests target)
  if(MINIOPT_TESTS AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
    target_link_options(${target} PRIVATE -fno-lto)
  endif()
endfunction()

# For code that the tests spend little time in. It still shares the precompiled headers, which were made with -O1.
function(miniopt_check_unoptimized target)
  set(is_checked "$<AND:$<CONFIG:Checked>,$<CXX_COMPILER_ID:Clang>>")
  target_compile_options(${target} PRIVATE "$<${is_checked}:SHELL:-O0 -Xclang -fno-validate-pch>")
endfunction()

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)
include(cmake/Units.cmake)

# Each folder of src/ may include only those before it.
miniopt_layers(support ir parser printer analysis dialect link transforms pipeline session interp prove report api)
target_link_libraries(miniopt_support PUBLIC miniopt_dependencies)

# These wait for Z3, a reader or a caller. Optimizing them fully would only slow the build, and use up that budget.
set_target_properties(miniopt_prove miniopt_report miniopt_api PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
foreach(library miniopt_prove miniopt_report miniopt_api)
  target_compile_options(${library} PRIVATE $<$<CONFIG:Release>:-O1>)
  miniopt_check_unoptimized(${library})
endforeach()

target_include_directories(miniopt_api PUBLIC include)
set_property(SOURCE src/api/sessions.cpp PROPERTY COMPILE_DEFINITIONS MINIOPT_VERSION="${PROJECT_VERSION}")

if(NOT EMSCRIPTEN)
  include(cmake/Library.cmake)
endif()
add_subdirectory(tools)

file(GLOB rule_files CONFIGURE_DEPENDS src/transforms/peephole/*.rules)
add_custom_command(OUTPUT compiled_rules.cpp COMMAND compile_rules compiled_rules.cpp ${rule_files}
  DEPENDS compile_rules ${rule_files})
target_sources(miniopt_transforms PRIVATE compiled_rules.cpp)

include(cmake/Embed.cmake)
miniopt_embed_report_page(miniopt_report)

if(EMSCRIPTEN)
  add_subdirectory(web)
else()
  add_subdirectory(packaging)
endif()

if(MINIOPT_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
