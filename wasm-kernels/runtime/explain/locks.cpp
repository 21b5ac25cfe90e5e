// The happens-before edges that locks create. The linker sends each call of NAME to __wrap_NAME,
// and each of __real_NAME to the original. std::mutex, condition variables and futures are all
// built on these.
#include <pthread.h>
#include <semaphore.h>

#include "counting.h"
#include "order.h"

extern "C" {
decltype(pthread_mutex_lock) __real_pthread_mutex_lock, __real_pthread_mutex_trylock,
    __real_pthread_mutex_unlock;
decltype(pthread_mutex_timedlock) __real_pthread_mutex_timedlock;
decltype(pthread_cond_wait) __real_pthread_cond_wait;
decltype(pthread_cond_timedwait) __real_pthread_cond_timedwait;
decltype(pthread_spin_lock) __real_pthread_spin_lock, __real_pthread_spin_trylock,
    __real_pthread_spin_unlock;
decltype(pthread_rwlock_rdlock) __real_pthread_rwlock_rdlock, __real_pthread_rwlock_tryrdlock,
    __real_pthread_rwlock_wrlock, __real_pthread_rwlock_trywrlock, __real_pthread_rwlock_unlock;
decltype(pthread_barrier_wait) __real_pthread_barrier_wait;
decltype(sem_wait) __real_sem_wait, __real_sem_trywait, __real_sem_post;
decltype(sem_timedwait) __real_sem_timedwait;

// The members of the class that std::shared_mutex is made of.
void __real__ZNSt3__219__shared_mutex_base4lockEv(void*);
bool __real__ZNSt3__219__shared_mutex_base8try_lockEv(void*);
void __real__ZNSt3__219__shared_mutex_base6unlockEv(void*);
void __real__ZNSt3__219__shared_mutex_base11lock_sharedEv(void*);
bool __real__ZNSt3__219__shared_mutex_base15try_lock_sharedEv(void*);
void __real__ZNSt3__219__shared_mutex_base13unlock_sharedEv(void*);
}

namespace hotloop::explain {
namespace {

// Readers release to the lock's address plus one, which only a writer acquires. So two readers are
// not ordered with each other.
enum class Mode { kExclusive, kShared, kAfterReaders };

void count_use(const volatile void* lock) {
  count_access(hotloop_site, address_of(lock), sizeof(int), true);
}

void acquired(const volatile void* lock, Mode mode = Mode::kExclusive) {
  if (tracked_thread() != nullptr) {
    count_use(lock);
    acquire(address_of(lock));
    if (mode == Mode::kAfterReaders) {
      acquire(address_of(lock) + 1);
    }
  }
}

void releasing(const volatile void* lock, Mode mode = Mode::kExclusive) {
  if (tracked_thread() != nullptr) {
    count_use(lock);
    release(address_of(lock) + (mode == Mode::kShared));
  }
}

template <Mode kMode = Mode::kExclusive, class Lock, class... Rest>
int lock_with(int (*real)(Lock*, Rest...), Lock* lock, Rest... rest) {
  const int error = untracked(real, lock, rest...);
  if (error == 0) {
    acquired(lock, kMode);
  }
  return error;
}

template <class Lock>
int unlock_with(int (*real)(Lock*), Lock* lock, Mode mode = Mode::kExclusive) {
  releasing(lock, mode);
  return untracked(real, lock);
}

template <class Wait>
int wait_outside(const volatile void* lock, Wait wait) {
  releasing(lock);
  const int result = wait();
  acquired(lock);
  return result;
}

}  // namespace

extern "C" {

int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
  return lock_with(__real_pthread_mutex_lock, mutex);
}

int __wrap_pthread_mutex_trylock(pthread_mutex_t* mutex) {
  return lock_with(__real_pthread_mutex_trylock, mutex);
}

int __wrap_pthread_mutex_timedlock(pthread_mutex_t* mutex, const timespec* until) {
  return lock_with(__real_pthread_mutex_timedlock, mutex, until);
}

int __wrap_pthread_mutex_unlock(pthread_mutex_t* mutex) {
  return unlock_with(__real_pthread_mutex_unlock, mutex);
}

int __wrap_pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  return wait_outside(mutex, [=] { return untracked(__real_pthread_cond_wait, condition, mutex); });
}

