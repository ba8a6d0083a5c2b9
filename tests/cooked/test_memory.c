// Whichever of Culet's allocations fails, cooking and loading say so, and leave nothing behind.
#include "sample.h"

#include <stdio.h>

static size_t countdown; // to the allocation that fails

static bool fails(void)
{
    if (countdown == 0)
        return false;
    return --countdown == 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size), *__wrap_realloc(void *old, size_t size);

void *__wrap_malloc(size_t size)
{
    return fails() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size)
{
    return fails() ? NULL : __real_realloc(old, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static culet_result cook(culet_error *error)
{
    culet_model_desc desc = {.path = MODEL_PATH, .error = error, .threads = 1};
    culet_result result = import_save(&desc, COOKED_PATH, SAMPLE_SIZES);
    assert_int_not_equal(remove(COOKED_PATH ".part"), 0);
    assert_int_equal(remove(COOKED_PATH) == 0, result == CULET_OK);
    return result;
}

static culet_result load(culet_error *error)
{
    culet_model *model;
    culet_result result =
        culet_model_load(&(culet_model_desc){.path = GOLDEN, .error = error, .threads = 1}, &model);
    culet_model_destroy(model);
    return result;
}

// Returns how many allocations it makes.
static size_t count_allocations(culet_result call(culet_error *))
{
    countdown = SIZE_MAX;
    assert_int_equal(call(NULL), CULET_OK);
    return SIZE_MAX - countdown;
}

// Returns how many failures it did without. Of a long run, it tries a third of the middle.
static size_t fail_each(culet_result call(culet_error *))
{
    enum { AT_EACH_END = 100 };
    size_t count = count_allocations(call), passed = 0;
    for (size_t i = 1; i <= count; i += i > AT_EACH_END && i + AT_EACH_END < count ? 3 : 1) {
        culet_error error = {0};
        countdown = i;
        culet_result result = call(&error);
        if (result != CULET_OK && result != CULET_ERROR_MEMORY)
            fail_msg("allocation %zu of %zu: %s", i, count, error.message);
        passed += result == CULET_OK;
    }
    countdown = 0;
    return passed;
}

static void cooking_reports_a_want_of_memory(void **state)
{
    (void)state;
    save_sample();
    assert_int_equal(fail_each(cook), 0);
}

static void loading_reports_a_want_of_memory(void **state)
{
    (void)state;
    assert_int_equal(fail_each(load), 1); // the cache of boxes
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cooking_reports_a_want_of_memory),
        cmocka_unit_test(loading_reports_a_want_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
