/* Preloaded into every process of a run with --slow-sync, so that each broker's syncs take as long as on an ordinary disk. */
#define _GNU_SOURCE
#include <errno.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* The wait comes first, so that nothing is durable before it is over. Syncs of several threads overlap, as they may on a disk. */
static void wait_for_disk(void) {
  struct timespec left = {DELAY_US / 1000000, DELAY_US % 1000000 * 1000L};
  while (nanosleep(&left, &left) != 0 && errno == EINTR) {
  }
}

int fsync(int file) {
  wait_for_disk();
  return (int) syscall(SYS_fsync, file);
}

int fdatasync(int file) {
  wait_for_disk();
  return (int) syscall(SYS_fdatasync, file);
}

int msync(void *address, size_t length, int flags) {
  wait_for_disk();
  return (int) syscall(SYS_msync, address, length, flags);
}
