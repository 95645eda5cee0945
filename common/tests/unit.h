/* CUnit tests that list themselves. Link any files of TEST(name) { ... } with unit_main.c. */
#pragma once
#include <CUnit/CUnit.h>

void unit_register(const char *file, const char *name, void (*test)(void));

#define TEST(name)                                                 \
    static void name(void);                                        \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        unit_register(__FILE__, #name, name);                      \
    }                                                              \
    static void name(void)
