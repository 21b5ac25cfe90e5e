// The system calls behind libc's file functions, served from the data files in the module's own
// memory. Emscripten would import them from JavaScript. A `__syscall_` function returns a negated
// errno, and a `__wasi_` one returns it as it is.
#include <dirent.h>
#include <emscripten/heap.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>

#include "../src/host.h"
#include "../src/json.h"
#include "data_files.h"

namespace {

using namespace hotloop::harness;

constexpr int kFirstDescriptor = 3;
constexpr int kDescriptors = 1024;
constexpr std::size_t kPageBytes = 64 * 1024;

// These are atomics, because Explain would take a mutex here for one of the program's.
struct OpenFile {
  std::atomic<const DataEntry*> entry;
  // In a folder, this is an index into data_entries().
  std::atomic<off_t> offset;
};

OpenFile open_files[kDescriptors];

const DataEntry* entry_of(int descriptor) {
  return descriptor >= 0 && descriptor < kDescriptors ? open_files[descriptor].entry.load()
                                                      : nullptr;
}

bool is_standard(int descriptor) {
  return descriptor >= 0 && descriptor < kFirstDescriptor;
}

const DataEntry* find(int folder, const char* path) {
  const DataEntry* start = entry_of(folder);
  return find_data_entry(start != nullptr ? start->path : kWorkingFolder, path);
}

void report(const char* attempt, const char* path, const char* problem) {
  JsonObject message;
  message.add("type", "unsupported").add("attempt", std::string(attempt) + " " + path);
  send(message.add("file", problem).text());
}

int refuse_change(const char* attempt, const char* path) {
  report(attempt, path, "read-only");
  return -EROFS;
}

ino_t inode_of(const DataEntry& entry) {
  return &entry - data_entries().data() + 1;
}

int describe(const DataEntry* entry, struct stat* status) {
  if (entry == nullptr) {
    return -ENOENT;
  }
  *status = {};
  status->st_ino = inode_of(*entry);
  status->st_mode = entry->is_folder ? S_IFDIR | 0555 : S_IFREG | 0444;
  status->st_nlink = 1;
  status->st_size = entry->content.size();
  status->st_blksize = 4096;
  status->st_blocks = (entry->content.size() + 511) / 512;
  return 0;
}

std::string_view content_from(const DataEntry& entry, off_t offset) {
  return entry.content.substr(std::min<off_t>(offset, entry.content.size()));
}

}  // namespace

// wasi/api.h declares these as imports, so their definitions need other names in C++.
int read_at(int, const iovec*, std::size_t, off_t, std::size_t*) asm("__wasi_fd_pread");
int read_on(int, const iovec*, std::size_t, std::size_t*) asm("__wasi_fd_read");
int seek_to(int, off_t, int, off_t*) asm("__wasi_fd_seek");
int close_file(int) asm("__wasi_fd_close");

int read_at(int descriptor, const iovec* vectors, std::size_t count, off_t offset,
            std::size_t* bytes) {
  *bytes = 0;
  if (descriptor == STDIN_FILENO) {
    return 0;
  }
  const DataEntry* entry = entry_of(descriptor);
  if (entry == nullptr) {
    return EBADF;
  }
  if (entry->is_folder || offset < 0) {
    return entry->is_folder ? EISDIR : EINVAL;
  }
  for (const iovec& vector : std::span(vectors, count)) {
    *bytes += content_from(*entry, offset + *bytes)
                  .copy(static_cast<char*>(vector.iov_base), vector.iov_len);
  }
  return 0;
}

int read_on(int descriptor, const iovec* vectors, std::size_t count, std::size_t* bytes) {
  if (entry_of(descriptor) == nullptr) {
    return read_at(descriptor, vectors, count, 0, bytes);
  }
  // Threads that share a descriptor must not get the same bytes.
  std::atomic<off_t>& offset = open_files[descriptor].offset;
  for (off_t start = offset;;) {
    const int error = read_at(descriptor, vectors, count, start, bytes);
    if (error != 0 || offset.compare_exchange_strong(start, start + *bytes)) {
      return error;
    }
  }
}

int seek_to(int descriptor, off_t distance, int whence, off_t* result) {
  const DataEntry* entry = entry_of(descriptor);
  if (entry == nullptr) {
    return is_standard(descriptor) ? ESPIPE : EBADF;
  }
  std::atomic<off_t>& offset = open_files[descriptor].offset;
  const off_t origins[] = {0, offset, static_cast<off_t>(entry->content.size())};
  if (whence < SEEK_SET || whence > SEEK_END || origins[whence] + distance < 0) {
    return EINVAL;
  }
  offset = *result = origins[whence] + distance;
  return 0;
}

int close_file(int descriptor) {
  if (entry_of(descriptor) == nullptr) {
    return is_standard(descriptor) ? 0 : EBADF;
  }
  open_files[descriptor].offset = 0;
  open_files[descriptor].entry = nullptr;
  return 0;
}

