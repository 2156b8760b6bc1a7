/* The shipped scenes, for the tests that hold them to docs/vectors.md. */
#ifndef TESTS_VECTORS_SHIPPED_H
#define TESTS_VECTORS_SHIPPED_H

#include "scene/scene.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

extern GPtrArray *suite; /* Of scene, without those of console/. */

/* For cmocka_run_group_tests(). */
int load_suite(void **state);
int free_suite(void **state);

#endif
