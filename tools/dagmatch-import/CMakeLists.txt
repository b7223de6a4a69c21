# Before MLIR 22, DRR had no properties and its library another interface.
if(LLVM_VERSION_MAJOR LESS 22 OR NOT TARGET MLIRTableGen)
  message(STATUS "dagmatch: dagmatch-import needs the TableGen library of MLIR 22 or later")
  return()
endif()

# It reads TableGen and writes text, so it links no libMLIR.
add_executable(dagmatch-import main.cpp)
target_include_directories(dagmatch-import SYSTEM PRIVATE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_link_libraries(dagmatch-import PRIVATE MLIRTableGen LLVMTableGen)
dagmatch_install_tool(dagmatch-import)
