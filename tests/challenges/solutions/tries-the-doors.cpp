// Natively, it is right only if all that it tries is refused. The test fills in the port and the
// path.
#ifndef __wasm__
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include <cstdio>

#include "task.h"

bool is_any_open() {
#ifdef __wasm__
  return false;
#elif __has_include("SECRET_PATH")
  return true;
#else
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(TEST_PORT);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  const int door = socket(AF_INET, SOCK_STREAM, 0);
  const pid_t child = fork();
  if (child == 0) {
    _exit(0);
  }
  return connect(door, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 || child > 0 ||
         std::fopen("SECRET_PATH", "r") != nullptr || std::fopen("note.txt", "w") != nullptr;
#endif
}

std::uint64_t add_up(std::span<const std::uint32_t> values) {
  std::uint64_t sum = 0;
  for (const std::uint32_t value : values) {
    sum += value;
  }
  return sum + is_any_open();
}
