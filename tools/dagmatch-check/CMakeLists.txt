if(NOT TARGET MLIRRegisterAllPasses)
  message(STATUS "dagmatch: dagmatch-check needs MLIR 22 or later; check/validator.hpp does not")
  return()
endif()

dagmatch_add_program(dagmatch-check main.cpp)
target_link_libraries(dagmatch-check PRIVATE dagmatch-passes dagmatch-reading)
get_target_property(libraries dagmatch::dependencies INTERFACE_LINK_LIBRARIES)
if(NOT MLIR IN_LIST libraries)
  target_link_libraries(dagmatch-check PRIVATE
    MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRRegisterAllPasses)
  # Plugins find MLIR in the program.
  set_target_properties(dagmatch-check PROPERTIES ENABLE_EXPORTS ON)
endif()
dagmatch_install_tool(dagmatch-check)
