# Builds every lab natively, with no Node: the lab ch05/false-sharing becomes build/ch05/false-sharing.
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

file(GLOB manifests RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS ch[0-9][0-9]/*/lab.json)
foreach(manifest_file IN LISTS manifests)
  get_filename_component(lab "${manifest_file}" DIRECTORY)
  get_filename_component(chapter "${lab}" DIRECTORY)
  get_filename_component(name "${lab}" NAME)
  file(READ "${manifest_file}" manifest)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manifest_file}")

  read_field(targets "${manifest}" targets)
  if(targets AND NOT targets MATCHES "native")
    continue()
  endif()
  read_field(optimisation "${manifest}" build optimisation)
  read_field(standard "${manifest}" build standard)
  read_field(simd "${manifest}" build simd)
  string(REPLACE "c++" "" standard "${standard}")

  hotloop_add_program(${chapter}-${name}
    OPTIMISATION ${optimisation} STANDARD ${standard} SIMD ${simd} SOURCES "${lab}/${name}.cpp")
  # The labs of a chapter may share headers, which are in the chapter's folder.
  target_include_directories(${chapter}-${name} PRIVATE "${chapter}")
  set_target_properties(${chapter}-${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/${chapter}")
endforeach()
