// OpenMP's functions for a team of one thread, which is what a program has when its pragmas are
// ignored. The compiler warns about those pragmas.
#pragma once

#include <pthread.h>

#include <chrono>
#include <thread>

inline void omp_set_num_threads(int) {}
inline void omp_set_dynamic(int) {}
inline void omp_set_nested(int) {}

inline int omp_get_num_threads() {
  return 1;
}

inline int omp_get_max_threads() {
  return 1;
}

inline int omp_get_thread_num() {
  return 0;
}

inline int omp_in_parallel() {
  return 0;
}

inline int omp_get_num_procs() {
  return static_cast<int>(std::thread::hardware_concurrency());
}

inline double omp_get_wtime() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// The locks are real, since a program may start threads of its own.
using omp_lock_t = pthread_mutex_t;

inline void omp_init_lock(omp_lock_t* lock) {
  pthread_mutex_init(lock, nullptr);
}

inline void omp_destroy_lock(omp_lock_t* lock) {
  pthread_mutex_destroy(lock);
}

inline void omp_set_lock(omp_lock_t* lock) {
  pthread_mutex_lock(lock);
}

inline void omp_unset_lock(omp_lock_t* lock) {
  pthread_mutex_unlock(lock);
}

inline int omp_test_lock(omp_lock_t* lock) {
  return pthread_mutex_trylock(lock) == 0;
}
