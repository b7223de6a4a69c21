set(DAGMATCH_RANDOM_RULES 60 CACHE STRING "How many random rules to test")

# When configuring, so that editors and linters find the file without a build.
execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_VARIABLE rules
  COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/generate.py
          ${DAGMATCH_RANDOM_RULES} ${DAGMATCH_PROPERTY_SEED})
file(GENERATE OUTPUT generated_rules.inc CONTENT "${rules}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS generate.py)

dagmatch_add_unit_tests(random-rules .)
target_include_directories(random-rules-tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
