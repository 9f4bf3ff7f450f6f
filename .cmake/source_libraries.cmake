# For a target that has no packages of Assay's libraries: oneTBB and fmt are compiled from source, and
# the others need only their headers. `more_headers` and `more_targets` may name further ones.
set(ASSAY_HEADERS "" CACHE PATH "A folder with the headers of the native build's libraries")

# Only these are linked to, since the native system's headers may lie beside them.
set(headers ${PROJECT_BINARY_DIR}/libraries)
file(MAKE_DIRECTORY ${headers})
foreach(name IN LISTS more_headers ITEMS fmt fast_float nlohmann doctest xxhash.h)
  if(NOT EXISTS ${ASSAY_HEADERS}/${name})
    message(FATAL_ERROR "ASSAY_HEADERS (${ASSAY_HEADERS}) has no ${name}. ./run sets it.")
  endif()
  file(CREATE_LINK ${ASSAY_HEADERS}/${name} ${headers}/${name} SYMBOLIC)
endforeach()
foreach(target IN LISTS more_targets ITEMS FastFloat::fast_float nlohmann_json::nlohmann_json doctest::doctest)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${headers})
endforeach()
set(XXHASH_INCLUDE_DIR ${headers})

# Compiling fmt's own functions once spares every other source.
add_library(fmt STATIC ${CMAKE_CURRENT_LIST_DIR}/fmt.cpp)
add_library(fmt::fmt ALIAS fmt)
target_include_directories(fmt SYSTEM PUBLIC ${headers})
target_compile_definitions(fmt PUBLIC FMT_USE_LOCALE=0)

include(FetchContent)
FetchContent_Declare(tbb GIT_REPOSITORY https://github.com/uxlfoundation/oneTBB.git
                         GIT_TAG v2022.1.0 GIT_SHALLOW ON SYSTEM)
foreach(option BUILD_SHARED_LIBS TBB_TEST TBB_STRICT TBB_INSTALL TBBMALLOC_BUILD)
  set(${option} OFF CACHE BOOL "")
endforeach()
set(TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH ON CACHE BOOL "")
FetchContent_MakeAvailable(tbb)
set_target_properties(tbb PROPERTIES UNITY_BUILD ${ASSAY_UNITY} UNITY_BUILD_BATCH_SIZE 12)
set(loners parallel_pipeline.cpp itt_notify.cpp)
list(TRANSFORM loners PREPEND ${tbb_SOURCE_DIR}/src/tbb/)
set_source_files_properties(${loners} TARGET_DIRECTORY tbb PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
