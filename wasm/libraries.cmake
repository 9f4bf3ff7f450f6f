# The libraries that Assay is built on, for WebAssembly.

# Every object is compiled for threads, and linked both with and without them.
add_compile_options(-msimd128 -fwasm-exceptions -pthread)
add_link_options(-msimd128 -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
                 -sSTACK_SIZE=1MB -Wno-version-check -Wno-pthreads-mem-growth)

# A browser checks for interrupts at every turn of a loop, and sets up each vector shift anew there,
# so loops pay for being unrolled far more than they do natively.
add_compile_options("SHELL:-mllvm -force-vector-interleave=4")

set(more_headers hwy)
set(more_targets hwy::hwy)
set(EMSCRIPTEN_WITHOUT_PTHREAD ON) # which only keeps oneTBB from choosing how we link
include(${PROJECT_SOURCE_DIR}/.cmake/source_libraries.cmake)
target_compile_definitions(hwy::hwy INTERFACE HWY_HEADER_ONLY HWY_COMPILE_ONLY_STATIC)
