// Reads its data files in every usual way. It must print the same on both targets.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <string>
#include <thread>

#include "paths.h"
#include "shapes/square.h"

namespace fs = std::filesystem;

std::string first_line(const fs::path& path) {
  std::ifstream in(path);
  std::string line;
  std::getline(in, line);
  return line;
}

const std::string kEarly = [] {
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  return first_line("in.txt");
}();

int main(int count, char** arguments) {
  for (int i = 1; i < count; ++i)
    std::cout << '[' << arguments[i] << ']';
  std::cout << "\narea " << area(SIDE) << "\nearly " << kEarly << '\n';
  std::thread([] { std::cout << "thread " << first_line("./data/../in.txt") << '\n'; }).join();
  std::cout << "absolute " << first_line(fs::canonical("in.txt")) << '\n';

  FILE* file = std::fopen(kBytesPath, "rb");
  std::cout << "bytes";
  for (int byte; (byte = std::fgetc(file)) != EOF;)
    std::cout << ' ' << byte;
  std::fseek(file, -4, SEEK_END);
  std::cout << "\ntell " << std::ftell(file) << " close " << std::fclose(file) << '\n';

  const int descriptor = open("in.txt", O_RDONLY);
  struct stat status;
  fstat(descriptor, &status);
  std::string word(6, ' ');
  lseek(descriptor, 11, SEEK_SET);
  std::cout << "read " << read(descriptor, word.data(), 6) << ' ' << word;
  std::cout << " pread " << pread(descriptor, word.data(), 6, 20) << '\n';
  void* mapped = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  std::cout << "mapped " << static_cast<char*>(mapped) + 11;
  std::cout << "unmap " << munmap(mapped, status.st_size) << " again " << close(descriptor) << '\n';

  std::set<std::string> listed;
  for (const auto& entry : fs::directory_iterator("data")) {
    listed.insert(entry.path().string() + ":" + std::to_string(entry.file_size()));
  }
  for (const std::string& entry : listed)
    std::cout << entry << ' ';
  std::cout << fs::exists("in.txt") << fs::exists("absent") << fs::is_directory("data/") << '\n';
  std::cout << "missing " << (!std::fopen("absent", "r") && errno == ENOENT);
  std::cout << " unwritable " << !std::ofstream("absent/out.txt");
  std::cout << " input " << std::cin.get() << '\n';

  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  std::exit(0);
}
