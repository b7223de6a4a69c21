cmake_minimum_required(VERSION 3.21)

# LLVM's CMake package runs checks that need the C language.
project(dagmatch VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "Compile-time DAG matching and rewriting for MLIR")

option(DAGMATCH_BUILD_EXAMPLES "Build the tools and the examples" ${PROJECT_IS_TOP_LEVEL})
option(DAGMATCH_BUILD_TESTS "Build the tests, and the examples they run" ${PROJECT_IS_TOP_LEVEL})
option(DAGMATCH_INSTALL "Add the install and package rules" ${PROJECT_IS_TOP_LEVEL})
option(DAGMATCH_INSTALL_TOOL "Build and install dagmatch-opt and dagmatch-import" OFF)
option(DAGMATCH_BUILD_BENCHMARKS "Build the benchmarks" OFF)
set(DAGMATCH_STABLEHLO_BUILD_DIR "" CACHE PATH "A build of StableHLO, for dagmatch-opt to register")
option(DAGMATCH_BUILD_FUZZERS "Build the fuzzers, with clang" OFF)

include(cmake/Dependencies.cmake)

add_library(dagmatch INTERFACE)
add_library(dagmatch::dagmatch ALIAS dagmatch)
target_compile_features(dagmatch INTERFACE cxx_std_20)
target_include_directories(dagmatch INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
dagmatch_find_dependencies()
if(DAGMATCH_PROBLEM)
  # The leading space keeps CMake from wrapping the line.
  message(FATAL_ERROR " ${DAGMATCH_PROBLEM}")
endif()
target_link_libraries(dagmatch INTERFACE dagmatch::dependencies)

if(DAGMATCH_INSTALL)
  include(cmake/Install.cmake)
endif()

if(DAGMATCH_BUILD_EXAMPLES OR DAGMATCH_BUILD_TESTS OR DAGMATCH_BUILD_BENCHMARKS OR DAGMATCH_INSTALL_TOOL)
  include(cmake/Development.cmake)
  add_subdirectory(tools/dagmatch-opt)
  add_subdirectory(tools/dagmatch-import)
endif()
if(DAGMATCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(DAGMATCH_BUILD_EXAMPLES OR DAGMATCH_BUILD_TESTS)
  add_subdirectory(examples)
endif()
if(DAGMATCH_BUILD_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
if(DAGMATCH_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
