// Preloaded, this makes each read of the file named in SLOW_FILE take 1 ms longer, as on a file server.
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static struct stat slow;

__attribute__((constructor)) static void find_file(void) { stat(getenv("SLOW_FILE"), &slow); }

ssize_t pread(int file, void *buffer, size_t length, off_t offset) {
  struct stat own;
  if (fstat(file, &own) == 0 && own.st_ino == slow.st_ino && own.st_dev == slow.st_dev) usleep(1000);
  return syscall(SYS_pread64, file, buffer, length, offset);
}

ssize_t pread64(int, void *, size_t, off_t) __attribute__((alias("pread")));
