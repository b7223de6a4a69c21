find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_package(benchmark REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE mlir_includes)

# Runs one of MLIR's generators, with any further arguments.
function(generate output tool input)
  add_custom_command(OUTPUT ${generated}/${output} DEPENDS ${input}
    COMMAND ${tool} ${ARGN} ${mlir_includes} ${input} -o ${generated}/${output})
  set(outputs ${outputs} ${generated}/${output} PARENT_SCOPE)
endfunction()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
generate(idioms_drr.inc mlir-tblgen ${here}/idioms/drr.td -gen-rewriters)
generate(round_drr.inc mlir-tblgen ${here}/idioms/drr.td -gen-rewriters -DROUND_ONLY)
generate(idioms_pdll.inc mlir-pdll ${here}/idioms/pdll.pdll -x=cpp)
foreach(count 32 320)
  set(stem ${generated}/dispatch_${count})
  add_custom_command(
    OUTPUT ${stem}.td ${stem}.pdll ${stem}.mlir ${stem}_tree.inc ${stem}_dagmatch.inc
    COMMAND Python3::Interpreter ${here}/dispatch/generate.py ${count} ${generated}
    DEPENDS dispatch/generate.py)
  generate(dispatch_${count}_pdll.inc mlir-pdll ${stem}.pdll -x=cpp)
endforeach()
generate(dispatch_32_drr.inc mlir-tblgen ${generated}/dispatch_32.td -gen-rewriters)
generate(rewrite_drr.inc mlir-tblgen ${here}/rewrite/drr.td -gen-rewriters)
generate(identities_drr.inc mlir-tblgen ${here}/rewrite/identities.td -gen-rewriters)
generate(index_drr.inc mlir-tblgen ${here}/rewrite/other_dialects.td -gen-rewriters -DINDEX)
generate(complex_drr.inc mlir-tblgen ${here}/rewrite/other_dialects.td -gen-rewriters)
add_custom_command(OUTPUT ${generated}/rewrite.mlir ${generated}/large.mlir
                          ${generated}/index.mlir ${generated}/complex.mlir
                          ${generated}/constants.mlir ${generated}/enums.mlir ${generated}/identities.mlir
  COMMAND Python3::Interpreter ${here}/rewrite/programs.py ${generated}
  DEPENDS rewrite/programs.py)
add_custom_target(benchmark-sources DEPENDS ${outputs} ${generated}/rewrite.mlir)

function(add_benchmark name)
  dagmatch_add_program(bench-${name} ${ARGN})
  target_include_directories(bench-${name} PRIVATE ${here})
  target_include_directories(bench-${name} SYSTEM PRIVATE ${generated})
  target_link_libraries(bench-${name} PRIVATE benchmark::benchmark)
  add_dependencies(bench-${name} benchmark-sources)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS idioms/*.cpp)
add_benchmark(idioms harness/main.cpp ${sources})
add_benchmark(model harness/main.cpp model/search.cpp)
add_benchmark(facts harness/main.cpp facts/query.cpp)
foreach(count 32 320)
  add_benchmark(dispatch_${count} harness/main.cpp dispatch/peers.cpp dispatch/ours_${count}.cpp)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS rewrite/*.cpp)
add_benchmark(rewrite ${sources})

add_benchmark(legalizer legalizer/main.cpp)
target_link_libraries(bench-legalizer PRIVATE dagmatch-passes)

# compile_cost.py runs the compilers itself, with these include folders.
set(folders $<TARGET_PROPERTY:dagmatch::dependencies,INTERFACE_INCLUDE_DIRECTORIES> ${generated})
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/system-includes.txt CONTENT "$<JOIN:${folders},\n>")
