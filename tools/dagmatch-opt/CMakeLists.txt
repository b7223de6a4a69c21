# The fuzzer and the package test link the passes too.
file(GLOB_RECURSE passes CONFIGURE_DEPENDS *.cpp)
list(FILTER passes EXCLUDE REGEX "/(main|tool|input_file)\\.cpp$")
dagmatch_add_objects(dagmatch-passes ${passes})
target_include_directories(dagmatch-passes INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})

# dagmatch-check reads the same files.
dagmatch_add_objects(dagmatch-reading input_file.cpp tool.cpp)

dagmatch_add_program(dagmatch-opt main.cpp)
target_link_libraries(dagmatch-opt PRIVATE dagmatch-passes dagmatch-reading)

# The command that dagmatch-opt's errors name, so it goes wherever that does.
set(generic ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/dagmatch-generic)
configure_file(../dagmatch_generic.py ${generic} COPYONLY)

if(DAGMATCH_STABLEHLO_BUILD_DIR)
  include(${PROJECT_SOURCE_DIR}/cmake/Stablehlo.cmake)
  target_link_libraries(dagmatch-reading PUBLIC dagmatch-stablehlo)
endif()

dagmatch_install_tool(dagmatch-opt)
if(DAGMATCH_INSTALL_TOOL)
  install(PROGRAMS ${generic} TYPE BIN)
endif()
