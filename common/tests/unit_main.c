/* Runs the registered tests, a CUnit suite for each file. */
#include "tests/unit.h"

#include <CUnit/Basic.h>

void unit_register(const char *file, const char *name, void (*test)(void))
{
    if (!CU_registry_initialized())
        CU_initialize_registry();
    CU_pSuite suite = CU_get_suite(file);
    CU_add_test(suite ? suite : CU_add_suite(file, NULL, NULL), name, test);
}

int main(void)
{
    CU_basic_run_tests();
    int failed = CU_get_number_of_failures() > 0 || CU_get_number_of_tests_run() == 0;
    CU_cleanup_registry();
    return failed;
}
