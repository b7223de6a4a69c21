set(DAGMATCH_SOUNDNESS_SKELETONS 50 CACHE STRING "How many rules to generate for the test of the prover")
set(DAGMATCH_SOUNDNESS_NUMBERS 4 CACHE STRING "With how many numbers and types to try each")

math(EXPR last "(${DAGMATCH_SOUNDNESS_SKELETONS} - 1) / 50")
math(EXPR units "${last} + 1")
foreach(unit RANGE ${last})
  list(APPEND generated ${CMAKE_CURRENT_BINARY_DIR}/rules${unit}.cpp)
endforeach()

# When configuring, so that editors and linters find the files without a build.
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/generate.py ${CMAKE_CURRENT_BINARY_DIR}
          --seed ${DAGMATCH_PROPERTY_SEED} --skeletons ${DAGMATCH_SOUNDNESS_SKELETONS}
          --numbers ${DAGMATCH_SOUNDNESS_NUMBERS} --units ${units})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS generate.py terms.py wild.py seeds.txt)

dagmatch_add_program(dagmatch-soundness main.cpp ${generated})
target_include_directories(dagmatch-soundness PRIVATE ${PROJECT_SOURCE_DIR}/tests)
add_test(NAME soundness COMMAND dagmatch-soundness ${CMAKE_CURRENT_BINARY_DIR}/cases.mlir)
