# How dagmatch's own programs are built. None of this reaches a consumer.

option(DAGMATCH_WERROR "Treat warnings as errors" ON)
option(DAGMATCH_PRECOMPILE_HEADERS "Precompile MLIR's headers and the core's" ON)
option(DAGMATCH_PORTABLE "Rely on no memory layout of MLIR's, as with a newer one" OFF)
set(DAGMATCH_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Without a build type, assertions are on here and off in a packaged libMLIR.
# Hiding inline functions keeps the library from calling our copies of them.
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_compile_options(-Wall -Wextra -fno-exceptions -fno-rtti)
if(DAGMATCH_WERROR)
  add_compile_options(-Werror)
endif()
if(DAGMATCH_PORTABLE)
  add_compile_definitions(DAGMATCH_PORTABLE)
endif()
if(DAGMATCH_SANITIZE)
  add_compile_options(-fsanitize=${DAGMATCH_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${DAGMATCH_SANITIZE})
endif()

find_program(DAGMATCH_CCACHE ccache)
if(DAGMATCH_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache works with a precompiled header only when told to trust it.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${DAGMATCH_CCACHE})
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
  endif()
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld DAGMATCH_HAVE_LLD)
if(DAGMATCH_HAVE_LLD)
  add_link_options(-fuse-ld=lld)
endif()

# Everything of MLIR's that a program may need beyond the library's own needs.
add_library(dagmatch-all-mlir INTERFACE)
get_target_property(libraries dagmatch::dependencies INTERFACE_LINK_LIBRARIES)
if(NOT MLIR IN_LIST libraries)
  get_property(dialects GLOBAL PROPERTY MLIR_DIALECT_LIBS)
  get_property(extensions GLOBAL PROPERTY MLIR_EXTENSION_LIBS)
  target_link_libraries(dagmatch-all-mlir INTERFACE
    ${dialects} ${extensions} MLIROptLib MLIRParser MLIRTransforms)
endif()

if(DAGMATCH_PRECOMPILE_HEADERS)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
  add_library(dagmatch-pch OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/precompiled.cpp)
  target_link_libraries(dagmatch-pch PRIVATE dagmatch::dagmatch)
  target_precompile_headers(dagmatch-pch PRIVATE ${CMAKE_CURRENT_LIST_DIR}/precompiled.hpp)
endif()

function(dagmatch_use_library name)
  target_link_libraries(${name} PRIVATE dagmatch::dagmatch dagmatch-all-mlir)
  if(DAGMATCH_PRECOMPILE_HEADERS)
    target_precompile_headers(${name} REUSE_FROM dagmatch-pch)
  endif()
endfunction()

# Adds a program that uses dagmatch and any part of MLIR.
function(dagmatch_add_program name)
  add_executable(${name} ${ARGN})
  dagmatch_use_library(${name})
endfunction()

# The same for code that several programs share, since it takes long to compile.
function(dagmatch_add_objects name)
  add_library(${name} OBJECT ${ARGN})
  dagmatch_use_library(${name})
endfunction()

function(dagmatch_install_tool name)
  if(DAGMATCH_INSTALL_TOOL)
    include(GNUInstallDirs)
    # libMLIR is seldom on the loader's path.
    set_target_properties(${name} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS ${name})
  endif()
endfunction()

# For scripts that run this MLIR's own tools.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/llvm-bin.txt CONTENT "${LLVM_TOOLS_BINARY_DIR}")
