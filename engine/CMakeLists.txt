# The sources that call Arrow are a library of their own, so that a program can put off loading it.
file(GLOB arrow_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} io/parquet/*.cpp)
list(REMOVE_ITEM arrow_sources io/parquet/absent.cpp io/parquet/unify.cpp)
assay_layer(engine EXCEPT ${arrow_sources})
assay_precompile(assay_engine)
assay_index(assay_engine add_engine_families)
target_link_libraries(assay_engine PUBLIC assay::kernels
                      PRIVATE TBB::tbb $<BUILD_INTERFACE:FastFloat::fast_float> nlohmann_json::nlohmann_json)
if(EMSCRIPTEN)
  # These have no row loops, and a visitor must download them.
  foreach(folder api plan sql storage)
    set_source_files_properties(
      ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/assay_engine.dir/Unity/unity_engine_${folder}_cxx.cxx
      PROPERTIES COMPILE_OPTIONS "${assay_light_optimisation}" SKIP_PRECOMPILE_HEADERS ON)
  endforeach()
else()
  target_link_libraries(assay_engine PRIVATE ZLIB::ZLIB Iconv::Iconv ${CMAKE_DL_LIBS})
endif()
if(Parquet_FOUND)
  list(TRANSFORM arrow_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  add_library(assay_parquet STATIC ${arrow_sources})
  assay_compile_options(assay_parquet)
  assay_unite(assay_parquet ${arrow_sources})
  target_link_libraries(assay_parquet PRIVATE assay_engine Arrow::arrow_shared Parquet::parquet_shared)
  target_link_libraries(assay_engine PRIVATE assay_parquet)
  target_compile_definitions(assay_engine PUBLIC ASSAY_WITH_PARQUET)
endif()
if(re2_FOUND)
  # Only one source sees RE2's headers, which bring in much of Abseil.
  target_link_libraries(assay_engine PRIVATE $<LINK_ONLY:re2::re2>)
  set_source_files_properties(expr/functions/regexp.cpp PROPERTIES
    COMPILE_DEFINITIONS ASSAY_WITH_RE2
    INCLUDE_DIRECTORIES $<TARGET_PROPERTY:re2::re2,INTERFACE_INCLUDE_DIRECTORIES>)
endif()
