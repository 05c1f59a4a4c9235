// Keeps a record of what a power cut could still undo in the database and its write-ahead log.
//
// Before each write, the bytes that it replaces are added to FILE.unsynced, as an offset, a length and the bytes. A sync
// empties that record. While FILE.cut exists, each write to FILE has one chance in twenty of killing the process.
// With IGNORE_SYNC set, a sync does nothing, as on a disk that lies.
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// Writes the file's path and the suffix to `path`, and says whether it is one of the two files.
static int name_beside(int descriptor, const char *suffix, char *path) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    ssize_t length = readlink(link, path, PATH_MAX - 16);
    path[length < 0 ? 0 : length] = 0;
    const char *name = strrchr(path, '/');
    if (!name || (strcmp(name, "/mangala.db") && strcmp(name, "/mangala.db-wal"))) return 0;
    strcat(path, suffix);
    return 1;
}

static void record_old_bytes(const char *record_path, int descriptor, size_t count, off64_t offset) {
    uint64_t *entry = calloc(1, 16 + count);
    entry[0] = offset;
    entry[1] = count;
    int record = open(record_path, O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (pread(descriptor, entry + 2, count, offset) < 0 || write(record, entry, 16 + count) < 0) abort();
    close(record);
    free(entry);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t count, off64_t offset) {
    char path[PATH_MAX];
    if (name_beside(descriptor, ".cut", path) && !access(path, F_OK) && rand() % 20 == 0) kill(getpid(), SIGKILL);
    pthread_mutex_lock(&lock);
    if (name_beside(descriptor, ".unsynced", path)) record_old_bytes(path, descriptor, count, offset);
    ssize_t written = syscall(SYS_pwrite64, descriptor, bytes, count, offset);
    pthread_mutex_unlock(&lock);
    return written;
}

int fsync(int descriptor) {
    char path[PATH_MAX];
    // A real sync takes a while, and the power can go before it ends.
    usleep(1000);
    pthread_mutex_lock(&lock);
    if (!getenv("IGNORE_SYNC") && name_beside(descriptor, ".unsynced", path)) unlink(path);
    pthread_mutex_unlock(&lock);
    return 0;
}

int fdatasync(int descriptor) { return fsync(descriptor); }
