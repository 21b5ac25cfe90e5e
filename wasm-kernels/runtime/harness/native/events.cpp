#include "events.h"

#if defined(__linux__) && __has_include(<linux/perf_event.h>) && !defined(HOTLOOP_PORTABLE)

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace hotloop::harness {
namespace {

struct Event {
  std::uint32_t type;
  std::uint64_t config;
};

// In the order of kEventNames.
constexpr std::array<Event, kEventNames.size()> kEvents = {{
    {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    {PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    {PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
    {PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_L1D | (PERF_COUNT_HW_CACHE_OP_READ << 8) |
                             (PERF_COUNT_HW_CACHE_RESULT_MISS << 16)},
    {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
    {PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS},
}};

// The events that the kernel agrees to count, as a group that one system call reads.
class Group {
 public:
  Group() {
    if (std::getenv("HOTLOOP_EVENTS") == nullptr) {
      problem_ = "off";
      return;
    }
    for (std::size_t event = 0; event < kEvents.size(); ++event) {
      open(event);
    }
  }
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;

  ~Group() {
    for (const Member& member : members_) {
      close(member.descriptor);
    }
  }

  void describe(Capabilities& supported) const {
    supported.problem = problem_;
    for (const Member& member : members_) {
      supported.counts[member.event] = true;
    }
  }

  void read_into(Usage& usage) {
    struct {
      std::uint64_t count, enabled_ns, running_ns, values[kEvents.size()];
    } reading;
    std::size_t expected = 0;
    for (const bool counted : capabilities().counts) {
      expected += counted;
    }
    if (members_.empty() || members_.size() != expected ||
        read(members_.front().descriptor, &reading, sizeof reading) <= 0) {
      usage.uncounted = ++failures_;
      return;
    }
    usage.uncounted = static_cast<std::int64_t>(reading.enabled_ns - reading.running_ns);
    for (std::size_t i = 0; i < members_.size(); ++i) {
      usage.events[members_[i].event] = static_cast<std::int64_t>(reading.values[i]);
    }
  }

 private:
  struct Member {
    std::size_t event;
    int descriptor;
  };

  void open(std::size_t event) {
    perf_event_attr wanted{};
    wanted.size = sizeof wanted;
    wanted.type = kEvents[event].type;
    wanted.config = kEvents[event].config;
    wanted.exclude_kernel = 1;
    wanted.exclude_hv = 1;
    wanted.read_format =
        PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    const int leader = members_.empty() ? -1 : members_.front().descriptor;
    const long descriptor =
        syscall(SYS_perf_event_open, &wanted, 0, -1, leader, PERF_FLAG_FD_CLOEXEC);
    if (descriptor >= 0) {
      members_.push_back({event, static_cast<int>(descriptor)});
    } else if (event == 0) {
      problem_ = errno == EACCES || errno == EPERM ? "forbidden" : "absent";
    }
  }

  std::vector<Member> members_;
  std::string problem_;
  std::int64_t failures_ = 0;
};

Group& own_group() {
  thread_local Group group;
  return group;
}

}  // namespace

void describe_events(Capabilities& supported) {
  own_group().describe(supported);
}

void read_events(Usage& usage) {
  own_group().read_into(usage);
}

}  // namespace hotloop::harness

#else

namespace hotloop::harness {

void describe_events(Capabilities& supported) {
  supported.problem = "system";
}

void read_events(Usage&) {}

}  // namespace hotloop::harness

#endif
