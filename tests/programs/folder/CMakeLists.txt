set(DATA "${CMAKE_CURRENT_SOURCE_DIR}/data")
set(BYTES_PATH "${DATA}/bytes.bin")
configure_file(paths.h.in paths.h)
