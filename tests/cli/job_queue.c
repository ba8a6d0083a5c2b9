#include "output/job_queue.h"
#include "failure.h"

#include <cmocka.h>
#include <string.h>

enum { JOBS = 300, MOST_BYTES = 40000, NO_FAILURE = JOBS };

typedef struct tally {
    uint32_t fails_from, submitted, finished, released;
    size_t held_bytes;
} tally;

typedef struct test_job {
    tally *all;
    uint32_t index;
    size_t size, sum;
    unsigned char bytes[];
} test_job;

static culet_result add_up(void *user, culet_error *error)
{
    test_job *job = user;
    for (size_t i = 0; i < job->size; i++)
        job->sum += job->bytes[i];
    if (job->index >= job->all->fails_from)
        return fail_with(error, CULET_ERROR_FILE, "job %u", job->index);
    return CULET_OK;
}

static culet_result check_sum(void *user, culet_error *error)
{
    (void)error;
    const test_job *job = user;
    assert_int_equal(job->index, job->all->finished++);
    assert_int_equal(job->sum, job->size * (job->index % 256));
    return CULET_OK;
}

static void release(void *user)
{
    const test_job *job = user;
    job->all->released++;
    job->all->held_bytes -= job->size;
}

// The jobs are of any size up to one that grows past what the queue holds.
static culet_result submit_all(job_queue *queue, tally *all, culet_error *error)
{
    static const job_steps steps = {add_up, check_sum, release};
    uint32_t random = 1;
    for (; all->submitted < JOBS; all->submitted++) {
        random = random * 1664525 + 1013904223;
        size_t size = (random >> 8) % (1 + all->submitted * all->submitted);
        void *memory;
        RETURN_IF_FAILED(job_queue_reserve(queue, sizeof(test_job) + size, &memory, error));
        assert_true(all->held_bytes == 0 || all->held_bytes + size <= MOST_BYTES);
        all->held_bytes += size;
        test_job *job = memory;
        *job = (test_job){.all = all, .index = all->submitted, .size = size};
        memset(job->bytes, (int)(job->index % 256), size);
        job_queue_submit(queue, &steps);
    }
    return job_queue_drain(queue, error);
}

static void run_with_any_threads(uint32_t fails_from, const char *message)
{
    for (uint32_t threads = 1; threads < 100; threads *= 3) {
        tally all = {.fails_from = fails_from};
        culet_error error = {0};
        job_queue *queue = job_queue_create(threads, MOST_BYTES);
        assert_non_null(queue);
        assert_int_equal(submit_all(queue, &all, &error), *message ? CULET_ERROR_FILE : CULET_OK);
        job_queue_destroy(queue);
        assert_string_equal(error.message, message);
        assert_int_equal(all.finished, fails_from);
        assert_int_equal(all.released, all.submitted);
    }
}

static void jobs_finish_in_order_within_the_bytes(void **state)
{
    (void)state;
    run_with_any_threads(NO_FAILURE, "");
}

static void the_first_failure_is_the_one_reported(void **state)
{
    (void)state;
    run_with_any_threads(17, "job 17");
    run_with_any_threads(JOBS - 1, "job 299");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_finish_in_order_within_the_bytes),
        cmocka_unit_test(the_first_failure_is_the_one_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
