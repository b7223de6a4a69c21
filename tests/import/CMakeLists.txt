find_program(DAGMATCH_TBLGEN mlir-tblgen HINTS ${LLVM_TOOLS_BINARY_DIR})
if(NOT TARGET dagmatch-import OR NOT DAGMATCH_TBLGEN)
  return()
endif()

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/tblgen)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE folders)
function(generate output tool input)
  add_custom_command(OUTPUT ${output}
    COMMAND ${tool} ${folders} -I${here} ${here}/${input} ${ARGN} -o ${output}
    DEPENDS ${tool} ${input} toy.td)
  set(generated ${generated} ${output} PARENT_SCOPE)
endfunction()

foreach(part dialect enum op)
  generate(tblgen/toy_${part}.h.inc ${DAGMATCH_TBLGEN} toy.td -gen-${part}-decls)
  generate(tblgen/toy_${part}.cpp.inc ${DAGMATCH_TBLGEN} toy.td -gen-${part}-defs)
endforeach()
generate(tblgen/rules_drr.inc ${DAGMATCH_TBLGEN} rules.td -gen-rewriters)
generate(rules_imported.inc dagmatch-import rules.td)
add_custom_target(import-sources DEPENDS ${generated})

dagmatch_add_program(import-tests same_as_drr.cpp)
add_dependencies(import-tests import-sources)
target_link_libraries(import-tests PRIVATE dagmatch-doctest)
target_include_directories(import-tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# What mlir-tblgen writes gives warnings. What we write must not.
target_include_directories(import-tests SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tblgen)
add_test(NAME import COMMAND import-tests)
set_tests_properties(import PROPERTIES LABELS unit)
