# Each examples/<name>.cpp is the program example-<name>. It is also a test: it
# must exit with status 0 when run without arguments.
add_custom_target(examples DEPENDS dagmatch-opt)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# These are written for the ops of MLIR 22.
if(LLVM_VERSION_MAJOR GREATER_EQUAL 22)
  list(APPEND sources lowerings/to_llvm.cpp lowerings/tosa_to_linalg.cpp)
endif()
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  dagmatch_add_program(example-${name} ${source})
  add_dependencies(examples example-${name})
  add_test(NAME example-${name} COMMAND example-${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(example-${name} PROPERTIES LABELS examples)
endforeach()

add_subdirectory(plugin)

if(DAGMATCH_STABLEHLO_BUILD_DIR)
  dagmatch_add_program(example-stablehlo stablehlo/match_by_class.cpp)
  target_link_libraries(example-stablehlo PRIVATE dagmatch-stablehlo)
  add_dependencies(examples example-stablehlo)
  add_test(NAME example-stablehlo COMMAND example-stablehlo)
  set_tests_properties(example-stablehlo PROPERTIES LABELS examples)
endif()
