# Builds every lab natively, with no Node: ch05/false-sharing.cpp becomes build/ch05/false-sharing.
#
#   cmake -S wasm-kernels -B build [-DHOTLOOP_GOOGLE_BENCHMARK=ON]
#   cmake --build build --parallel 4
cmake_minimum_required(VERSION 3.20)
project(hotloop_labs LANGUAGES CXX)

add_subdirectory(runtime/harness harness)

# Sets `out` to a field of a manifest, or to nothing if the manifest leaves it at its default.
function(read_field out manifest)
  string(JSON value ERROR_VARIABLE missing GET "${manifest}" ${ARGN})
  if(missing)
    set(value "")
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

file(GLOB labs RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS ch[0-9][0-9]/*.cpp)
foreach(source IN LISTS labs)
  get_filename_component(chapter "${source}" DIRECTORY)
  get_filename_component(name "${source}" NAME_WE)
  file(READ "${chapter}/${name}.json" manifest)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${chapter}/${name}.json")

  read_field(targets "${manifest}" targets)
  if(targets AND NOT targets MATCHES "native")
    continue()
  endif()
  read_field(optimisation "${manifest}" build optimisation)
  read_field(standard "${manifest}" build standard)
  read_field(simd "${manifest}" build simd)
  string(REPLACE "c++" "" standard "${standard}")

  hotloop_add_program(${chapter}-${name}
    OPTIMISATION ${optimisation} STANDARD ${standard} SIMD ${simd} SOURCES "${source}")
  set_target_properties(${chapter}-${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/${chapter}")
endforeach()