int __wrap_pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                  const timespec* until) {
  return wait_outside(
      mutex, [=] { return untracked(__real_pthread_cond_timedwait, condition, mutex, until); });
}

int __wrap_pthread_barrier_wait(pthread_barrier_t* barrier) {
  return wait_outside(barrier, [=] { return untracked(__real_pthread_barrier_wait, barrier); });
}

int __wrap_pthread_spin_lock(pthread_spinlock_t* lock) {
  return lock_with(__real_pthread_spin_lock, lock);
}

int __wrap_pthread_spin_trylock(pthread_spinlock_t* lock) {
  return lock_with(__real_pthread_spin_trylock, lock);
}

int __wrap_pthread_spin_unlock(pthread_spinlock_t* lock) {
  return unlock_with(__real_pthread_spin_unlock, lock);
}

int __wrap_sem_wait(sem_t* semaphore) {
  return lock_with(__real_sem_wait, semaphore);
}

int __wrap_sem_trywait(sem_t* semaphore) {
  return lock_with(__real_sem_trywait, semaphore);
}

int __wrap_sem_timedwait(sem_t* semaphore, const timespec* until) {
  return lock_with(__real_sem_timedwait, semaphore, until);
}

int __wrap_sem_post(sem_t* semaphore) {
  return unlock_with(__real_sem_post, semaphore);
}

int __wrap_pthread_rwlock_rdlock(pthread_rwlock_t* lock) {
  return lock_with<Mode::kShared>(__real_pthread_rwlock_rdlock, lock);
}

int __wrap_pthread_rwlock_tryrdlock(pthread_rwlock_t* lock) {
  return lock_with<Mode::kShared>(__real_pthread_rwlock_tryrdlock, lock);
}

int __wrap_pthread_rwlock_wrlock(pthread_rwlock_t* lock) {
  return lock_with<Mode::kAfterReaders>(__real_pthread_rwlock_wrlock, lock);
}

int __wrap_pthread_rwlock_trywrlock(pthread_rwlock_t* lock) {
  return lock_with<Mode::kAfterReaders>(__real_pthread_rwlock_trywrlock, lock);
}

int __wrap_pthread_rwlock_unlock(pthread_rwlock_t* lock) {
  // musl counts the readers in the first word, and marks a writer with the largest count.
  const bool is_writer = (lock->__u.__vi[0] & INT32_MAX) == INT32_MAX;
  return unlock_with(__real_pthread_rwlock_unlock, lock,
                     is_writer ? Mode::kExclusive : Mode::kShared);
}

void __wrap__ZNSt3__219__shared_mutex_base4lockEv(void* mutex) {
  untracked(__real__ZNSt3__219__shared_mutex_base4lockEv, mutex);
  acquired(mutex, Mode::kAfterReaders);
}

bool __wrap__ZNSt3__219__shared_mutex_base8try_lockEv(void* mutex) {
  const bool is_taken = untracked(__real__ZNSt3__219__shared_mutex_base8try_lockEv, mutex);
  if (is_taken) {
    acquired(mutex, Mode::kAfterReaders);
  }
  return is_taken;
}

void __wrap__ZNSt3__219__shared_mutex_base6unlockEv(void* mutex) {
  releasing(mutex);
  untracked(__real__ZNSt3__219__shared_mutex_base6unlockEv, mutex);
}

void __wrap__ZNSt3__219__shared_mutex_base11lock_sharedEv(void* mutex) {
  untracked(__real__ZNSt3__219__shared_mutex_base11lock_sharedEv, mutex);
  acquired(mutex, Mode::kShared);
}

bool __wrap__ZNSt3__219__shared_mutex_base15try_lock_sharedEv(void* mutex) {
  const bool is_taken = untracked(__real__ZNSt3__219__shared_mutex_base15try_lock_sharedEv, mutex);
  if (is_taken) {
    acquired(mutex, Mode::kShared);
  }
  return is_taken;
}

void __wrap__ZNSt3__219__shared_mutex_base13unlock_sharedEv(void* mutex) {
  releasing(mutex, Mode::kShared);
  untracked(__real__ZNSt3__219__shared_mutex_base13unlock_sharedEv, mutex);
}

}  // extern "C"

}  // namespace hotloop::explain
