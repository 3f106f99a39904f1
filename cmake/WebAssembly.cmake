# The flags for Emscripten. scripts/build-web makes such a build.
set(MINIOPT_LTO OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
add_compile_options(-fwasm-exceptions)
# A higher level calls Binaryen's optimizer, and conda-forge's is older than Emscripten expects.
add_link_options(-fwasm-exceptions -O1 -g0 -Wno-version-check)
# The same stack as on Linux, and all the memory that 32 bits reach.
add_link_options(-sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB)
