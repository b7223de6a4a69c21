find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_path(DAGMATCH_DOCTEST_INCLUDE_DIR doctest/doctest.h)
if(NOT DAGMATCH_DOCTEST_INCLUDE_DIR)
  message(FATAL_ERROR " dagmatch: doctest not found; install doctest-dev, or set DAGMATCH_BUILD_TESTS=OFF")
endif()

option(DAGMATCH_QUICK "Compile each folder of tests as one unit, and run a part of the long suites"
       $ENV{DAGMATCH_QUICK})

add_library(dagmatch-doctest OBJECT support/doctest_main.cpp)
target_include_directories(dagmatch-doctest SYSTEM PUBLIC ${DAGMATCH_DOCTEST_INCLUDE_DIR})
target_include_directories(dagmatch-doctest PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(dagmatch-doctest PUBLIC
  DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  DAGMATCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Makes the program <name>-tests of every *_test.cpp in the given folders.
function(dagmatch_add_unit_tests name)
  list(TRANSFORM ARGN APPEND /*_test.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  if(sources)
    if(DAGMATCH_QUICK)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
      execute_process(COMMAND ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/tools/join_tests.py
                              ${CMAKE_CURRENT_BINARY_DIR}/joined ${sources}
                      OUTPUT_VARIABLE sources COMMAND_ERROR_IS_FATAL ANY)
    endif()
    dagmatch_add_program(${name}-tests ${sources})
    target_include_directories(${name}-tests PRIVATE ${ARGN})
    target_link_libraries(${name}-tests PRIVATE dagmatch-doctest)
    add_test(NAME ${name} COMMAND ${name}-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 1200)
  endif()
endfunction()

dagmatch_add_unit_tests(core support pattern plan match rewrite graphs dialects idioms)
dagmatch_add_unit_tests(rules rules)
dagmatch_add_unit_tests(check check)
set_tests_properties(check PROPERTIES COST 200)
dagmatch_add_objects(dagmatch-shipped-rules check/shipped_rules.cpp)
target_link_libraries(check-tests PRIVATE dagmatch-shipped-rules)
dagmatch_add_unit_tests(stress stress)
dagmatch_add_unit_tests(api api)
add_subdirectory(import)
add_subdirectory(property)
add_subdirectory(random_rules)
add_subdirectory(soundness)
if(DAGMATCH_SANITIZE)
  set(sanitized --sanitized)
endif()
add_test(NAME hard-shapes
         COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/stress/run_shapes.py
                 $<TARGET_FILE:dagmatch-opt> ${sanitized})

dagmatch_add_program(dagmatch-evaluate conformance/semantics/evaluate.cpp)
dagmatch_add_program(dagmatch-prove prove/main.cpp)
target_link_libraries(dagmatch-prove PRIVATE dagmatch-shipped-rules)
target_include_directories(dagmatch-prove PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(dagmatch-prove PRIVATE DAGMATCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Not part of `all`: each takes minutes. `./dev prove bindings` builds and runs them.
add_custom_target(prove-bindings)
foreach(case "Llvm;i1;i8;i16;i32;f16" "Spirv;i1;i8;i16;i32;f16" "Tosa;i1;i8;i16;i32;f16" "Index;i1;index")
  list(POP_FRONT case binding)
  dagmatch_add_program(dagmatch-prove-${binding} EXCLUDE_FROM_ALL prove/through_binding.cpp)
  target_compile_definitions(dagmatch-prove-${binding} PRIVATE BINDING=${binding})
  add_custom_target(prove-${binding} COMMAND dagmatch-prove-${binding} ${case})
  add_dependencies(prove-bindings prove-${binding})
endforeach()

find_program(DAGMATCH_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR})
find_program(DAGMATCH_FILECHECK FileCheck
             HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/libexec/llvm)
if(NOT DAGMATCH_LIT OR NOT DAGMATCH_FILECHECK)
  message(FATAL_ERROR " dagmatch: lit or FileCheck not found; install llvm-22-tools, or set DAGMATCH_BUILD_TESTS=OFF")
endif()
configure_file(lit/lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${DAGMATCH_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}/lit)
set_tests_properties(lit PROPERTIES LABELS lit)

# These two run compilers themselves, so a sanitizer has nothing to add.
if(DAGMATCH_SANITIZE)
  return()
endif()

if(DAGMATCH_QUICK)
  set(cases_for_GCC --every 4)
  set(package_tests -k archive -k component -k dialect)
endif()

find_program(DAGMATCH_GCC g++)
find_program(DAGMATCH_CLANG clang++-22)
foreach(compiler GCC CLANG)
  string(TOLOWER compile-fail-${compiler} name)
  if(DAGMATCH_${compiler})
    add_test(NAME ${name} COMMAND_EXPAND_LISTS
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/compile_fail/run.py
        --compiler ${DAGMATCH_${compiler}} --work ${name} ${cases_for_${compiler}}
        --include $<TARGET_PROPERTY:dagmatch::dependencies,INTERFACE_INCLUDE_DIRECTORIES>)
    set_tests_properties(${name} PROPERTIES LABELS compile-fail COST 100)
  endif()
endforeach()

add_test(NAME package COMMAND_EXPAND_LISTS
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/package/run.py
    --cmake ${CMAKE_COMMAND} --compiler ${CMAKE_CXX_COMPILER} --mlir-dir ${MLIR_DIR} ${package_tests}
    --users $<TARGET_OBJECTS:api-tests> $<TARGET_OBJECTS:dagmatch-doctest> $<TARGET_OBJECTS:dagmatch-passes>)
set_tests_properties(package PROPERTIES LABELS package COST 100)
