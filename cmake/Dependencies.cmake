# Finds MLIR, Boost.Hana and range-v3 and gathers them in dagmatch::dependencies.
# The source tree and the installed package both run this file, so a consumer
# always gets its own copies of them and never paths from another machine.

# Sets `problem` in the caller to a one-line message, or to nothing.
function(dagmatch_check_environment problem)
  set(message "")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
    set(message "g++ ${CMAKE_CXX_COMPILER_VERSION} is too old; set CMAKE_CXX_COMPILER to g++ 12 or later")
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 17)
    set(message "clang ${CMAKE_CXX_COMPILER_VERSION} is too old; set CMAKE_CXX_COMPILER to clang 17 or later")
  elseif(NOT TARGET MLIRIR)
    set(message "MLIR not found; install libmlir-22-dev, or set MLIR_DIR to <prefix>/lib/cmake/mlir")
  elseif(LLVM_VERSION_MAJOR AND LLVM_VERSION_MAJOR LESS 19)
    set(message "MLIR ${LLVM_VERSION_MAJOR} is too old; set MLIR_DIR to that of MLIR 19 or later")
  elseif(NOT DAGMATCH_HANA_INCLUDE_DIR)
    set(message "Boost.Hana not found; install libboost-dev, or set DAGMATCH_HANA_INCLUDE_DIR")
  elseif(NOT DAGMATCH_RANGE_V3_INCLUDE_DIR)
    set(message "range-v3 not found; install librange-v3-dev, or set DAGMATCH_RANGE_V3_INCLUDE_DIR")
  endif()
  set(${problem} "${message}" PARENT_SCOPE)
endfunction()

# add_mlir_library compiles the sources of X in a second target, obj.X, which
# gets X's include folders but not the C++20 that linking dagmatch asks for.
function(dagmatch_raise_object_libraries directory)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    if(TARGET obj.${target})
      set(features $<TARGET_PROPERTY:${target},COMPILE_FEATURES>)
      target_compile_features(obj.${target} PRIVATE $<$<IN_LIST:cxx_std_20,${features}>:cxx_std_20>)
    endif()
  endforeach()
  get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    dagmatch_raise_object_libraries(${child})
  endforeach()
endfunction()

function(dagmatch_add_dependencies_target)
  add_library(dagmatch::dependencies INTERFACE IMPORTED GLOBAL)

  # Inside llvm-project, MLIR's directories go by other names.
  set(directories ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
  if(NOT MLIR_INCLUDE_DIRS AND LLVM_MAIN_SRC_DIR)
    list(APPEND directories ${LLVM_MAIN_SRC_DIR}/include ${LLVM_BINARY_DIR}/include
         ${LLVM_MAIN_SRC_DIR}/../mlir/include ${LLVM_BINARY_DIR}/tools/mlir/include)
  endif()
  target_include_directories(dagmatch::dependencies SYSTEM INTERFACE
    ${directories} ${DAGMATCH_HANA_INCLUDE_DIR} ${DAGMATCH_RANGE_V3_INCLUDE_DIR})

  # Components are the safe default: they come after a consumer's own libMLIR on
  # the link line, and so add nothing to a program that uses the shared library.
  if(TARGET MLIR AND (MLIR_LINK_MLIR_DYLIB OR CMAKE_PROJECT_NAME STREQUAL "dagmatch"))
    set(libraries MLIR LLVM)
  else()
    set(libraries MLIRIR MLIRSupport MLIRRewrite MLIRPass MLIRTransformUtils
        MLIRCallInterfaces MLIRControlFlowInterfaces MLIRFunctionInterfaces MLIRInferTypeOpInterface
        MLIRSideEffectInterfaces MLIRArithDialect MLIRMathDialect MLIRFuncDialect
        MLIRTensorDialect MLIRMemRefDialect MLIRAsmParser MLIRViewLikeInterface
        MLIRInferIntRangeInterface LLVMCore)
  endif()
  target_link_libraries(dagmatch::dependencies INTERFACE ${libraries})
endfunction()

# Leaves what is missing, if anything, in DAGMATCH_PROBLEM.
# A macro, so that what find_package(MLIR) sets stays visible to the caller.
macro(dagmatch_find_dependencies)
  if(NOT TARGET MLIRIR)
    # LLVM's package needs C, which a C++ project may not have enabled.
    enable_language(C)
    find_package(MLIR CONFIG QUIET HINTS
      /usr/lib/llvm-22 /usr/lib/llvm-21 /usr/lib/llvm-20 /usr/lib/llvm-19)
  endif()
  find_path(DAGMATCH_HANA_INCLUDE_DIR boost/hana.hpp HINTS ${Boost_INCLUDE_DIRS})
  find_path(DAGMATCH_RANGE_V3_INCLUDE_DIR range/v3/version.hpp)
  dagmatch_check_environment(DAGMATCH_PROBLEM)
  if(DAGMATCH_PROBLEM)
    string(PREPEND DAGMATCH_PROBLEM "dagmatch: ")
  elseif(NOT TARGET dagmatch::dependencies)
    dagmatch_add_dependencies_target()
    cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR}
                   CALL dagmatch_raise_object_libraries ${CMAKE_SOURCE_DIR})
  endif()
endmacro()
