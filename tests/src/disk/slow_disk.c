// Makes a process's disk as slow as a cheap laptop's: a sync takes 8 ms, plus its file's new bytes at 40 MB/s.
// Bytes are counted by file, whichever descriptor wrote them and whichever syncs.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const long SYNC_NS = 8 * 1000 * 1000, NS_A_BYTE = 25;
static atomic_long dirty_bytes[4093];

static atomic_long *counter_of(int descriptor) {
    struct stat file = {0};
    fstat(descriptor, &file);
    return &dirty_bytes[file.st_ino % 4093];
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t count, off64_t offset) {
    static ssize_t (*real)(int, const void *, size_t, off64_t);
    if (!real) real = dlsym(RTLD_NEXT, "pwrite64");
    atomic_fetch_add(counter_of(descriptor), count);
    return real(descriptor, bytes, count, offset);
}

int fsync(int descriptor) {
    static int (*real)(int);
    if (!real) real = dlsym(RTLD_NEXT, "fsync");
    long ns = SYNC_NS + NS_A_BYTE * atomic_exchange(counter_of(descriptor), 0);
    struct timespec left = {ns / 1000000000, ns % 1000000000};
    while (nanosleep(&left, &left)) {}
    return real(descriptor);
}

int fdatasync(int descriptor) { return fsync(descriptor); }