extern "C" {

int __syscall_openat(int folder, const char* path, int flags, ...) {
  const DataEntry* entry = find(folder, path);
  if ((flags & O_ACCMODE) != O_RDONLY || (entry == nullptr && (flags & O_CREAT) != 0)) {
    return refuse_change("open for writing the file", path);
  }
  if (entry == nullptr) {
    report("open the file", path, "missing");
    return -ENOENT;
  }
  if ((flags & O_DIRECTORY) != 0 && !entry->is_folder) {
    return -ENOTDIR;
  }
  for (int descriptor = kFirstDescriptor; descriptor < kDescriptors; ++descriptor) {
    const DataEntry* none = nullptr;
    if (open_files[descriptor].entry.compare_exchange_strong(none, entry)) {
      return descriptor;
    }
  }
  return -EMFILE;
}

int __syscall_fstat64(int descriptor, struct stat* status) {
  if (is_standard(descriptor)) {
    *status = {};
    status->st_mode = S_IFCHR | 0666;
    return 0;
  }
  return entry_of(descriptor) != nullptr ? describe(entry_of(descriptor), status) : -EBADF;
}

int __syscall_newfstatat(int folder, const char* path, struct stat* status, int) {
  return describe(find(folder, path), status);
}

int __syscall_stat64(const char* path, struct stat* status) {
  return describe(find(AT_FDCWD, path), status);
}

int __syscall_lstat64(const char* path, struct stat* status) {
  return __syscall_stat64(path, status);
}

int __syscall_faccessat(int folder, const char* path, int mode, int) {
  if (find(folder, path) == nullptr) {
    return -ENOENT;
  }
  return (mode & W_OK) != 0 ? -EROFS : 0;
}

int __syscall_readlinkat(int folder, const char* path, char*, std::size_t) {
  return find(folder, path) == nullptr ? -ENOENT : -EINVAL;
}

int __syscall_getcwd(char* buffer, std::size_t size) {
  if (size <= kWorkingFolder.size()) {
    return -ERANGE;
  }
  buffer[kWorkingFolder.copy(buffer, size)] = '\0';
  return kWorkingFolder.size() + 1;
}

// Gives one entry for each call.
int __syscall_getdents64(int descriptor, dirent* record, std::size_t) {
  const DataEntry* folder = entry_of(descriptor);
  if (folder == nullptr || !folder->is_folder) {
    return folder == nullptr ? -EBADF : -ENOTDIR;
  }
  std::atomic<off_t>& next = open_files[descriptor].offset;
  for (off_t index = next++; index < std::ssize(data_entries()); index = next++) {
    const DataEntry& entry = data_entries()[index];
    if (entry.path.starts_with(folder->path) && entry.path.rfind('/') == folder->path.size()) {
      *record = {};
      record->d_ino = inode_of(entry);
      record->d_off = index + 1;
      record->d_reclen = sizeof *record;
      record->d_type = entry.is_folder ? DT_DIR : DT_REG;
      entry.path.copy(record->d_name, sizeof record->d_name - 1, folder->path.size() + 1);
      return sizeof *record;
    }
  }
  return 0;
}

int __syscall_fadvise64(int, off_t, off_t, int) {
  return 0;
}

int __syscall_unlinkat(int folder, const char* path, int) {
  return find(folder, path) == nullptr ? -ENOENT : refuse_change("remove", path);
}

int __syscall_rmdir(const char* path) {
  return __syscall_unlinkat(AT_FDCWD, path, AT_REMOVEDIR);
}

int __syscall_mkdirat(int folder, const char* path, int) {
  return find(folder, path) != nullptr ? -EEXIST : refuse_change("make the folder", path);
}

int __syscall_renameat(int folder, const char* path, int, const char*) {
  return find(folder, path) == nullptr ? -ENOENT : refuse_change("rename", path);
}

// A mapping is a copy, which libc frees when it is unmapped.
int _mmap_js(std::size_t length, int protection, int flags, int descriptor, off_t offset,
             int* is_allocated, void** address) {
  const DataEntry* entry = entry_of(descriptor);
  if (entry == nullptr || length == 0) {
    return entry == nullptr ? -EBADF : -EINVAL;
  }
  if ((protection & PROT_WRITE) != 0 && (flags & MAP_SHARED) != 0) {
    return -EACCES;
  }
  // As on Linux, the rest of the last page reads as zeros.
  const std::size_t rounded = std::max(length, (length + 4095) / 4096 * 4096);
  auto* copy = static_cast<char*>(emscripten_builtin_memalign(kPageBytes, rounded));
  if (copy == nullptr) {
    return -ENOMEM;
  }
  const std::size_t copied = content_from(*entry, offset).copy(copy, rounded);
  std::memset(copy + copied, 0, rounded - copied);
  *is_allocated = true;
  *address = copy;
  return 0;
}

int _munmap_js(void*, std::size_t, int, int, int, off_t) {
  return 0;
}

}  // extern "C"
