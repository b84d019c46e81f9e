// A plugin for qemu-user that prints how many instructions the program ran. run.sh builds it.
// Debian does not install QEMU's header for plugins, so what is used of it is declared here.
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

typedef uint64_t Plugin;
typedef struct Block Block;

size_t qemu_plugin_tb_n_insns(const Block* block);
void qemu_plugin_register_vcpu_tb_trans_cb(Plugin plugin, void (*translated)(Plugin, Block*));
void qemu_plugin_register_vcpu_tb_exec_cb(Block* block, void (*run)(unsigned, void*), int registers, void* argument);
void qemu_plugin_register_atexit_cb(Plugin plugin, void (*ended)(Plugin, void*), void* argument);

#ifndef PLUGIN_VERSION
#define PLUGIN_VERSION 1
#endif
/* NOLINTNEXTLINE(misc-use-internal-linkage): qemu looks it up */
const int qemu_plugin_version = PLUGIN_VERSION;

static atomic_ullong instructions;

static void count_block(unsigned cpu, void* length) {
    (void)cpu;
    atomic_fetch_add_explicit(&instructions, (uintptr_t)length, memory_order_relaxed);
}

static void watch_block(Plugin plugin, Block* block) {
    (void)plugin;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the argument carries a number
    qemu_plugin_register_vcpu_tb_exec_cb(block, count_block, 0, (void*)qemu_plugin_tb_n_insns(block));
}

static void report(Plugin plugin, void* argument) {
    (void)plugin, (void)argument;
    fprintf(stderr, "instructions: %llu\n", atomic_load(&instructions));
}

/* NOLINTNEXTLINE(misc-use-internal-linkage): qemu calls it */
int qemu_plugin_install(Plugin plugin, const void* facts, int argc, char** argv) {
    (void)facts, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, watch_block);
    qemu_plugin_register_atexit_cb(plugin, report, NULL);
    return 0;
}
