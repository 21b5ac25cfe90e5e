// A coroutine that starts on one thread and ends on another.
#include <coroutine>
#include <cstdio>
#include <exception>
#include <thread>

thread_local const char* thread_name = "main";

// Not inlined, so that it looks afresh after a suspension.
[[gnu::noinline]] void say(const char* what) {
  std::printf("%-6s thread: %s\n", thread_name, what);
}

struct Detached {
  struct promise_type {
    Detached get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
    std::suspend_never final_suspend() noexcept { return {}; }
  };
};

// The awaiter is in the frame, which the new thread may free at
// once. So `out` is a parameter, on the old thread's own stack.
[[gnu::noinline]] void resume_on(std::jthread& out,
                                 std::coroutine_handle<> handle) {
  out = std::jthread([handle] {
    thread_name = "second";
    handle.resume();
  });
}

struct NewThread {
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<> me) {
    resume_on(out, me);
  }
  void await_resume() {}

  std::jthread& out;
};

Detached traveller(std::jthread& thread) {
  say("the coroutine starts");
  co_await NewThread{thread};
  say("the coroutine ends");
}

int main() {
  std::jthread thread;  // Its destructor waits for it.
  traveller(thread);
  say("the caller carries on");
}
