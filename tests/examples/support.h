/* What the C examples share. */
#ifndef EXAMPLE_SUPPORT_H
#define EXAMPLE_SUPPORT_H

#include <stdio.h>
#include <stdlib.h>

#include <multum/multum.h>

static inline void fail(const char* message) {
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static inline void check(multum_error error) {
    if (error.code != MULTUM_OK) fail(error.message);
}

/* On a board, a pack may as well lie in flash, or come from mmap. */
static inline void* read_file(const char* path, size_t* size) {
    FILE* file = fopen(path, "rb");
    const long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void* bytes = length > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length) : NULL;
    if (!bytes) fail("cannot read the pack");
    *size = fread(bytes, 1, (size_t)length, file);
    fclose(file);
    return bytes;
}

#endif
